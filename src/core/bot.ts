import type { Action, ActionResult, UserInput } from './actions.ts';
import type { Frame, PatchFrame } from './frame.ts';
import type { Rect, Size } from './geometry.ts';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type Value = number | string;

/** What a detector saw in one frame: a value, or null and the reason that there is none. */
export interface Reading<T extends Value = Value> {
  value: T | null;
  reason?: string;
  /** A number as it is shown. A label with a suffix or a second number is held against this. */
  text?: string | null;
  region: Rect;
  /** The best score found, from 0 to 1, also when nothing was accepted. */
  score: number;
  /** The score that was needed, where the detector has such a mark. The replay UI plots the two together. */
  threshold?: number;
  /** Set when the value came from the OCR fallback and not from a taught template. */
  source?: 'ocr';
  /** Another value that a label may give for it. */
  alias?: Value;
  /** Set on one that is only for `step`. It is not journalled, scored or shown. */
  hidden?: boolean;
  /** Anything else that `step` or a person debugging needs. It is not journalled, since replay sees it again. */
  detail?: { [key: string]: Json };
}

export type Readings = Record<string, Reading>;

/** An operator's order. `stop`, `pause` and `resume` work on every bot; the other names are the bot's own. */
export interface Command {
  name: string;
  [argument: string]: Json;
}

/** The profile that a run went on with after a `reload` command. */
export interface Reloaded {
  /** Whether anything in it differs from the one before. */
  changed: boolean;
  profileHash: string;
  settings: Json;
  /** The bot's, just before the command. */
  state: Json;
}

/** `ready` follows each of the others once the canvas can be seen and clicked again. */
export type PageEvent = 'ready' | 'reloaded' | 'crashed' | 'closed' | 'moved';

/** What `seeSlowly` made of the frame that was taken at `ms`. */
export interface SlowReadings {
  ms: number;
  readings: Readings;
}

export interface FrameInput {
  kind: 'frame';
  ms: number;
  /** How long before `ms` the pixels were taken. */
  ageMs: number;
  frame: PatchFrame;
  /** For imported footage, a checksum of the source's picture, by which a copy of it is known. */
  mark?: number;
  /** In the run of a bot with `seeSlowly`: the answer that comes with this frame, or null if none does. */
  slow?: SlowReadings | null;
}

export interface WallClock {
  epochMs: number;
  /** Local time less UTC. */
  utcOffsetMinutes: number;
}

/** What a script keeps between runs. */
export interface ScriptMemory {
  values: Record<string, Json>;
  /** Each task's last good run: when it began, and how long it took. */
  tasks: Record<string, WallClock & { tookMs: number }>;
}

export type SignalInput =
  | { kind: 'tick'; ms: number }
  | { kind: 'captureFailed'; ms: number; reason: string }
  /** The loudness of each band of `BAND_EDGES_HZ` just before `ms`, in decibels. */
  | { kind: 'audio'; ms: number; levels: number[] }
  | { kind: 'command'; ms: number; command: Command; reloaded?: Reloaded }
  | { kind: 'page'; ms: number; event: PageEvent }
  | (UserInput & { ms: number })
  /** Something about the page or its capture that needs a person's eye, such as their click on what is not captured. */
  | { kind: 'alert'; ms: number; text: string; missedClickOn?: string }
  /** For a script, at the start and whenever the wall clock has been set, has changed its offset or has slept. */
  | ({ kind: 'clock'; ms: number } & WallClock)
  /** For a script, at the start: what its earlier runs kept. */
  | { kind: 'memory'; ms: number; memory: ScriptMemory }
  | { kind: 'cpu'; ms: number; hostPercent: number }
  | (ActionResult & { kind: 'actionResult'; ms: number });

/** Everything that could differ between two runs. `ms` is a whole number and never goes back. */
export type Input = FrameInput | SignalInput;

/** An input as `step` gets it: a frame has become its readings. */
export type Observation =
  { kind: 'frame'; ms: number; ageMs: number; readings: Readings; slow?: SlowReadings } | SignalInput;

export interface BotEvent {
  kind: 'event';
  name: string;
  value: Value | null;
  data?: { [key: string]: Json };
}

export interface Stop {
  kind: 'stop';
  reason: string;
  /** Makes the run exit 1. */
  failed?: boolean;
}

export type Effect = Action | BotEvent | Stop;

/** An event of this name says that something needs a person's eye. A live run saves the minute before it. */
export const ALERT = 'alert';

/** The events that a script gives of its tasks. On `reload`, a live run that acts reloads the page. */
export const TASK_EVENTS = {
  done: 'task.done',
  failed: 'task.failed',
  restarted: 'task.restarted',
  setAside: 'task.setAside',
  reload: 'page.reload',
} as const;

export interface Transition<State> {
  state: State;
  effects: Effect[];
}

