import type { Effect, Readings } from '../../../api/index.ts';
import { type ButtonWatch, newButtonWatch } from './confirm-button.ts';
import { type Countdown, newCountdown } from './countdown.ts';
import type { Layout } from './layout.ts';
import type { Side, Winner } from './patterns.ts';
import type { TablesSettings } from './settings.ts';
import { newStakeWatch, type StakeWatch } from './stake.ts';

export interface Scores {
  blue: number;
  red: number;
}

/** A pair of scores, with the first and last time that it was seen. */
export interface HeldScores extends Scores {
  sinceMs: number;
  seenMs: number;
}

export function sameScores(a: Scores, b: Scores): boolean {
  return a.blue === b.blue && a.red === b.red;
}

export type SignShown = Winner | 'none' | 'several';

export const isSignUp = ({ sign }: Table): boolean => sign.shown !== null && sign.shown !== 'none';

export interface Bet {
  pattern: string;
  side: Side;
  /**
   * `sent`: the last click was made, and the game has yet to answer. `unseen`: what became of that click was never seen.
   * `watched`: the run does not act.
   */
  status: 'due' | 'sent' | 'placed' | 'unseen' | 'watched' | 'notPlaced';
  /** Why it has not been placed. */
  reason: string | null;
  attempts: number;
  wasBlocked: boolean;
  /** Its button never stood still, so a stake could not have been seen on it. */
  isUnseeable?: true;
}

export interface Round {
  number: number;
  startMs: number;
  timerStart: number;
  /** True once the counts have been read in this round while they could not yet hold its result. */
  baseChecked: boolean;
  /** The counts as they last stood in this round's deal, before any reset. */
  lastCounts: HeldScores | null;
  wasReset: boolean;
  /** With points, true if the boxes showed 0 and 0 before the deal. */
  idleAtZero: boolean;
  /** With points, the last totals of this deal that stood long enough to be final. */
  totals: HeldScores | null;
  /** With points, when the totals last changed since betting closed. */
  dealtMs: number | null;
  /** While the scoring is unknown, a first win that may only be a first card. */
  firstWin: Side | null;
  signs: {
    /** The table has been seen with no sign of a winner. */
    wasClear: boolean;
    /** A sign may have been missed. */
    hasGap: boolean;
    /** A sign that came before betting closed. */
    uncounted: Winner | null;
  };
  bet: Bet | null;
}

/** A round whose timer has started again, while its count may still rise. */
export interface EndingRound extends Round {
  endMs: number;
}

/** A choice that the bot has begun on the page, and that must end in a confirm or a cancel. */
export interface Choice {
  stage: 'staked' | 'chosen' | 'confirmed' | 'cancelled';
  /** Null if the choice is not known to be for the current bet, so that it may only be cancelled. */
  side: Side | null;
  /** When the last click landed. */
  clickedMs: number;
  cancels: number;
}

export interface Table {
  patterns: string;
  paused: 'operator' | 'stuck' | 'refusing' | 'limit' | null;
  /** The last three wins, oldest first. */
  history: string;
  /** True if learning has restarted since the last round was reported. */
  restarted: boolean;
  countdown: Countdown;
  /** The scores that two frames in a row agreed on. */
  scores: HeldScores | null;
  /** The last scores read, believed or not. */
  lastScores: (Scores & { ms: number }) | null;
  /** True if the newest frame showed the timer or the scores. */
  inSight: boolean;
  /** The game's habits, once seen: counts rise only as the next round starts, or totals stay until it does. */
  countsLate: boolean;
  keepsTotals: boolean;
  /** What this round's scores say of the way that the game scores. */
  evidence: { last: Scores | null; roundsUnseen: number; rises: number; isLikeTotals: boolean };
  sign: {
    /** What the signs of a winner last showed, and when. */
    shown: SignShown | null;
    ms: number;
    /** When they were last clear with the timer in sight. */
    watchedMs: number;
    /** The soonest that one has come after the timer reached zero. */
    soonestMs: number | null;
  };
  scoreboard: Scoreboard | null;
  /** Bets in a row that were clicked, and that the game was not seen to take. */
  untakenBets: number;
  roundCount: number;
  /** The round on the timer, until it has its result. */
  round: Round | null;
  /** The round before, while its result is still being waited for. */
  ending: EndingRound | null;
  button: ButtonWatch;
  /** Only where one click places a bet. */
  stakes: Record<keyof Scores, StakeWatch> | null;
  choice: Choice | null;
  /** After a click that could not be sent, the next one waits until this time. */
  restUntilMs: number;
  /** When the timer last changed, and how long it has been watched since. */
  progress: { changeMs: number | null; waitedMs: number; isReported: boolean };
  /** Frames in a row that the taught font could not read, for the timer, blue and red. */
  unread: number[];
}

