import { type ActivityGrid, ALERT, changedShare } from '../../../api/index.ts';
import { IN_GAME, isEnding, LOADING, MAIN_MENU, PAUSED, screenOf } from './screens.ts';
import type { Game, GameReport, Outcome, ScreenChange, Turn } from './state.ts';
import { beginStats, finishStats } from './stats/settle.ts';

const LONGEST_HISTORY = 200;
/** Play that follows a result is a new game once this share of the picture is new, or it has moved for this long. */
const NEW_GAME = { changedShare: 0.5, movingMs: 30_000 };
const SHORTEST_GAME_MS = 3000;
const TROUBLES: Outcome[] = ['timeout', 'stuck', 'crashed'];

export function warn({ effects }: Turn, message: string): void {
  effects.push({ kind: 'event', name: 'warning', value: message });
}

export function endGame(turn: Turn, outcome: Outcome, reason: string, endedMs: number = turn.state.nowMs): void {
  const { state, effects } = turn;
  if (state.game?.doubt && !isEnding(outcome)) {
    // It may have been no game, so it gets no outcome. But a series that hangs here must not do so in silence.
    if (TROUBLES.includes(outcome) && !state.game.doubt.isTold)
      effects.push({
        kind: 'event',
        name: ALERT,
        value: `No new game was seen after game ${state.gameCount}, and ${reason}`,
      });
    state.game = null;
    return;
  }
  const startedMs = state.game?.startedMs ?? null;
  const data: GameReport = { game: ++state.gameCount, outcome, reason, startedMs, endedMs, history: state.history };
  const unseenMs = state.game && state.game.unseenMs + (state.isInGap ? state.nowMs - (state.frameMs ?? 0) : 0);
  if (unseenMs) data.unseenMs = unseenMs;
  effects.push({ kind: 'event', name: 'outcome', value: outcome, data });
  if (TROUBLES.includes(outcome)) effects.push({ kind: 'event', name: ALERT, value: `Game ${data.game}: ${reason}` });
  state.lastField = state.game?.picture ?? null;
  state.game = null;
  state.history = [];
  state.lastOutcome = outcome;
}

/** Ends a game that is still on the screen. Whatever it goes on to show, it gets no second outcome. */
export function giveUp(turn: Turn, outcome: Outcome, reason: string): void {
  const { state } = turn;
  const count = state.gameCount;
  endGame(turn, outcome, reason);
  if (state.gameCount > count) state.spent = 'running';
  // The last game's field may lie still for ever, and the next game may still begin on it.
  else beginGame(turn, state.nowMs, { looks: 0, movingMs: 0, isTold: true });
}

function beginGame({ state }: Turn, startedMs: number, doubt: Game['doubt']): void {
  state.game = { startedMs, idleMs: 0, picture: null, blankSinceMs: null, unseenMs: 0, ...(doubt && { doubt }) };
}

/** Takes a picture of play that may be the last game's. `movedMs` is the time since the last, if it has changed. */
export function weighDoubt({ state }: Turn, game: Game, picture: ActivityGrid, movedMs: number): void {
  if (!game.doubt) return;
  game.doubt = { ...game.doubt, looks: game.doubt.looks + 1, movingMs: game.doubt.movingMs + movedMs };
  const isNew = state.lastField !== null && changedShare(state.lastField, picture) >= NEW_GAME.changedShare;
  if (isNew || game.doubt.movingMs >= NEW_GAME.movingMs) {
    delete game.doubt;
    Object.assign(state, { spent: null, isAfterResult: false });
  }
}

/** The page has gone, so nothing that was on the screen still holds. */
export function losePage(turn: Turn, outcome: Outcome, reason: string): void {
  const { state } = turn;
  finishStats(turn, false);
  if (state.game) endGame(turn, outcome, reason);
  state.screen = null;
  state.pending = null;
  state.isAfterResult = false;
  if (state.spent === 'running') state.spent = null;
}

function knowsPlay({ settings }: Turn): boolean {
  return Object.keys({ ...settings.templates, ...settings.colours }).some((name) => screenOf(name) === IN_GAME);
}

/** Whether play that ends at `ms` was never seen to move, though it was looked at twice or was too brief for a game. */
function wasOldField({ doubt, startedMs }: Game, ms: number): boolean {
  return doubt?.movingMs === 0 && (doubt.looks > 1 || ms - startedMs < SHORTEST_GAME_MS);
}

function reachEnding(turn: Turn, ending: Outcome, ms: number): void {
  // On a starved machine all the screens between two games can be missed.
  const { spent, lastOutcome, game } = turn.state;
  if (game && lastOutcome === ending && wasOldField(game, ms)) turn.state.game = null;
  else if (game || spent === null || (spent === 'ending' && isEnding(lastOutcome) && lastOutcome !== ending)) {
    finishStats(turn, false);
    endGame(turn, ending, `the ${ending} screen was shown`, ms);
    beginStats(turn);
  }
  Object.assign(turn.state, { spent: 'ending', isAfterResult: true });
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
  const leavesPlay = to !== null && to !== IN_GAME && to !== PAUSED && !isEnding(to);
  if (leavesPlay) state.isAfterResult = false;
  // Play that moved may have been a game, whose result is then still to come.
  if (leavesPlay && state.game?.doubt)
    Object.assign(state, { game: null }, state.game.doubt.movingMs > 0 && { spent: null });

  if (isEnding(to)) {
    reachEnding(turn, to as Outcome, ms);
  } else if (to === MAIN_MENU || to === LOADING) {
    if (to === MAIN_MENU && state.game) endGame(turn, 'abandoned', 'it was left for the main menu', ms);
    state.spent = null;
  } else if (to === IN_GAME && state.spent !== 'running') {
    if (!state.game) beginGame(turn, ms, state.isAfterResult ? { looks: 0, movingMs: 0 } : undefined);
    if (!state.game?.doubt) state.spent = null;
  } else if (!knowsPlay(turn)) {
    state.spent = null;
  }
}
