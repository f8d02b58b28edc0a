import { alert, reportRound } from './events.ts';
import { isAtStake } from './results.ts';
import { hasScoreLimit, type TablesSettings } from './settings.ts';
import type { Config, FrameTurn, TablesState, Turn } from './state.ts';

const FRAMES_TO_CONFIRM_LIMIT = 3;
/** Betting goes on only after this many readings clear of the limits, so that one misread cannot let a bet by. */
const FRAMES_TO_CLEAR_LIMIT = 2;
const UNREAD_SCOREBOARD_MS = 2000;
/** How long a stop waits for open choices to be cancelled. */
const STOP_WAIT_MS = 4000;

function scoreLimitReached({ targetScore, floorScore }: TablesSettings, score: number): string | null {
  if (targetScore !== undefined && score >= targetScore)
    return `the score, ${score}, reached the target of ${targetScore}`;
  if (floorScore !== undefined && score <= floorScore) return `the score, ${score}, fell to the floor of ${floorScore}`;
  return null;
}

function scoreboardIsUnread({ state, settings }: Config & { state: TablesState }): boolean {
  const { seenMs } = state.scoreboard;
  return hasScoreLimit(settings) && (seenMs === null || (state.frameMs ?? 0) - seenMs > UNREAD_SCOREBOARD_MS);
}

const betsMade = ({ betCount, watchedCount = 0 }: TablesState): number => betCount - watchedCount;

/** Why no table may bet just now, if there is a reason. */
export function bettingHold(view: Config & { state: TablesState }): string | null {
  const { state, settings } = view;
  if (state.run !== 'running') return 'the run stopped';
  if (scoreboardIsUnread(view)) return 'the scoreboard cannot be read';
  if (hasScoreLimit(settings) && state.scoreboard.framesClear < FRAMES_TO_CLEAR_LIMIT)
    return 'the score may be at a limit';
  return betsMade(state) >= (settings.maxBets ?? Number.POSITIVE_INFINITY) ? 'the most bets have been made' : null;
}

export function watchScoreboard(turn: FrameTurn): void {
  const { state, settings, layout } = turn;
  const { scoreboard } = state;
  const value = layout.scoreboard && (turn.readings.scoreboard.value as number | null);
  if (value !== null) {
    const reached = scoreLimitReached(settings, value);
    const frames = reached ? scoreboard.framesAtLimit + 1 : 0;
    const framesClear = reached ? 0 : scoreboardIsUnread(turn) ? 1 : scoreboard.framesClear + 1;
    Object.assign(scoreboard, { value, seenMs: turn.takenMs, framesAtLimit: frames, framesClear, reported: false });
    if (reached && frames >= FRAMES_TO_CONFIRM_LIMIT) requestStop(turn, reached);
  } else if (
    scoreboardIsUnread(turn) &&
    !scoreboard.reported &&
    turn.ms - (state.startMs ?? 0) > UNREAD_SCOREBOARD_MS
  ) {
    scoreboard.reported = true;
    alert(turn, 'Betting is paused, as a score limit is set and the scoreboard cannot be read');
  }
}

export function requestStop({ state, ms }: Turn, reason: string): void {
  if (state.run !== 'running') return;
  state.run = 'stopping';
  state.stop = { reason, sinceMs: ms };
}

export function checkLimits(turn: Turn): void {
  const { state, settings } = turn;
  const { maxBets, maxLosingStreak, maxMinutes } = settings;
  if (maxLosingStreak && state.losingStreak >= maxLosingStreak)
    requestStop(turn, `${state.losingStreak} bets in a row were lost`);
  if (maxMinutes && turn.ms - (state.startMs ?? 0) >= maxMinutes * 60_000)
    requestStop(turn, `the limit of ${maxMinutes} minutes was reached`);
  // The last bets are watched to their end, so that the history has their results.
  if (
    maxBets &&
    betsMade(state) >= maxBets &&
    !state.tables.some(({ round, ending }) => isAtStake(round) || isAtStake(ending))
  )
    requestStop(turn, `the limit of ${maxBets} bets was reached`);
}

/** Ends a stop once no choice is open. A bet whose round is still running is saved, with no result. */
export function finishStopping(turn: Turn): void {
  const { state } = turn;
  if (state.run !== 'stopping' || !state.stop) return;
  const choiceOpen = state.click !== null || state.tables.some(({ choice }) => choice);
  if (choiceOpen && turn.ms - state.stop.sinceMs < STOP_WAIT_MS) return;
  if (choiceOpen) alert(turn, 'A choice may still be open, as it could not be cancelled before the stop');
  for (const [index, table] of state.tables.entries()) {
    for (const round of [table.ending, table.round]) {
      if (round?.bet && round.bet.status !== 'due') reportRound(turn, index, round, null, table.scores);
    }
  }
  state.run = 'stopped';
  turn.effects.push({ kind: 'stop', reason: state.stop.reason });
}
