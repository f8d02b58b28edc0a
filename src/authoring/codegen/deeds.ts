// What a person did in a recording, as the steps that a script would take.
import type { Gesture, UserInput } from '../../core/actions.ts';
import { MODIFIERS } from '../../core/keys.ts';
import type { Recording } from '../../recording/recording.ts';

const DOUBLE_CLICK_MS = 400;
const SAME_PLACE_PX = 5;
const SAME_LIST_PX = 80;
const LONGEST_TYPING_GAP_MS = 2000;
/** A shorter press is a tap, whose length does not matter. */
const HELD_MS = 300;
const HELD_CLICK_MS = 500;

export interface Deed {
  gesture: Gesture;
  /** Counted from the first frame. */
  fromMs: number;
  toMs: number;
  /** For a scroll, how many turns of the wheel it was. */
  turns?: number;
  doubt?: string;
}

type Timed = UserInput & { ms: number };

const isModifier = (key: string): boolean => MODIFIERS.some((name) => key.startsWith(name));

function characterOf({ gesture }: Deed): string | null {
  if (gesture.kind === 'type') return gesture.text;
  if (gesture.kind !== 'key' || gesture.holdMs >= HELD_MS || gesture.modifiers?.some((key) => key !== 'Shift'))
    return null;
  return gesture.key === 'Space' ? ' ' : [...gesture.key].length === 1 ? gesture.key : null;
}

function deedOf(input: Timed, later: readonly Timed[]): Deed | null {
  const { ms, modifiers } = input;
  const held = modifiers && { modifiers };
  switch (input.kind) {
    case 'userClick': {
      const { x, y, button, holdMs = 0 } = input;
      const how = { ...(button && { button }), ...(holdMs >= HELD_CLICK_MS && { holdMs }), ...held };
      return { gesture: { kind: 'click', x, y, ...how }, fromMs: ms - holdMs, toMs: ms };
    }
    case 'userDrag': {
      const { from, to, button, durationMs } = input;
      return {
        gesture: { kind: 'drag', from, to, ...(button && { button }), ...held },
        fromMs: ms - durationMs,
        toMs: ms,
      };
    }
    case 'userScroll': {
      const { x, y, dx, dy } = input;
      return { gesture: { kind: 'scroll', x, y, dx, dy, ...held }, fromMs: ms, toMs: ms, turns: 1 };
    }
    case 'userKey': {
      const { key, down } = input;
      if (!down || isModifier(key)) return null;
      const toMs = later.find((other) => other.kind === 'userKey' && other.key === key && !other.down)?.ms ?? ms;
      const isShared =
        toMs - ms >= HELD_MS &&
        later.some((other) => other.ms < toMs - HELD_MS / 2 && !('down' in other && !other.down));
      const doubt = isShared ? 'this key was still held during the next step; use keyDown and keyUp' : undefined;
      return { gesture: { kind: 'key', key, holdMs: toMs - ms, ...held }, fromMs: ms, toMs, doubt };
    }
  }
}

/** The two as one deed, if the second only goes on with the first. */
function joined(first: Deed, second: Deed): Deed | null {
  const [a, b, gapMs] = [first.gesture, second.gesture, second.fromMs - first.toMs];
  const both = (gesture: Gesture): Deed => ({ ...first, gesture, toMs: second.toMs });
  const apart = 'x' in a && 'x' in b ? Math.hypot(a.x - b.x, a.y - b.y) : Number.POSITIVE_INFINITY;
  if (a.kind === 'click' && b.kind === 'click' && a.button === b.button && apart <= SAME_PLACE_PX)
    return second.toMs - first.toMs < DOUBLE_CLICK_MS && (a.count ?? 1) < 2 ? both({ ...a, count: 2 }) : null;
  if (a.kind === 'scroll' && b.kind === 'scroll' && apart <= SAME_LIST_PX)
    return { ...both({ ...a, dx: (a.dx ?? 0) + (b.dx ?? 0), dy: a.dy + b.dy }), turns: (first.turns ?? 1) + 1 };
  const [typed, more] = [characterOf(first), characterOf(second)];
  if (!typed?.trim() || gapMs > LONGEST_TYPING_GAP_MS) return null;
  if (b.kind === 'key' && b.key === 'Backspace' && a.kind === 'type' && [...typed].length > 1)
    return both({ kind: 'type', text: [...typed].slice(0, -1).join('') });
  return more === null ? null : both({ kind: 'type', text: typed + more });
}

export function deedsIn(recording: Recording): Deed[] {
  const inputs: Timed[] = [];
  for (const entry of recording.entries()) {
    if (entry.kind === 'input' && entry.input.kind.startsWith('user'))
      inputs.push({ ...(entry.input as Timed), ms: entry.input.ms - recording.originMs });
  }
  const singles = inputs.flatMap((input, at) => deedOf(input, inputs.slice(at + 1)) ?? []);
  const deeds: Deed[] = [];
  for (const deed of singles.sort((a, b) => a.fromMs - b.fromMs)) {
    const longer = deeds.length > 0 && joined(deeds[deeds.length - 1], deed);
    if (longer) deeds[deeds.length - 1] = longer;
    else deeds.push(deed);
  }
  return deeds;
}

/** A selector for the elements over the canvas that the person pressed, which a script may then press too. */
export function layersIn(recording: Recording): string[] {
  const layers = new Set<string>();
  for (const entry of recording.entries())
    if (entry.kind === 'input' && 'on' in entry.input && typeof entry.input.on === 'string') layers.add(entry.input.on);
  return [...layers];
}

export const isHeld = (gesture: Gesture): boolean => 'holdMs' in gesture && (gesture.holdMs ?? 0) >= HELD_MS;
