// A person's input, joined into steps.
import { type Gesture, HIDDEN_KEY, type Trail } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import { MODIFIERS, typedBy } from '../../core/keys.ts';
import { activityGrid, changedShare } from '../../vision/motion/activity.ts';
import type { Footage } from './footage.ts';
import type { TimedInput } from './hidden-keys.ts';
import { lastFrameBefore } from './holding.ts';
import { isOnSameControl, isStillThere } from './matching.ts';
import { wasReady } from './readiness.ts';
import { type Move, type PlayStep, stepOf } from './steps.ts';

const DOUBLE_CLICK_MS = 400;
const SAME_PLACE_PX = 5;
/** A hasty hand slides this far during a click. */
const LONGEST_SLIP_PX = 12;
const SAME_LIST_PX = 80;
const LONGEST_TYPING_GAP_MS = 2000;
/** A shorter press is a tap, whose length does not matter. */
export const HELD_MS = 300;
const HELD_CLICK_MS = 500;
/** Two clicks on one thing are two things done, such as two purchases. */
const LEAST_TAPS_IN_A_RUN = 3;
/**
 * Slower taps are one run only while the picture stays much the same, which a page's Next button does not leave it, and
 * while the thing stays ready, which one that must cool down does not.
 */
const [QUICK_TAP_MS, SAME_SCREEN] = [1000, 0.05];

type Click = Gesture & { kind: 'click' };

const isModifier = (key: string): boolean => MODIFIERS.some((name) => key.startsWith(name));
const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

const isHidden = (gesture: Gesture): boolean => gesture.kind === 'type' && gesture.secret === '';

function characterOf({ gesture, steers }: PlayStep): string | null {
  if (gesture.kind === 'type') return isHidden(gesture) ? null : gesture.text;
  if (gesture.kind !== 'key' || gesture.holdMs >= HELD_MS || steers || gesture.key.endsWith(':Dead')) return null;
  const typed = typedBy(gesture.key, gesture.modifiers);
  return typed === undefined || /[\n\t]/.test(typed) ? null : typed;
}

function keyStep(input: TimedInput & { kind: 'userKey' }, later: readonly TimedInput[]): PlayStep | null {
  const { key, down, ms, modifiers, steers } = input;
  if (!down || isModifier(key)) return null;
  if (key === HIDDEN_KEY) return stepOf({ gesture: { kind: 'type', text: '', secret: '' }, fromMs: ms, toMs: ms });
  const toMs = later.find((other) => other.kind === 'userKey' && other.key === key && !other.down)?.ms ?? ms;
  const isShared =
    toMs - ms >= HELD_MS && later.some((other) => other.ms < toMs - HELD_MS / 2 && !('down' in other && !other.down));
  const gesture: Gesture = { kind: 'key', key, holdMs: toMs - ms, ...(modifiers && { modifiers }) };
  const doubt = isShared ? 'this key was still held during the next step; use keyDown and keyUp' : undefined;
  return { ...stepOf({ gesture, fromMs: ms, toMs }), doubt, steers };
}

/** `fit` turns a point of the recording into one of the bot's size. */
function singleStep(input: TimedInput, later: readonly TimedInput[], fit: (at: Point) => Point): PlayStep | null {
  if (input.kind === 'userKey') return keyStep(input, later);
  const { ms, modifiers } = input;
  const held = modifiers && { modifiers };
  if (input.kind === 'userScroll') {
    const gesture: Gesture = { kind: 'scroll', ...fit(input), dx: input.dx, dy: input.dy, ...held };
    return { ...stepOf({ gesture, fromMs: ms, toMs: ms }), turns: 1 };
  }
  const how = { ...(input.button && { button: input.button }), ...held };
  const trail = input.trail?.map(([beforeMs, x, y]): Trail[number] => [beforeMs, fit({ x, y }).x, fit({ x, y }).y]);
  const [from, to, pressMs] =
    input.kind === 'userDrag' ? [input.from, input.to, input.durationMs] : [input, input, input.holdMs ?? 0];
  const gesture: Gesture =
    apart(from, to) > LONGEST_SLIP_PX
      ? { kind: 'drag', from: fit(from), to: fit(to), ...how }
      : { kind: 'click', ...fit(from), ...how, ...(pressMs >= HELD_CLICK_MS && { holdMs: pressMs }) };
  return stepOf({ gesture, fromMs: ms - pressMs, toMs: ms, trail });
}

