import { median } from '../../../core/statistics.ts';
import { isDigit } from '../text.ts';
import { SLOT_FLOOR, type Slot } from './slots.ts';
import type { Spelling } from './spelling.ts';

/** The countdown may start anywhere below this. */
const VALUES = 1000;
const COVERED = VALUES;
/** What a reset costs, in seconds' worth of one well-fitting digit. */
const JUMP_SECONDS = 0.8;
const GOOD_GAIN = 0.3;

/** Frames `from` up to `to` show one value. */
export interface Run {
  value: number;
  from: number;
  to: number;
}

/** How much of the slots the digits explain, wherever among them they fit best. */
function gainOf(digits: readonly number[], slots: readonly Slot[]): number {
  let most = -GOOD_GAIN;
  for (let start = 0; start + digits.length <= slots.length; start++) {
    let gain = 0;
    for (let at = 0; at < digits.length; at++) gain += slots[start + at].digitFits[digits[at]] - SLOT_FLOOR;
    most = Math.max(most, gain);
  }
  return most;
}

/** The likeliest value in each frame, given that a countdown stays, falls by one or, seldom, jumps (Viterbi). */
function likeliestValues(frames: readonly Slot[][], spelling: Spelling, jumpCost: number): number[] {
  const spelt = Array.from({ length: VALUES }, (_, value) => [...spelling(String(value))].filter(isDigit).map(Number));
  let totals = new Float64Array(VALUES + 1);
  const leader = (): number => totals.reduce((top, total, at) => (total > totals[top] ? at : top), 0);
  const steps = frames.map((all) => {
    const slots = all.filter(({ char }) => isDigit(char));
    const top = leader();
    const next = new Float64Array(VALUES + 1);
    const from = new Int16Array(VALUES + 1);
    for (let value = 0; value <= VALUES; value++) {
      const near = value + 1 < VALUES && totals[value + 1] > totals[value] ? value + 1 : value;
      const jumped = totals[top] - (value === COVERED || top === COVERED ? jumpCost / 2 : jumpCost);
      from[value] = jumped > totals[near] ? top : near;
      next[value] = Math.max(jumped, totals[near]) + (value === COVERED ? 0.05 : gainOf(spelt[value], slots));
    }
    totals = next;
    return from;
  });
  const values = [leader()];
  for (let frame = frames.length - 1; frame > 0; frame--) values.push(steps[frame][values[values.length - 1]]);
  return values.reverse();
}

function runsOf(values: readonly number[]): Run[] {
  const runs: Run[] = [];
  for (const [frame, value] of values.entries()) {
    const last = runs.at(-1);
    if (last?.value === value) last.to = frame + 1;
    else runs.push({ value, from: frame, to: frame + 1 });
  }
  return runs;
}

/** The runs that behave as a countdown's do: a second long, between the value above and the value below. */
export function followCountdown(frames: readonly Slot[][], times: readonly number[], spelling: Spelling): Run[] {
  if (frames.length < 3) return [];
  const intervalMs = Math.max(1, median(times.slice(1).map((ms, at) => ms - times[at])));
  const runs = runsOf(likeliestValues(frames, spelling, (JUMP_SECONDS * GOOD_GAIN * 1000) / intervalMs));
  const isTick = (at: number): boolean => {
    const [before, run, after] = [runs[at - 1], runs[at], runs[at + 1]];
    if (!before || !after || before.value !== run.value + 1 || after.value !== run.value - 1) return false;
    return Math.abs(times[run.to] - times[run.from] - 1000) <= 150 + intervalMs;
  };
  const isSure = (at: number): boolean => isTick(at) && (isTick(at - 1) || isTick(at + 1));
  const framesIn = (ms: number): number => Math.max(1, Math.floor(ms / intervalMs));
  return runs.flatMap((run, at) => {
    if (isSure(at)) return [run];
    // The ends of a fall, such as the 0, may last any time. Only the part next to the fall is certain.
    if (isSure(at - 1)) return [{ ...run, to: Math.min(run.to, run.from + framesIn(800)) }];
    return isSure(at + 1) ? [{ ...run, from: Math.max(run.from, run.to - framesIn(600)) }] : [];
  });
}
