import type { Gesture } from '../../core/actions.ts';
import type { Json, ScriptMemory, Transition, Value, WallClock } from '../../core/bot.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { ActivityGrid } from '../../vision/motion/activity.ts';
import type { Objections } from '../targets.ts';
import type { Row } from './parts.ts';

/** A match. `x` and `y` are where an action on it goes, so it can be used as a target. `name` is its locator's. */
export type Found<Read = Value> = {
  x: number;
  y: number;
  region: Rect;
  value: Read;
  name?: string;
  /** False for words that look disabled or dimmed, or are only part of a label. */
  isEnabled: boolean;
  /** Why a click must not go there, if it must not. */
  notATarget?: string;
};

/** A match as a state keeps it. A grid's cells are made from its value when they are asked for, to keep the log small. */
export type Match = Found & { parts?: 'cells' | Row[] };

/** A locator's name, or a point with the locator that gave it and the words for which part of that it is. */
export type Place = string | (Point & { name?: string; part?: string });

export interface TapOrder {
  /** Null for no limit. */
  times: number | null;
  everyMs: number;
  until?: string;
}

type WithoutPoints<One> = One extends unknown ? Omit<One, 'x' | 'y' | 'from' | 'to'> : never;

/** What a script waits for, as data. */
export type Want = (
  | { kind: 'act'; gesture: WithoutPoints<Gesture>; targets: Place[]; goesAway?: boolean; tap?: TapOrder }
  /** For just one screen to show, other than this. */
  | { kind: 'screen'; signs: string[]; not?: string }
  | { kind: 'there'; names: string[] }
  | { kind: 'gone' | 'read' | 'sees' | 'enabled' | 'all'; name: string }
  | { kind: 'still'; forMs: number; region?: Rect }
  | { kind: 'sleep'; forMs: number }
) & {
  /** It is part of a `goTo`. */
  isOnTheWay?: true;
};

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
  /** A pop-up took its first press. */
  isRepeat?: boolean;
  /** A pop-up may have taken it. Once it has waited this long, its target's going or staying says which. */
  judgedAtMs?: number;
  still?: { grid: ActivityGrid; sinceMs: number };
  /** For a tap: how many have been made, when the next may be, and why no more can. */
  tapped?: { times: number; nextMs: number; failure?: string };
}

/** How a wait ended. `want` is in words, to tell whether a script that is run again is still the same. */
export type Outcome = { id: number; want: string } & ({ value?: Json } | { failure: string; isTimeout: boolean });

export interface Loop {
  round: number;
  kept?: Json;
}

/** What `game.now` and `game.memory.get` answered, in the order asked. An answer that could be foreseen is left out. */
export interface Answers {
  count: number;
  noted: { at: number; value?: Json }[];
}

/** One run of `play`, of a task or of an interrupt's handler. Running it again through `log` brings it back to `waits`. */
export interface ThreadState {
  log: Outcome[];
  /** Where each `forever` that it has entered stands. */
  loops: Loop[];
  answers: Answers;
  waits: Wait[];
  /** Outcomes that the code has yet to be given. Null until it has started. */
  due: Outcome[] | null;
}

export interface Sighting {
  found: Match | null;
  /** What the last search had against a click on it. */
  objections?: Objections;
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
  /** The first frame after it, and how much of that had changed. An animation may have come round by the next search. */
  nextMs: number | null;
  nextChange: number;
  /** The last frame that was much like the searched one. */
  alikeMs: number;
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
  ms: number;
  /** For a press that a pop-up could take: the last picture with none, and each one since with the time that it came. */
  press: { at: Point; clear: ActivityGrid; frames: [ms: number, grid: ActivityGrid][] } | null;
}

/** A press that was sent, and that a pop-up may have taken in the game's place. */
export interface UnconfirmedAction {
  wait: Wait;
  at: Point;
  clear: ActivityGrid;
  /** The last picture before the press, and the first after the release. */
  atPress: ActivityGrid;
  after: ActivityGrid | null;
  endedMs: number;
}

export interface Ending {
  reason: string;
  failed: boolean;
  /** It is only a task that ends, and the run goes on. */
  isOfTask: boolean;
  /** A time-out first reads the screen, to say what was there instead. */
  readsScreen: boolean;
  byMs: number;
  isOver: boolean;
}

/** Taps that are on their way. The script goes on looking meanwhile. */
export interface Tapping {
  actionId: number;
  wait: Wait;
  at: Point;
  times: number;
  ms: number;
  /** Another action has been given, which ends them. */
  isCut: boolean;
}

