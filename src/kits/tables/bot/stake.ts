// Where one click places a bet, the only sign that the game took it is a stake that appears on the side's button.
import {
  type Frame,
  type LastAnswers,
  type Markings,
  markingsLikeness,
  markingsOf,
  type Reading,
  type Rect,
} from '../../../api/index.ts';

/** A pointer that lights the button up leaves its markings more alike than this. */
const UNCHANGED = 0.9;

/** One side's button. */
export interface StakeWatch {
  last: Markings | null;
  /** Frames in a row with the same markings. */
  stillFrames: number;
  /** The markings before the click. Null if they were moving, and so can show nothing. */
  before: Markings | null;
}

export function newStakeWatch(): StakeWatch {
  return { last: null, stillFrames: 0, before: null };
}

export function seeStake(frame: Frame, name: string, region: Rect, answers: LastAnswers<Markings>): Reading {
  const image = frame.crop(region);
  const markings = image && answers.of(name, image, () => markingsOf(image));
  return { value: null, region, score: 0, hidden: true, detail: { markings } };
}

export function trackStake(watch: StakeWatch, reading: Reading): void {
  const { markings } = reading.detail as { markings: Markings | null };
  const isStill = markings !== null && watch.last !== null && markingsLikeness(markings, watch.last) >= UNCHANGED;
  Object.assign(watch, { last: markings, stillFrames: isStill ? Math.min(2, watch.stillFrames + 1) : 1 });
}

export function expectStake(watch: StakeWatch): void {
  watch.before = watch.stillFrames >= 2 ? watch.last : null;
}

export function isStakeShown({ before, last, stillFrames }: StakeWatch): boolean {
  return before !== null && last !== null && stillFrames >= 2 && markingsLikeness(before, last) < UNCHANGED;
}
