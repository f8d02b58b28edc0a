import type { Gesture } from '../../core/actions.ts';
import type { Json, Value } from '../../core/bot.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { ActivityGrid } from '../../vision/motion/activity.ts';

/** A match. `x` and `y` are where an action on it goes, so it can be used as a target. */
export type Found<Read extends Value = Value> = { x: number; y: number; region: Rect; value: Read };

type WithoutPoints<One> = One extends unknown ? Omit<One, 'x' | 'y' | 'from' | 'to'> : never;

/** What a script waits for, as data. */
export type Want =
  | { kind: 'act'; gesture: WithoutPoints<Gesture>; targets: (string | Point)[] }
  | { kind: 'there'; names: string[] }
  | { kind: 'gone' | 'read' | 'sees' | 'all'; name: string }
  | { kind: 'still'; forMs: number; region?: Rect }
  | { kind: 'sleep'; forMs: number };

export interface Wait {
  /** Counts a thread's waits, in the order that it began them. */
  id: number;
  want: Want;
  /** Null for no limit. */
  timeoutMs: number | null;
  /** Frames that were taken earlier do not count. */
  sinceMs: number;
  /** A pause and an interrupt are left out. */
  waitedMs: number;
  /** Why the game last refused its action. */
  refusal?: string;
  still?: { grid: ActivityGrid; sinceMs: number };
}

/** How a wait ended. `want` is in words, to tell whether a script that is run again is still the same. */
export type Outcome = { id: number; want: string } & ({ value?: Json } | { failure: string; isTimeout: boolean });

export interface Loop {
  round: number;
  kept?: Json;
}

/** One run of `play` or of an interrupt's handler. Running it again through `log` brings it back to `waits`. */
export interface ThreadState {
  log: Outcome[];
  /** Where each `forever` that it has entered stands. */
  loops: Loop[];
  waits: Wait[];
  /** Outcomes that the code has yet to be given. Null until it has started. */
  due: Outcome[] | null;
}

export interface Sighting {
  found: Found | null;
  /** Why it is not found. */
  reason?: string;
  /** Where it has rested, and since when. */
  rest?: Point & { sinceMs: number };
  /** Text that could not be followed, as over a moving background: whether the next search then found it in its place. */
  lost?: 'once' | 'for nothing';
}

/** The last search for text. */
export interface TextLook {
  grid: ActivityGrid;
  names: string[];
  /** The first frame after it. */
  nextMs: number | null;
  /** How much of the picture changed between the last searches, which is how restless this screen is. */
  drifts: number[];
}

export interface Interrupt {
  name: string;
  tries: number;
  /** Null once its handler has returned, while it is given time to go. */
  thread: ThreadState | null;
  clearingMs: number;
}

export interface Sent {
  actionId: number;
  wait: Wait;
  byMs: number;
}

/** The last action, which a pop-up may have taken in the game's place. */
export interface Doubt {
  wait: Wait;
  grid: ActivityGrid;
  ms: number;
  /** When to send it again, if a pop-up did come and nothing has happened since. */
  againMs: number | null;
}

export interface Ending {
  reason: string;
  failed: boolean;
  /** A time-out first reads the screen, to say what was there instead. */
  readsScreen: boolean;
  byMs: number;
  isOver: boolean;
}

export interface ScriptState {
  ms: number;
  /** Null until the first frame. */
  main: ThreadState | null;
  interrupt: Interrupt | null;
  seen: Record<string, Sighting>;
  look: TextLook | null;
  sent: Sent | null;
  doubt: Doubt | null;
  actions: number;
  /** The last action that has had its result. On footage where no bot ran, none has. */
  answered: number;
  /** The game cannot have drawn its answer to the last action before this. */
  settledMs: number;
  /** The run sends no input, so the game will not respond. */
  isWatching: boolean;
  isPaused: boolean;
  ending: Ending | null;
}

export const newThread = (): ThreadState => ({ log: [], loops: [], waits: [], due: null });

export const firstState = (): ScriptState => ({
  ms: 0,
  main: null,
  interrupt: null,
  seen: {},
  look: null,
  sent: null,
  doubt: null,
  actions: 0,
  answered: 0,
  settledMs: 0,
  isWatching: false,
  isPaused: false,
  ending: null,
});

/** The thread whose waits count now. */
export const activeThread = ({ main, interrupt }: ScriptState): ThreadState | null =>
  interrupt ? interrupt.thread : main;

export function withActiveThread(state: ScriptState, thread: ThreadState): ScriptState {
  return state.interrupt ? { ...state, interrupt: { ...state.interrupt, thread } } : { ...state, main: thread };
}