export interface Sight<State> {
  frame: Frame;
  previous: Frame | null;
  state: State;
  /** When the pixels were taken. */
  ms: number;
}

export interface Pace {
  intervalMs: number;
  /** The longest interval that a busy machine may slow capture to. */
  slowestMs: number;
  /** The bot has nothing to do before this time, so it gets no frames and hardly a tick. */
  restsUntilMs?: number;
}

/** How a labelled field is scored. Each value of a `class` has its own recall; a `number` is right or it is not. */
export type FieldKind = 'number' | 'class' | 'event';

/** One state machine of a bot, such as a table, as a person should see it. */
export interface PartView {
  /** The fields and events named `<name>.something` belong to this part. */
  name: string;
  /** One of a few short words. The timeline has a lane for it. */
  phase: string;
  /** Every phase in order, for a machine that is worth drawing whole. */
  phases?: readonly string[];
  /** Why it acts now, or why it does not. */
  reason: string;
  facts: Record<string, Value | null>;
}

/** What the replay UI shows of a state, so that it need not know the state's shape. */
export interface BotView {
  parts: PartView[];
  /** The commands that take no argument, each of which gets a button. */
  commands?: readonly string[];
  /** For a script that has them: its tasks, its screens, and the one that it last found itself on. */
  tasks?: TaskView[];
  screens?: string[];
  screen?: string | null;
}

export interface TaskView {
  name: string;
  /** Such as `every 30m` or `at 04:00`. */
  schedule: string;
  phase: 'running' | 'due' | 'waiting' | 'retrying' | 'set aside';
  /** It stays so through each further try, until one ends well. */
  isSetAside: boolean;
  /** When it will next be run, if it is not running or due. */
  dueEpochMs: number | null;
  /** How often it has ended each way in this run. */
  done: number;
  failed: number;
  /** Why it failed, if its last try did. */
  reason: string | null;
}

/** Where a script stands. */
export interface ScriptProgress {
  /** The file and line of its present wait. */
  line: string | null;
  /** What that wait is for, such as `click start`. */
  want: string | null;
  /** The locators that it needs, and whether it acts on them. */
  locators: string[];
  acts: boolean;
  /** It is in a `goTo`. */
  isOnTheWay: boolean;
  /** How that wait stands, or why the script ended. */
  doing: string;
  end: 'finished' | 'failed' | null;
  /** How many rounds of an endless loop it has finished. */
  rounds: number;
  isInterrupted: boolean;
  /** When its newest wait began, and when the first of them runs out. */
  sinceMs: number;
  deadlineMs: number | null;
  tasks: TaskView[];
}

export interface ScriptHooks<State = unknown> {
  /** What each locator looks for, as data, so that the UI can show its near misses. */
  searches: Record<string, unknown>;
  interrupts: readonly string[];
  /** For each locator, the score under which it is no match. Null where its scores do not say that. */
  leastScores: Record<string, number | null>;
  /** In the order written. One that acts needs a play before the script has a pass. */
  tasks: readonly { name: string; acts: boolean }[];
  progress(state: State): ScriptProgress;
  /** The same object for as long as it is unchanged. */
  memory(state: State): ScriptMemory;
  /** The first state for footage that no bot ran in. With `firstTask`, the tasks from that one on are each run once. */
  initAt(epochMs: number, firstTask?: string): State;
}

/** A function over inputs. `State` is plain JSON, and no method reads a clock or changes its arguments. */
export interface Bot<State = unknown> {
  /** Regions and clicks are in pixels of a canvas this size. Frames of another size are scaled to it. */
  size: Size;
  /** Every reading and event that a label may name. */
  fields: Record<string, FieldKind>;
  /** All the values that a class or an event can have. A label with another is refused. */
  values?: Record<string, readonly Value[]>;
  init(): State;
  watch(state: State): Rect[];
  pace(state: State): Pace;
  see(sight: Sight<State>): Readings | Promise<Readings>;
  /** For work that must not hold up `see`, such as finding words. Its answer comes with a later frame, as `slow`. */
  seeSlowly?(sight: Sight<State>): Readings | Promise<Readings>;
  step(state: State, observation: Observation): Transition<State>;
  /** For a bot that runs async code, as a script does: the rest of a step, or null if there is none. It may wait for nothing outside. */
  resume?(state: State): Promise<Transition<State>> | null;
  /** For a bot whose `see` gives only what it needs now: any one field, so that its labels are scored on every frame. */
  seeField?(field: string, frame: Frame): Promise<Reading>;
  /** A few lines for the terminal's status view. */
  status?(state: State): string[];
  /** Running totals, for a live session's metrics.json and a replay's report. */
  metrics?(state: State): Record<string, number>;
  view?(state: State): BotView;
  /** Set by `defineScript`. Such a bot is gated by the order of its actions, and not by their times. */
  script?: ScriptHooks<State>;
}