/** A task's latest clicks, while they are all on one thing. Numbers are cells of the activity grid. */
export interface Repeats {
  target: string;
  count: number;
  grid: ActivityGrid;
  changed: number[];
  /** Those that change with no click, once that has been looked into. */
  restless: { cells: number[]; fromMs: number } | null;
}

/** How a task has fared in this run. */
export interface TaskState {
  done: number;
  failed: number;
  /** When it last ended well. */
  endedMs: number | null;
  /** Since it last ended well. `othersPlayed` is for another task that has acted and ended well since the last try. */
  trouble: { failures: number; restarts: number; reason: string; retryMs: number; othersPlayed: boolean } | null;
}

export interface Agenda {
  tasks: Record<string, TaskState>;
  /** Those that were due together. All have their turn before any has another. */
  queue: string[];
  running: { name: string; began: WallClock; beganMs: number; actedMs: number | null } | null;
  /** The page is being reloaded, so none starts before this. */
  notBeforeMs: number;
  mayReload: boolean;
  /** The gate runs the queue once, and a failure ends the script. */
  isTrial: boolean;
}

export interface ScriptState {
  ms: number;
  /** The wall clock, as it was at this `ms`. */
  clock: WallClock & { ms: number };
  memory: ScriptMemory;
  /** Null for a script with `play`. */
  agenda: Agenda | null;
  /** Null until the first frame, and between tasks. */
  main: ThreadState | null;
  interrupt: Interrupt | null;
  seen: Record<string, Sighting>;
  look: TextLook | null;
  sent: Sent | null;
  unconfirmed: UnconfirmedAction | null;
  tapping: Tapping | null;
  repeats: Repeats | null;
  keysDown: string[];
  /** The last that `goTo` saw. */
  screen: string | null;
  /** A task's own action has loaded a page, and the task is held until that is known. Counted from its first frame. */
  landing: { sinceMs: number | null } | null;
  actions: number;
  /** The game cannot have drawn its answer to the last action before this. */
  settledMs: number;
  /** Why the last action went to no game, if it did not, as in a run that only watches. */
  notSent: string | null;
  isPaused: boolean;
  ending: Ending | null;
}

export const newThread = (): ThreadState => ({
  log: [],
  loops: [],
  answers: { count: 0, noted: [] },
  waits: [],
  due: null,
});

export const firstState = (agenda: Agenda | null, epochMs = 0): ScriptState => ({
  ms: 0,
  clock: { ms: 0, epochMs, utcOffsetMinutes: 0 },
  memory: { values: {}, tasks: {} },
  agenda,
  main: null,
  interrupt: null,
  seen: {},
  look: null,
  sent: null,
  unconfirmed: null,
  tapping: null,
  repeats: null,
  keysDown: [],
  screen: null,
  landing: null,
  actions: 0,
  settledMs: 0,
  notSent: null,
  isPaused: false,
  ending: null,
});

/** A state from a clip may be older than the task. */
export const taskIn = ({ agenda }: ScriptState, name: string): TaskState =>
  agenda?.tasks[name] ?? { done: 0, failed: 0, endedMs: null, trouble: null };

export const quietly = (state: ScriptState): Transition<ScriptState> => ({ state, effects: [] });

export const epochAt = ({ clock }: ScriptState, ms: number): number => clock.epochMs + ms - clock.ms;

/** The thread whose waits count now. */
export const activeThread = ({ main, interrupt }: ScriptState): ThreadState | null =>
  interrupt ? interrupt.thread : main;

export function withActiveThread(state: ScriptState, thread: ThreadState): ScriptState {
  return state.interrupt ? { ...state, interrupt: { ...state.interrupt, thread } } : { ...state, main: thread };
}

export function changingWaits(state: ScriptState, change: (wait: Wait) => Wait): ScriptState {
  const thread = activeThread(state);
  return thread ? withActiveThread(state, { ...thread, waits: thread.waits.map(change) }) : state;
}

/** Takes waits off the active thread, for its code to hear of. */
export function settling(state: ScriptState, outcomes: Outcome[]): ScriptState {
  const thread = activeThread(state);
  if (!thread || outcomes.length === 0) return state;
  const waits = thread.waits.filter((wait) => !outcomes.some(({ id }) => id === wait.id));
  return withActiveThread(state, { ...thread, waits, due: [...(thread.due ?? []), ...outcomes] });
}
