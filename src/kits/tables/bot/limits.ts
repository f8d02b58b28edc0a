import { scoreHold } from './balances.ts';
import { alert, reportRound } from './events.ts';
import { isAtStake, type Verdict } from './results.ts';
import { scoringOf } from './scoring.ts';
import { isSignUp, type Situation, type TablesState, type Turn } from './state.ts';
import { showsHands, verdictAtStop } from './totals.ts';

/** How long a stop waits for open choices to be cancelled, and for results that are on show to be sure. */
const STOP_WAIT_MS = 4000;

const betsMade = ({ betCount, watchedCount = 0 }: TablesState): number => betCount - watchedCount;

/** Why a table may not bet just now, or with no `index` why none may, if there is a reason. */
export function bettingHold(situation: Situation, index?: number): string | null {
  const { state, settings } = situation;
  if (state.run !== 'running') return 'the run stopped';
  const isSpent = betsMade(state) >= (settings.maxBets ?? Number.POSITIVE_INFINITY);
  return scoreHold(situation, index) ?? (isSpent ? 'the most bets have been made' : null);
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

function shownVerdict(turn: Turn, index: number): Verdict | null {
  return scoringOf(turn, index) === 'points' ? verdictAtStop(turn.state, turn.state.tables[index]) : null;
}

/** A bet's result is on show, and is about to be sure. */
function isResultComing(turn: Turn, index: number): boolean {
  const table = turn.state.tables[index];
  if (isAtStake(table.ending)) return true;
  if (scoringOf(turn, index) === 'points') return showsHands(table) && !shownVerdict(turn, index);
  return isAtStake(table.round) && Boolean(table.round?.signs.wasClear) && isSignUp(table);
}

/** Ends a stop once no choice is open. A bet whose round is still running is saved, with its result if that shows. */
export function finishStopping(turn: Turn): void {
  const { state } = turn;
  if (state.run !== 'stopping' || !state.stop) return;
  const choiceOpen = state.click !== null || state.tables.some(({ choice }) => choice);
  const isWaiting = choiceOpen || state.tables.some((_, index) => isResultComing(turn, index));
  if (isWaiting && turn.ms - state.stop.sinceMs < STOP_WAIT_MS) return;
  if (choiceOpen) alert(turn, 'A choice may still be open, as it could not be cancelled before the stop');
  for (const [index, table] of state.tables.entries()) {
    for (const round of [table.ending, table.round]) {
      const verdict = round === table.round ? shownVerdict(turn, index) : null;
      const scores = verdict?.winner ? verdict.scores : table.scores;
      if (round?.bet && round.bet.status !== 'due') reportRound(turn, index, round, verdict?.winner ?? null, scores);
    }
  }
  state.run = 'stopped';
  turn.effects.push({ kind: 'stop', reason: state.stop.reason });
}
