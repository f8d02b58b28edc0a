// What a recording shows being done, as the steps that a script must take.
import type { ActionResult, Gesture, Trail } from '../../core/actions.ts';
import { type Effect, TASK_EVENTS } from '../../core/bot.ts';

/** One press, key or run of scrolls. Times count from the first frame. */
export interface Move {
  gesture: Gesture;
  fromMs: number;
  toMs: number;
  trail?: Trail;
  /** For a bot's own action in a live run, how the game answered it. */
  result?: ActionResult;
}

/** Moves that belong together, such as the keys of a word. `gesture` is all of them as one. */
export interface PlayStep extends Move {
  moves: Move[];
  /** Taps on one thing, which a script may make more or less often. */
  isRun?: boolean;
  /** A key that plays the game, so that how long it is held may matter. */
  steers?: boolean;
  /** For a scroll, how many turns of the wheel it was. */
  turns?: number;
  doubt?: string;
}

export interface MissedClick {
  ms: number;
  on: string;
}

export interface TaskFailure {
  name: string;
  reason: string;
}

export const taskFailuresIn = (effects: readonly Effect[]): TaskFailure[] =>
  effects.flatMap((effect) =>
    effect.kind === 'event' && effect.name === TASK_EVENTS.failed
      ? { name: String(effect.value), reason: String(effect.data?.reason) }
      : [],
  );

export interface Play {
  /** `person` for a play, and `run` for a live run in which the bot acted. */
  by: 'person' | 'run';
  steps: PlayStep[];
  /** The person's first click on something outside the picture, which no script could repeat. */
  missed?: MissedClick;
  /** Those of the live run itself, which its replay may have again. */
  taskFailures: TaskFailure[];
}

export const stepOf = (move: Move): PlayStep => ({ ...move, moves: [move] });