/** The two as one step, if the second only goes on with the first. */
function joined(first: PlayStep, second: PlayStep): PlayStep | null {
  const [a, b, { toMs }] = [first.gesture, second.gesture, second];
  const both = (gesture: Gesture, moves = [...first.moves, ...second.moves]): PlayStep => ({
    ...first,
    gesture,
    toMs,
    moves,
  });
  if (a.kind === 'click' && b.kind === 'click' && a.button === b.button && apart(a, b) <= SAME_PLACE_PX)
    return !first.isRun && !second.isRun && !a.count && toMs - first.toMs < DOUBLE_CLICK_MS
      ? both({ ...a, count: 2 })
      : null;
  if (a.kind === 'scroll' && b.kind === 'scroll' && apart(a, b) <= SAME_LIST_PX) {
    const gesture = { ...a, dx: (a.dx ?? 0) + (b.dx ?? 0), dy: a.dy + b.dy };
    return { ...both(gesture, [{ gesture, fromMs: first.fromMs, toMs }]), turns: (first.turns ?? 1) + 1 };
  }
  if (isHidden(a) && isHidden(b)) return both(a);
  const [typed, more] = [characterOf(first), characterOf(second)];
  if (!typed?.trim()) return null;
  if (b.kind === 'key' && b.key === 'Backspace' && a.kind === 'type' && [...typed].length > 1) {
    const kept = first.moves.slice(0, -1).map((move, at, all) => (at === all.length - 1 ? { ...move, toMs } : move));
    return both({ kind: 'type', text: [...typed].slice(0, -1).join('') }, kept);
  }
  const isNext = more !== null && second.fromMs - first.toMs <= LONGEST_TYPING_GAP_MS;
  return isNext ? both({ kind: 'type', text: typed + more }) : null;
}

async function isNextTap(footage: Footage, [first, ...rest]: PlayStep[], next: PlayStep): Promise<boolean> {
  const [a, b, last] = [first.gesture as Click, next.gesture as Click, rest.at(-1) ?? first];
  const mannerOf = ({ kind, button, modifiers, holdMs }: Click): string => String([kind, button, modifiers, !holdMs]);
  if (a.kind !== 'click' || mannerOf(a) !== mannerOf(b)) return false;
  if (!(await isOnSameControl(footage, lastFrameBefore(footage, first), a, b))) return false;
  if (next.fromMs - last.toMs <= QUICK_TAP_MS) return true;
  const gridBefore = async (move: Move): Promise<string> =>
    activityGrid(await footage.picture(lastFrameBefore(footage, move)));
  const [before, after, now] = [
    lastFrameBefore(footage, last),
    footage.frameAt(last.toMs + QUICK_TAP_MS),
    lastFrameBefore(footage, next),
  ];
  return (
    changedShare(await gridBefore(last), await gridBefore(next)) <= SAME_SCREEN &&
    (await wasReady(footage, next, after, now)) &&
    isStillThere(footage, before, b, now)
  );
}

async function withRuns(footage: Footage, singles: PlayStep[]): Promise<PlayStep[]> {
  const groups: PlayStep[][] = [];
  for (const step of singles) {
    const taps = groups.at(-1);
    if (taps && (await isNextTap(footage, taps, step))) taps.push(step);
    else groups.push([step]);
  }
  return groups.flatMap((taps) =>
    taps.length < LEAST_TAPS_IN_A_RUN
      ? taps
      : { ...taps[0], toMs: taps[taps.length - 1].toMs, moves: taps.flatMap(({ moves }) => moves), isRun: true },
  );
}

/** `isSlip` says which moves the person did not mean. */
export async function personsSteps(
  footage: Footage,
  inputs: readonly TimedInput[],
  isSlip: (move: Move) => boolean,
): Promise<PlayStep[]> {
  const { recording, size } = footage;
  // A recording that was made with a profile has its points at that size already.
  const own = recording.manifest.profile === undefined ? recording.frameAt(0).stored.size : size;
  const fit = ({ x, y }: Point): Point => ({
    x: Math.round((x * size.width) / own.width),
    y: Math.round((y * size.height) / own.height),
  });
  const singles = inputs
    .flatMap((input, at) => singleStep(input, input.kind === 'userKey' ? inputs.slice(at + 1) : [], fit) ?? [])
    .filter((step) => !isSlip(step))
    .sort((a, b) => a.fromMs - b.fromMs);
  const steps: PlayStep[] = [];
  for (const step of await withRuns(footage, singles)) {
    const longer = steps.length > 0 && joined(steps[steps.length - 1], step);
    if (longer) steps[steps.length - 1] = longer;
    else steps.push(step);
  }
  return steps;
}
