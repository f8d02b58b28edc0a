import type { ActivityGrid, Effect } from '../../../api/index.ts';
import type { MonitorSettings } from './settings.ts';

export const OUTCOMES = ['victory', 'defeat', 'timeout', 'stuck', 'crashed', 'cancelled', 'abandoned'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** `ms` is when the new screen was first seen. Null is an unknown screen. */
export type ScreenChange = { from: string | null; to: string | null; ms: number; confidence: number };

/** The data of an `outcome` event. */
export type GameReport = {
  game: number;
  outcome: Outcome;
  reason: string;
  /** Null if the monitor never saw the game in play. */
  startedMs: number | null;
  endedMs: number;
  history: ScreenChange[];
  /** For how long in all no frame came, if there were such gaps. */
  unseenMs?: number;
};

/** With `unknownSuffix`, `raw` is the number as it is shown, and there is no value. */
export type StatValue = { value: number | null; raw: string; confidence: number; unknownSuffix?: true };

/** The data of a `stats` event. */
export type StatsReport = { game: number; settled: boolean; fields: Record<string, StatValue> };

export interface Game {
  startedMs: number;
  /** Time in play since the picture last changed. */
  idleMs: number;
  /** The picture when it last changed, so that a slow drift adds up to a change. */
  picture: ActivityGrid | null;
  blankSinceMs: number | null;
  unseenMs: number;
  /** Present while this may be only the last game's field, left on show when its result was closed. */
  doubt?: {
    /** How often the picture has been looked at since, and how long it has been seen to move. */
    looks: number;
    movingMs: number;
    /** An alert has said that no game followed. */
    isTold?: true;
  };
}

export interface StatsWait {
  sinceMs: number;
  fields: Record<string, StatValue>;
  /** How many readings in a row have given these values. */
  agreed: number;
}

export interface MonitorState {
  /** The confirmed screen. */
  screen: string | null;
  /** A different screen that has not yet been seen often enough. */
  pending: { screen: string | null; sinceMs: number; frames: number } | null;
  history: ScreenChange[];
  game: Game | null;
  /** Why no outcome may be given: the last game's `ending` is still about, or it is `running` on after a deadline. */
  spent: 'ending' | 'running' | null;
  gameCount: number;
  lastOutcome: Outcome | null;
  /** A result has shown, and nothing since has led away from its game. */
  isAfterResult: boolean;
  /** The last game's last picture in play. */
  lastField: ActivityGrid | null;
  stats: StatsWait | null;
  /** From when an ending's stats are to be read. */
  readStatsAtMs: number | null;
  /** When the whole canvas was last looked at, or null if it is time to look again. */
  surveyedMs: number | null;
  unknownFrames: number;
  /** The last screen that was named lay inside black bars. */
  hasBars: boolean;
  frameMs: number | null;
  /** The gap in capture since then has been reported. */
  isInGap: boolean;
  /** When captures began to fail. */
  blindSinceMs: number | null;
  nowMs: number;
  stopped: boolean;
}

/** One step in the making: a copy of the state, and the effects so far. */
export interface Turn {
  settings: MonitorSettings;
  state: MonitorState;
  effects: Effect[];
}

export function initialState(): MonitorState {
  return {
    screen: null,
    pending: null,
    history: [],
    game: null,
    spent: null,
    gameCount: 0,
    lastOutcome: null,
    isAfterResult: false,
    lastField: null,
    stats: null,
    // A first frame is read in full, which is all that a still picture gets.
    readStatsAtMs: 0,
    surveyedMs: null,
    unknownFrames: 0,
    hasBars: false,
    frameMs: null,
    isInGap: false,
    blindSinceMs: null,
    nowMs: 0,
    stopped: false,
  };
}
