import { type Image, samePixels } from '../../../core/image.ts';
import { percentile } from '../../../core/statistics.ts';
import { isDigit } from '../text.ts';
import { balanced, best, type Draft, type Example, type Form, groupBy, spread } from './draft.ts';
import { followCountdown } from './follow.ts';
import { genericFaces } from './generic.ts';
import { learnInk } from './ink-map.ts';
import { type Learned, learn } from './learn.ts';
import { coarseFaces } from './pose.ts';
import { type Slot, slotFinder, unlabelledDrafts } from './slots.ts';
import { asClock, type Spelling } from './spelling.ts';
import type { Sample } from './teach.ts';

const LEAST_VALUES = 5;
const LESSON_CROPS = 120;
/** The timer's digits must fit another field this well to label it. */
const SAME_TYPEFACE = 0.78;
const MAX_LOOKS = 3;

/** One field's crops from one recording, in order of time. */
export interface Footage {
  field: string;
  group: string;
  countdown: boolean;
  crops: { ms: number; image: Image }[];
}

type Labelled = Sample & { text: string };

const imagesOf = (footage: readonly Footage[]): Image[] => footage.flatMap(({ crops }) => crops.map((c) => c.image));

function sampleOf({ field, group }: Footage, { ms, image }: Footage['crops'][number], text: string): Labelled {
  return { field, group, image, text, where: `${field} at ${ms} ms` };
}

/** Learns the labelled crops' own shapes, and their ink if that makes them clearer. */
function refine(draft: Draft, samples: readonly Labelled[]): Learned {
  const runs = [...groupBy(samples, ({ field, text }) => `${field} ${text}`).values()];
  const all = runs.flatMap((members, run) => members.map(({ image, text }): Example => ({ image, text, run })));
  const examples = balanced(all, LESSON_CROPS, ({ run }) => run);
  const plain = learn(draft, examples, 2);
  if (plain.kept.length === 0) return plain;
  const inked = learn({ ...draft, ink: learnInk(plain.draft, plain.kept) }, examples, 2);
  return inked.quality > plain.quality * 1.05 ? inked : plain;
}

function labelTicks(draft: Draft, timers: readonly Footage[]): Labelled[] {
  const findSlots = slotFinder(draft);
  const slots = timers.map(({ crops }) => crops.map(({ image }) => findSlots(image)));
  const labelAs = (spelling: Spelling): Labelled[] =>
    timers.flatMap((timer, at) => {
      const times = timer.crops.map(({ ms }) => ms);
      return followCountdown(slots[at], times, spelling).flatMap(({ value, from, to }) =>
        timer.crops.slice(from, to).map((crop) => sampleOf(timer, crop, spelling(String(value)))),
      );
    });
  const [plain, clock] = [labelAs((label) => label), labelAs(asClock)];
  // Read as a plain number, 1:05 falls too, but then jumps from 100 to 59.
  const looksLikeClock = plain.every(({ text }) => Number(text) % 100 < 60);
  return looksLikeClock && clock.length >= plain.length * 0.95 ? clock : plain;
}

function whyNoCountdown(timers: readonly Footage[]): string {
  const longestMs = Math.max(0, ...timers.map(({ crops }) => (crops.at(-1)?.ms ?? 0) - (crops[0]?.ms ?? 0)));
  if (imagesOf(timers).length === 0) return "the timer's box was not recorded";
  if (longestMs < 7000) return `the recording is only ${(longestMs / 1000).toFixed(1)} s long`;
  const isStill = ({ crops }: Footage): boolean => crops.every(({ image }) => samePixels(image, crops[0].image));
  return timers.every(isStill) ? "the timer's box never changes" : "no digits in the timer's box fall by one a second";
}

/** Labels a group of timers by following them down, and gives the digits learned on the way. */
function labelTimers(timers: readonly Footage[]): { samples: Labelled[]; forms: Form[] } | null {
  const samples: Labelled[] = [];
  let forms: Form[] | null = null;
  let left = imagesOf(timers);
  const total = left.length;
  // A timer that changes colour may need a second look. Only frames inside falls count, not those resting at 0.
  for (let look = 0; look < 2 && left.length > total * 0.1; look++) {
    const faces: Form[][] = forms ? [forms] : genericFaces().map((face) => face.forms);
    const drafts = unlabelledDrafts(left, forms ? faces : coarseFaces(), faces);
    const starts = drafts.map((draft) => ({ draft, ticks: labelTicks(draft, timers.slice(0, 3)) }));
    const start = best(starts, ({ ticks }) => ticks.length);
    if (!start || new Set(start.ticks.map(({ text }) => text)).size < (forms ? 3 : LEAST_VALUES)) break;
    const { draft } = refine(start.draft, start.ticks);
    const unlabelled = new Set(left);
    const ticks = labelTicks(draft, timers).filter(({ image }) => unlabelled.has(image));
    samples.push(...ticks);
    forms ??= refine(draft, ticks).draft.forms;
    const findSlots = slotFinder(draft);
    for (const { image } of ticks) unlabelled.delete(image);
    left = [...unlabelled].filter((image) => findSlots(image).every(({ fit }) => fit < SAME_TYPEFACE));
  }
  return forms && samples.length > 0 ? { samples, forms } : null;
}

