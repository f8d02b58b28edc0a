import { ALERT } from '../../../api/index.ts';
import { IN_GAME, isEnding, LOADING, MAIN_MENU, screenOf } from './screens.ts';
import type { GameReport, Outcome, ScreenChange, Turn } from './state.ts';
import { beginStats, finishStats } from './stats/settle.ts';

const LONGEST_HISTORY = 200;
const TROUBLES: Outcome[] = ['timeout', 'stuck', 'crashed'];

export function warn({ effects }: Turn, message: string): void {
  effects.push({ kind: 'event', name: 'warning', value: message });
}

export function endGame(turn: Turn, outcome: Outcome, reason: string, endedMs: number = turn.state.nowMs): void {
  const { state, effects } = turn;
  const startedMs = state.game?.startedMs ?? null;
  const data: GameReport = { game: ++state.gameCount, outcome, reason, startedMs, endedMs, history: state.history };
  const unseenMs = state.game && state.game.unseenMs + (state.isInGap ? state.nowMs - (state.frameMs ?? 0) : 0);
  if (unseenMs) data.unseenMs = unseenMs;
  effects.push({ kind: 'event', name: 'outcome', value: outcome, data });
  if (TROUBLES.includes(outcome)) effects.push({ kind: 'event', name: ALERT, value: `Game ${data.game}: ${reason}` });
  state.game = null;
  state.history = [];
  state.lastOutcome = outcome;
}

/** Ends a game that is still on the screen. Whatever it goes on to show, it gets no second outcome. */
export function giveUp(turn: Turn, outcome: Outcome, reason: string): void {
  endGame(turn, outcome, reason);
  turn.state.spent = 'running';
}

/** The page has gone, so nothing that was on the screen still holds. */
export function losePage(turn: Turn, outcome: Outcome, reason: string): void {
  const { state } = turn;
  finishStats(turn, false);
  if (state.game) endGame(turn, outcome, reason);
  state.screen = null;
  state.pending = null;
  if (state.spent === 'running') state.spent = null;
}

function knowsPlay({ settings }: Turn): boolean {
  return Object.keys({ ...settings.templates, ...settings.colours }).some((name) => screenOf(name) === IN_GAME);
}

function reachEnding(turn: Turn, ending: Outcome, ms: number): void {
  // On a starved machine all the screens between two games can be missed.
  const { spent, lastOutcome } = turn.state;
  if (spent === null || (spent === 'ending' && isEnding(lastOutcome) && lastOutcome !== ending)) {
    finishStats(turn, false);
    endGame(turn, ending, `the ${ending} screen was shown`, ms);
    beginStats(turn);
  }
  turn.state.spent = 'ending';
}

/** Follows a confirmed change of screen. */
export function changeScreen(turn: Turn, change: ScreenChange): void {
  const { state, effects } = turn;
  const { to, ms } = change;
  state.screen = to;
  state.history = [...state.history, change].slice(-LONGEST_HISTORY);
  effects.push({ kind: 'event', name: 'state', value: to ?? 'unknown', data: { ...change } });
  // A moment of unknown may be only a tooltip over the caption.
  if (to !== null && !isEnding(to)) finishStats(turn, false);

  if (isEnding(to)) {
    reachEnding(turn, to as Outcome, ms);
  } else if (to === MAIN_MENU || to === LOADING) {
    if (to === MAIN_MENU && state.game) endGame(turn, 'abandoned', 'it was left for the main menu', ms);
    state.spent = null;
  } else if (to === IN_GAME && state.spent !== 'running') {
    state.spent = null;
    state.game ??= { startedMs: ms, idleMs: 0, picture: null, blankSinceMs: null, unseenMs: 0 };
  } else if (!knowsPlay(turn)) {
    state.spent = null;
  }
}
