import { groupBy } from '../../../core/lists.ts';
import { median, percentile } from '../../../core/statistics.ts';
import { isDigit } from '../text.ts';
import { best, type Draft, type Form, spread } from './draft.ts';
import { type Footage, imagesOf, type Labelled, LESSON_CROPS, refine, sampleOf } from './self-labels.ts';
import { SLOT_FLOOR, type Slot, slotFinder, unlabelledDrafts } from './slots.ts';

/** The timer's digits must fit another field this well to label it. */
export const SAME_TYPEFACE = 0.78;
const MAX_LOOKS = 3;

interface ShapeReading {
  text: string;
  /** The fit of whatever was left out just before the digits, and just after them. */
  leftOut: number[];
}

function areNeighbours(before: Slot, after: Slot, room: number): boolean {
  return after.x - before.x < (room * (before.advance + after.advance)) / 2 + 2;
}

/** The number that the slots spell, if it is clear. Marks at its ends fit worse than `least` and are left out. */
function spell(slots: readonly Slot[], least: number, forms: readonly Form[]): ShapeReading | null {
  const isGood = ({ char, fit }: Slot): boolean => isDigit(char) && fit >= least;
  const [first, last] = [slots.findIndex(isGood), slots.findLastIndex(isGood)];
  if (first < 0) return null;
  const digits = slots.slice(first, last + 1);
  const isClear = (slot: Slot, at: number): boolean => {
    const rival = Math.max(...slot.digitFits.filter((_, digit) => digit !== Number(slot.char)));
    const isNear = at === 0 || areNeighbours(digits[at - 1], slot, (digits.length - at) % 3 === 0 ? 2.3 : 1.4);
    return isGood(slot) && isNear && 1 - rival > 1.2 * (1 - slot.fit) && forms[Number(slot.char)].origin !== 'generic';
  };
  if (!digits.every(isClear)) return null;
  const isMinus = (slot: Slot): boolean => slot.char === '-' && areNeighbours(slot, digits[0], 2.3);
  const fitOf = (at: number, pair: number): number =>
    slots[at] && isDigit(slots[at].char) && areNeighbours(slots[pair], slots[pair + 1], 2.3)
      ? slots[at].fit
      : SLOT_FLOOR;
  return {
    text: (slots.slice(0, first).some(isMinus) ? '-' : '') + digits.map(({ char }) => char).join(''),
    leftOut: [fitOf(first - 1, first - 1), fitOf(last + 1, last)],
  };
}

function labelWith(draft: Draft, footage: readonly Footage[]): { samples: Labelled[]; worth: number } {
  const findSlots = slotFinder(draft);
  const found = footage.flatMap((one) => one.crops.map((crop) => ({ one, crop, slots: findSlots(crop.image) })));
  const bestFits = found.map(({ slots }) => Math.max(0, ...slots.filter((s) => isDigit(s.char)).map((s) => s.fit)));
  const usual = percentile(bestFits, 0.7);
  if (!(usual >= SAME_TYPEFACE)) return { samples: [], worth: 0 };
  const clear = found.flatMap(({ one, crop, slots }) => {
    const spelt = spell(slots, usual - 0.15, draft.forms);
    return spelt ? [{ sample: sampleOf(one, crop, spelt.text), leftOut: spelt.leftOut }] : [];
  });
  // A mark is left out of every crop alike. Anything that fits better than that may be a digit.
  const marks = [0, 1].map((side) => median(clear.map(({ leftOut }) => leftOut[side])));
  const samples = clear.filter(({ leftOut }) => leftOut.every((fit, side) => fit < marks[side] + 0.06));
  return { samples: samples.map(({ sample }) => sample), worth: (usual - 0.7) * samples.length };
}

/** Labels fields that do not count down with the timer's digits, then again with their own. */
export function labelByShape(footage: readonly Footage[], timerForms: readonly Form[]): Labelled[] {
  const forms = timerForms.map((form): Form => (form.origin === 'generic' ? form : { ...form, origin: 'shared' }));
  const samples: Labelled[] = [];
  let left = footage.filter(({ crops }) => crops.length > 0);
  for (let look = 0; look < MAX_LOOKS && left.length > 0; look++) {
    const few = left.map((one) => ({ ...one, crops: spread(one.crops, Math.ceil(LESSON_CROPS / left.length)) }));
    const starts = unlabelledDrafts(imagesOf(left), [forms], [forms]).map((draft) => ({
      draft,
      ...labelWith(draft, few),
    }));
    const start = best(starts, ({ worth }) => worth);
    if (!start?.worth) break;
    const labelled = groupBy(labelWith(refine(start.draft, start.samples).draft, left).samples, (s) => s.field);
    const isDone = ({ field, crops }: Footage): boolean => (labelled.get(field)?.length ?? 0) > crops.length * 0.4;
    samples.push(...[...new Set(left.filter(isDone).map(({ field }) => field))].flatMap((f) => labelled.get(f) ?? []));
    if (!left.some(isDone)) break;
    left = left.filter((one) => !isDone(one));
  }
  return samples;
}
