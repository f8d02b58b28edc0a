// Which of a phrase's matches a click may go to. When in doubt, none.

import type { Reading } from '../core/bot.ts';
import { centreOf, type Rect } from '../core/geometry.ts';
import { listFirst } from '../core/lists.ts';
import { type Faintness, toneDistance } from '../vision/controls/faintness.ts';
import type { Fit } from '../vision/text/whole-label.ts';

const LISTED = 6;
/** In levels. Two labels on grounds as alike as this are of one kind, whatever is seen round them. */
const SAME_GROUND = 24;

export interface TextOptions {
  /** A click may go to a label that says more than this. */
  part?: boolean;
  /** A click may go to words that look disabled or dimmed. */
  faint?: boolean;
}

/** A place where a phrase stands. */
export interface Candidate {
  reading: Reading<string>;
  label: string;
  fit: Fit;
  faintness: Faintness | null;
  ground: number[];
  isOnButton(): boolean;
}

/** What a reading's `detail` says against clicking it. */
export type Objections = { doubt?: string; isPart?: boolean; faintness?: Faintness };

export const objectionsTo = ({ detail }: Reading): Objections => detail ?? {};

export function isEnabled(reading: Reading): boolean {
  const { isPart, faintness } = objectionsTo(reading);
  return reading.value !== null && !isPart && !faintness;
}

export function whyNoTarget(reading: Reading): string | undefined {
  const { doubt, faintness } = objectionsTo(reading);
  const looks = faintness === 'disabled' ? 'disabled' : 'dimmed';
  return doubt ?? (faintness && `it looks ${looks}. If it can be clicked so, add { faint: true }`);
}

function placeOf(region: Rect): string {
  const { x, y } = centreOf(region);
  return `${Math.round(x)},${Math.round(y)}`;
}

function listed(candidates: readonly Candidate[]): string {
  const told = candidates.map(({ label, reading }) => `${JSON.stringify(label)} at ${placeOf(reading.region)}`);
  return listFirst(LISTED, told);
}

/** Those that pass the test, or all if none does. */
function preferring(candidates: Candidate[], test: (one: Candidate) => boolean): Candidate[] {
  const passed = candidates.length > 1 ? candidates.filter(test) : candidates;
  return passed.length > 0 ? passed : candidates;
}

/** Whole labels and what is in front, if there are any. A disabled one keeps its place, so that `nth` stays on its row. */
function counted(candidates: readonly Candidate[], { part, faint }: TextOptions): Candidate[] {
  const allowed = candidates.map((one) => (faint ? { ...one, faintness: null } : one));
  const whole = preferring(allowed, ({ fit }) => Boolean(part) || fit !== 'part');
  return preferring(whole, ({ faintness }) => faintness !== 'covered');
}

function readingOf(one: Candidate, all: readonly Candidate[], { part }: TextOptions, doubt?: string): Reading<string> {
  const onlyPart = one.fit === 'part' && !part;
  const detail: Objections = {};
  if (onlyPart) {
    detail.doubt = `it is only part of ${listed(all)}. Give the whole label, or add { part: true }`;
    detail.isPart = true;
  } else if (doubt) detail.doubt = doubt;
  if (one.faintness) detail.faintness = one.faintness;
  return { ...one.reading, ...((detail.doubt || detail.faintness) && { detail }) };
}

/** Every match that `nth`, `beside` and `game.all` choose from. */
export function allTargets(candidates: readonly Candidate[], options: TextOptions): Reading<string>[] {
  const all = counted(candidates, options);
  return all.map((one) => readingOf(one, [one], options));
}

/** The best of the candidates, of which there must be one or more. */
export function bestTarget(candidates: readonly Candidate[], options: TextOptions): Reading<string> {
  const all = counted(candidates, options);
  const buttons = preferring(all, (one) => one.isOnButton());
  // A heading often repeats its button's words, and is no stand-in while that button is disabled.
  const controls = all.filter((one) => buttons.some(({ ground }) => toneDistance(ground, one.ground) <= SAME_GROUND));
  // `Spin x10` is no stand-in for a disabled `Spin`, so the fit counts before the look.
  const labels = preferring(controls, ({ fit }) => fit !== 'part');
  const closest = preferring(labels, ({ fit }) => fit === 'whole');
  const best = preferring(closest, ({ faintness }) => faintness === null);
  const doubt =
    best.length > 1 && !best[0].faintness
      ? `it is there ${all.length} times: ${listed(all)}. Choose one with .beside(), .in() or .nth()`
      : undefined;
  return readingOf(best[0], all, options, doubt);
}
