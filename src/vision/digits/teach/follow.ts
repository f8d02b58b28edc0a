import { median } from '../../../core/statistics.ts';
import { isDigit } from '../text.ts';
import type { Slot } from './slots.ts';
import type { Spelling } from './spelling.ts';

/** The countdown may start anywhere below this. */
const VALUES = 1000;
const COVERED = VALUES;
/** What a reset costs, in seconds' worth of one perfect digit. */
const JUMP_SECONDS = 0.55;

/** Frames `from` up to `to` show one value. */
export interface SteadyStretch {
  value: number;
  from: number;
  to: number;
}

/** How much of the slots the digits and any leading zeros explain, wherever among them they fit best. */
function gainOf(digits: readonly number[], slots: readonly Slot[], floor: number): number {
  let most = floor - 1;
  let zeros = 0;
  for (let start = 0; start + digits.length <= slots.length; start++) {
    let gain = zeros;
    zeros = slots[start].char === '0' ? zeros + slots[start].fit - floor : 0;
    for (let at = 0; at < digits.length; at++) {
      const { digitFits, fit } = slots[start + at];
      const own = digitFits[digits[at]];
      // The last digit proves itself by changing. One that stands still must be the best fit in its place.
      gain += own - (at === digits.length - 1 || own > fit - 0.04 ? floor : fit);
    }
    most = Math.max(most, gain);
  }
  return most;
}

/** The likeliest value in each frame, given that a countdown stays, falls by one or, seldom, jumps (Viterbi). */
function likeliestValues(frames: readonly Slot[][], spelling: Spelling, floor: number, jumpCost: number): number[] {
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
      next[value] = Math.max(jumped, totals[near]) + (value === COVERED ? 0 : gainOf(spelt[value], slots, floor));
    }
    totals = next;
    return from;
  });
  const values = [leader()];
  for (let frame = frames.length - 1; frame > 0; frame--) values.push(steps[frame][values[values.length - 1]]);
  return values.reverse();
}

function runsOf(values: readonly number[]): SteadyStretch[] {
  const runs: SteadyStretch[] = [];
  for (const [frame, value] of values.entries()) {
    const last = runs.at(-1);
    if (last?.value === value) last.to = frame + 1;
    else runs.push({ value, from: frame, to: frame + 1 });
  }
  return runs;
}

/** The runs that behave as a countdown's do: a second long, between the value above and the value below. */
export function followCountdown(
  frames: readonly Slot[][],
  times: readonly number[],
  spelling: Spelling,
  floor: number,
): SteadyStretch[] {
  if (frames.length < 3) return [];
  const intervalMs = Math.max(1, median(times.slice(1).map((ms, at) => ms - times[at])));
  const runs = runsOf(likeliestValues(frames, spelling, floor, (JUMP_SECONDS * (1 - floor) * 1000) / intervalMs));
  const isTick = (at: number): boolean => {
    const [before, run, after] = [runs[at - 1], runs[at], runs[at + 1]];
    if (!before || !after || before.value !== run.value + 1 || after.value !== run.value - 1) return false;
    return Math.abs(times[run.to] - times[run.from] - 1000) <= 150 + intervalMs;
  };
  const isSure = (at: number): boolean => isTick(at) && (isTick(at - 1) || isTick(at + 1));
  const framesIn = (ms: number): number => Math.max(1, Math.floor(ms / intervalMs));
  const sure = runs.flatMap((run, at) => {
    if (isSure(at)) return [run];
    // The ends of a fall, such as the 0, may last any time. Only the part next to the fall is certain.
    if (isSure(at - 1)) return [{ ...run, to: Math.min(run.to, run.from + framesIn(800)) }];
    return isSure(at + 1) ? [{ ...run, from: Math.max(run.from, run.to - framesIn(600)) }] : [];
  });
  // A countdown ends at 0, so a fall that starts again from 500 has had a mark read as its first digit.
  const lowest = Math.min(...sure.map(({ value }) => value));
  const restarts = (run: SteadyStretch, at: number): boolean =>
    run.value === lowest && isSure(at - 1) && runs[at + 1]?.value > lowest + 1 && runs[at + 1].value !== COVERED;
  const base = lowest % 10 === 0 && runs.some(restarts) ? lowest : 0;
  return sure.map((run) => ({ ...run, value: run.value - base }));
}