/** The number that the slots spell, if it is clear. Marks at its ends fit worse than `least` and are left out. */
function clearText(slots: readonly Slot[], least: number, forms: readonly Form[]): string | null {
  const isGood = ({ char, fit }: Slot): boolean => isDigit(char) && fit >= least;
  const first = slots.findIndex(isGood);
  if (first < 0) return null;
  const digits = slots.slice(first, slots.findLastIndex(isGood) + 1);
  const isClear = (slot: Slot, at: number): boolean => {
    const rival = Math.max(...slot.digitFits.filter((_, digit) => digit !== Number(slot.char)));
    const room = (digits.length - at) % 3 === 0 ? 2.3 : 1.5;
    const isNear = at === 0 || slot.x - digits[at - 1].x < (room * (slot.advance + digits[at - 1].advance)) / 2 + 2;
    return isGood(slot) && isNear && 1 - rival > 1.2 * (1 - slot.fit) && forms[Number(slot.char)].origin !== 'generic';
  };
  if (!digits.every(isClear)) return null;
  const isMinus = ({ char, x }: Slot): boolean => char === '-' && digits[0].x - x < 2.2 * digits[0].advance;
  return (slots.slice(0, first).some(isMinus) ? '-' : '') + digits.map(({ char }) => char).join('');
}

function labelByShape(draft: Draft, footage: readonly Footage[]): { samples: Labelled[]; worth: number } {
  const findSlots = slotFinder(draft);
  const found = footage.flatMap((one) => one.crops.map((crop) => ({ one, crop, slots: findSlots(crop.image) })));
  const bestFits = found.map(({ slots }) => Math.max(0, ...slots.filter((s) => isDigit(s.char)).map((s) => s.fit)));
  const usual = percentile(bestFits, 0.7);
  if (!(usual >= SAME_TYPEFACE)) return { samples: [], worth: 0 };
  const samples = found.flatMap(({ one, crop, slots }) => {
    const text = clearText(slots, usual - 0.13, draft.forms);
    return text === null ? [] : [sampleOf(one, crop, text)];
  });
  return { samples, worth: (usual - 0.7) * samples.length };
}

/** Labels fields that do not count down with the timer's digits, then again with their own. */
function labelOthers(footage: readonly Footage[], timerForms: readonly Form[]): Labelled[] {
  const forms = timerForms.map((form): Form => (form.origin === 'generic' ? form : { ...form, origin: 'shared' }));
  const samples: Labelled[] = [];
  let left = footage.filter(({ crops }) => crops.length > 0);
  for (let look = 0; look < MAX_LOOKS && left.length > 0; look++) {
    const few = left.map((one) => ({ ...one, crops: spread(one.crops, Math.ceil(LESSON_CROPS / left.length)) }));
    const starts = unlabelledDrafts(imagesOf(left), [forms], [forms]).map((draft) => ({
      draft,
      ...labelByShape(draft, few),
    }));
    const start = best(starts, ({ worth }) => worth);
    if (!start?.worth) break;
    const labelled = groupBy(labelByShape(refine(start.draft, start.samples).draft, left).samples, (s) => s.field);
    const isDone = ({ field, crops }: Footage): boolean => (labelled.get(field)?.length ?? 0) > crops.length * 0.4;
    samples.push(...[...new Set(left.filter(isDone).map(({ field }) => field))].flatMap((f) => labelled.get(f) ?? []));
    if (!left.some(isDone)) break;
    left = left.filter((one) => !isDone(one));
  }
  return samples;
}

/** Labels footage from nothing but how a countdown behaves. `failures` says why, for each group left unlabelled. */
export function labelFromCountdown(footage: readonly Footage[]): { samples: Sample[]; failures: Map<string, string> } {
  const samples: Sample[] = [];
  const failures = new Map<string, string>();
  const groups = [...groupBy(footage, ({ group }) => group)];
  let timerForms: Form[] | undefined;
  for (const [name, members] of groups.filter(([, [first]]) => first.countdown)) {
    const labelled = labelTimers(members);
    timerForms ??= labelled?.forms;
    if (labelled) samples.push(...labelled.samples);
    else failures.set(name, whyNoCountdown(members));
  }
  if (!timerForms) return { samples, failures };
  for (const [name, members] of groups.filter(([, [first]]) => !first.countdown)) {
    const labelled = labelOthers(members, timerForms);
    if (labelled.length > 0) samples.push(...labelled);
    else failures.set(name, "it shows no digits in the timer's typeface, so it needs labels");
  }
  return { samples, failures };
}