/** `bet` is a click on a side that needs no confirm. */
export type ClickKind = 'chip' | 'choose' | 'bet' | 'confirm' | 'cancel';

export interface Scoreboard {
  value: number | null;
  seenMs: number | null;
  /** Readings in a row that were at a limit, or clear of both. */
  framesAtLimit: number;
  framesClear: number;
  /** True once the alert that it is unread has been given. */
  reported: boolean;
  /** Frames in a row that the taught font could not read. */
  unread: number;
}

export interface TablesState {
  run: 'running' | 'stopping' | 'stopped';
  stop: { reason: string; sinceMs: number } | null;
  startMs: number | null;
  frameMs: number | null;
  frameCount: number;
  pageReady: boolean;
  tables: Table[];
  /** The one click whose result is awaited. */
  click: { id: number; table: number; kind: ClickKind; expiresMs: number } | null;
  clickCount: number;
  scoreboard: Scoreboard;
  betCount: number;
  /** How many of those were only watched, once there is one. */
  watchedCount?: number;
  losingStreak: number;
  /** By how many rounds the boxes have looked more like win counts than like hand totals. */
  scoringLead: number;
  /** The longest that totals have stood before another card changed them. */
  cardPauseMs: number;
  /** No table's timer moves, and an alert has said so. */
  isGameStopped: boolean;
  /** Until then, that alert stands for those of single tables. */
  tablesQuietUntilMs: number;
}

export interface Config {
  settings: TablesSettings;
  layout: Layout;
}

export interface Situation extends Config {
  state: TablesState;
}

/** One step's work in hand: a copy of the state to change, and the effects so far. */
export interface Turn extends Situation {
  ms: number;
  effects: Effect[];
}

/** A turn for a frame. `takenMs` is when its pixels were taken. */
export interface FrameTurn extends Turn {
  takenMs: number;
  readings: Readings;
}

function newScoreboard(): Scoreboard {
  return { value: null, seenMs: null, framesAtLimit: 0, framesClear: 0, reported: false, unread: 0 };
}

export function initialState({ settings, layout: { tables } }: Config): TablesState {
  return {
    run: 'running',
    stop: null,
    startMs: null,
    frameMs: null,
    frameCount: 0,
    pageReady: true,
    tables: settings.tables.map((table, index) => ({
      patterns: table.patterns ?? settings.patterns,
      paused: null,
      history: '',
      restarted: false,
      countdown: newCountdown(settings.betsCloseAt),
      scores: null,
      lastScores: null,
      inSight: false,
      countsLate: false,
      keepsTotals: false,
      evidence: { last: null, roundsUnseen: 0, rises: 0, isLikeTotals: false },
      sign: { shown: null, ms: 0, watchedMs: 0, soonestMs: null },
      scoreboard: tables[index].scoreboard && newScoreboard(),
      untakenBets: 0,
      roundCount: 0,
      round: null,
      ending: null,
      button: newButtonWatch(),
      stakes:
        tables[index].buttons && !tables[index].buttons.confirm
          ? { blue: newStakeWatch(), red: newStakeWatch() }
          : null,
      choice: null,
      restUntilMs: 0,
      progress: { changeMs: null, waitedMs: 0, isReported: false },
      unread: [0, 0, 0],
    })),
    click: null,
    clickCount: 0,
    scoreboard: newScoreboard(),
    betCount: 0,
    losingStreak: 0,
    scoringLead: 0,
    cardPauseMs: 0,
    isGameStopped: false,
    tablesQuietUntilMs: 0,
  };
}
