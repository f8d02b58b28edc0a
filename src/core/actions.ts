import type { Point } from './geometry.ts';

export const BUTTONS = ['left', 'right', 'middle'] as const;
export type Button = (typeof BUTTONS)[number];
export type Modifier = 'Shift' | 'Control' | 'Alt' | 'Meta';

interface ActionBase {
  /** Chosen by the bot, and repeated in the action's result. */
  id: number;
  /** An action that cannot begin by this time is dropped. */
  expiresMs: number;
  /** What the action is for, in words for a log. */
  label: string;
}

interface Modified {
  /** Keys that are held meanwhile. */
  modifiers?: Modifier[];
}

/** Single clicks in quick succession. They end early when another action is given, or when their time is up. */
export interface Taps {
  times: number;
  everyMs: number;
}

/** What is done with the mouse or the keyboard. Points are in pixels of the bot's size. */
export type Gesture =
  /** A `count` of 2 is a double click. */
  | (Point & Modified & { kind: 'click'; button?: Button; count?: number; holdMs?: number; taps?: Taps })
  /** The button is held still for `holdMs`, and then moved for `durationMs`. */
  | (Modified & { kind: 'drag'; from: Point; to: Point; durationMs?: number; holdMs?: number; button?: Button })
  | (Point & Modified & { kind: 'scroll'; dy: number; dx?: number })
  | (Point & { kind: 'move' })
  | (Modified & { kind: 'key'; key: string; holdMs: number })
  /** The key stays down until a `keyUp`, a stop, a pause or a reload. */
  | { kind: 'keyDown'; key: string }
  | { kind: 'keyUp'; key: string }
  /** With `secret`, the text is that of the environment variable of this name. */
  | { kind: 'type'; text: string; secret?: string };

export type Action = ActionBase & Gesture;

export const ACTION_KINDS: readonly Action['kind'][] = [
  'click',
  'drag',
  'scroll',
  'move',
  'key',
  'keyDown',
  'keyUp',
  'type',
];

/**
 * Nothing was pressed for `watched` (the run does not act), `expired` (too late) or `blocked` (the game could not take it).
 * A `failed` action was begun and not finished, so it may or may not have landed.
 */
export type ActionStatus = 'done' | 'watched' | 'expired' | 'blocked' | 'failed';

export interface ActionResult {
  id: number;
  status: ActionStatus;
  /** Why it is not `done`. Recordings of version 1 have none. */
  reason?: string;
  /** When the first thing was sent that the game could act on. */
  pressedMs?: number;
  /** How many of its `taps` were made. */
  tapped?: number;
}

/** Where the pointer was on its way to a press, and how long before it, oldest first. */
export type Trail = [beforeMs: number, x: number, y: number][];

interface Pressed extends Modified {
  on?: string;
  button?: Button;
  trail?: Trail;
}

/** What a person did in the game. A click or a drag is reported when the button comes up, and is `on` any element over the game that took it. */
export type UserInput =
  | (Point & Pressed & { kind: 'userClick'; count?: number; holdMs?: number })
  | (Pressed & { kind: 'userDrag'; from: Point; to: Point; durationMs: number })
  | (Point & Modified & { kind: 'userScroll'; dx: number; dy: number })
  /**
   * A hidden key has an `id`. Neither the kind of `field` that had the focus is journalled, nor `heldMs`, which is by the
   * keyboard's own clock.
   */
  | (Modified & {
      kind: 'userKey';
      key: string;
      down: boolean;
      id?: number;
      field?: 'plain' | 'secret';
      heldMs?: number;
    })
  /** Names earlier hidden keys, now known to be no secret: they showed as text, or they steer the game. */
  | { kind: 'userKeysShown'; keys: ShownKey[]; isText: boolean };

/** The name of a key that a person typed, while it may be part of a password. */
export const HIDDEN_KEY = 'Hidden';

export interface ShownKey extends Modified {
  id: number;
  key: string;
}

export function isAction(effect: { kind: string }): effect is Action {
  return (ACTION_KINDS as readonly string[]).includes(effect.kind);
}

/** An action that has expired by the time it is given is never sent. */
export function canBeSent(effect: { kind: string }, nowMs: number): effect is Action {
  return isAction(effect) && !(effect.expiresMs < nowMs);
}

export const tapsOf = (gesture: Gesture): Taps | undefined => (gesture.kind === 'click' ? gesture.taps : undefined);

/** About how long a gesture takes to send. */
export function usualLengthMs(gesture: Gesture): number {
  if (gesture.kind === 'drag') return Math.round((gesture.holdMs ?? 250) + (gesture.durationMs ?? 300));
  if (gesture.kind === 'type') return gesture.secret ? 600 : 60 * gesture.text.length;
  return Math.round(('holdMs' in gesture && gesture.holdMs) || 80);
}

/** A person's input as the gesture that would repeat it. Null for any other input. */
export function gestureOf(input: UserInput | { kind: string }): Gesture | null {
  const user = input as UserInput;
  switch (user.kind) {
    case 'userClick':
      return { ...user, kind: 'click' };
    case 'userDrag':
      return { ...user, kind: 'drag' };
    case 'userScroll':
      return { ...user, kind: 'scroll' };
    case 'userKey':
      return { ...user, kind: user.down ? 'keyDown' : 'keyUp' };
    default:
      return null;
  }
}

/** Where the pointer goes: nowhere for the keyboard, and two places for a drag. */
export function pointsOf(gesture: Gesture): Point[] {
  if (gesture.kind === 'drag') return [gesture.from, gesture.to];
  return 'x' in gesture ? [{ x: gesture.x, y: gesture.y }] : [];
}

function plainWords(gesture: Gesture, [at, to]: string[]): string {
  const button = 'button' in gesture && gesture.button && gesture.button !== 'left' ? `${gesture.button}-` : '';
  switch (gesture.kind) {
    case 'click':
      if (gesture.taps) return `tap ${at} up to ${gesture.taps.times} times`;
      return `${['', 'double-', 'triple-'][(gesture.count ?? 1) - 1] ?? ''}${button}click ${at}`;
    case 'drag':
      return `${button}drag ${at} to ${to}`;
    case 'scroll':
      return `scroll by ${gesture.dx ?? 0},${gesture.dy} at ${at}`;
    case 'move':
      return `move to ${at}`;
    case 'key':
      return `press ${gesture.key}`;
    case 'keyDown':
      return `hold ${gesture.key}`;
    case 'keyUp':
      return `let go of ${gesture.key}`;
    case 'type':
      if (gesture.secret === undefined) return `type ${JSON.stringify(gesture.text)}`;
      return gesture.secret ? `type secret(${gesture.secret})` : 'type something secret';
  }
}

/** Such as `double-click 40,25 with Shift`. */
export function describeGesture(gesture: Gesture): string {
  const places = pointsOf(gesture).map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`);
  const held = 'modifiers' in gesture && gesture.modifiers?.length ? ` with ${gesture.modifiers.join('+')}` : '';
  return plainWords(gesture, places) + held;
}

/** A bot in plain JavaScript may leave the label out. */
export function describeAction(action: Action): string {
  return describeGesture(action) + (action.label ? ` (${action.label})` : '');
}

export function describeResult({ status, reason }: ActionResult): string {
  return reason ? `${status}, as ${reason}` : status;
}
