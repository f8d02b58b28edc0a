import { samePixels } from '../../../core/image.ts';
import { groupBy } from '../../../core/lists.ts';
import { best, type Draft, type Form } from './draft.ts';
import { followCountdown } from './follow.ts';
import { genericFaces } from './generic.ts';
import { labelByShape, SAME_TYPEFACE } from './label-by-shape.ts';
import type { Learned } from './learn.ts';
import { coarseFaces } from './pose.ts';
import type { Sample } from './sample.ts';
import { type Footage, fitFloor, imagesOf, type Labelled, relearn, sampleOf } from './self-labels.ts';
import { SLOT_FLOOR, slotFinder, unlabelledDrafts } from './slots.ts';
import { asClock, type Spelling } from './spelling.ts';

const LEAST_VALUES = 5;

function labelTicks(draft: Draft, timers: readonly Footage[], floor: number): Labelled[] {
  const findSlots = slotFinder(draft);
  const slots = timers.map(({ crops }) => crops.map(({ image }) => findSlots(image)));
  const labelAs = (spelling: Spelling): Labelled[] =>
    timers.flatMap((timer, at) => {
      const times = timer.crops.map(({ ms }) => ms);
      return followCountdown(slots[at], times, spelling, floor).flatMap(({ value, from, to }) =>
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

/** Learns again if better digits find more values: a 1 learned without 11 and 21 takes in its neighbour's edge. */
function learnWholeValues(units: Draft, timers: readonly Footage[]): Learned {
  const first = labelTicks(units, timers, SLOT_FLOOR);
  const learned = relearn(units, first);
  const second = labelTicks(learned.draft, timers, SLOT_FLOOR);
  const known = new Set(first.map(({ text }) => text));
  return second.every(({ text }) => known.has(text)) ? learned : relearn(learned.draft, second);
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
    const starts = drafts.map((draft) => ({ draft, ticks: labelTicks(draft, timers.slice(0, 3), SLOT_FLOOR) }));
    const start = best(starts, ({ ticks }) => ticks.length);
    if (!start || new Set(start.ticks.map(({ text }) => text)).size < (forms ? 3 : LEAST_VALUES)) break;
    // Only the last digit has proved itself by changing. Generic digits may have misread one that stands still.
    const units = relearn(
      start.draft,
      start.ticks.map((tick) => ({ ...tick, text: tick.text.slice(-1) })),
    );
    const whole = learnWholeValues(units.draft, timers);
    const { draft } = whole;
    const unlabelled = new Set(left);
    const ticks = labelTicks(draft, timers, fitFloor(whole)).filter(({ image }) => unlabelled.has(image));
    samples.push(...ticks);
    forms ??= draft.forms;
    const findSlots = slotFinder(draft);
    for (const { image } of ticks) unlabelled.delete(image);
    left = [...unlabelled].filter((image) => findSlots(image).every(({ fit }) => fit < SAME_TYPEFACE));
  }
  return forms && samples.length > 0 ? { samples, forms } : null;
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
    const labelled = labelByShape(members, timerForms);
    if (labelled.length > 0) samples.push(...labelled);
    else failures.set(name, "it shows no digits in the timer's typeface, so it needs labels");
  }
  return { samples, failures };
}
