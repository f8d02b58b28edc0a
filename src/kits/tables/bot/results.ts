import { alert, emit, reportRound } from './events.ts';
import { historyAfter, type Winner } from './patterns.ts';
import type { Bet, HeldScores, Round, Scores, Turn } from './state.ts';

/** How shortly before the next round scores must have been seen, to count as a round's last. */
const RECENT_MS = 700;
/** Games redraw the timer and a result at slightly different moments, so the result may trail the timer by this much. */
export const GRACE_MS = 500;
/** Two readings further apart than this do not bear each other out. */
export const LONGEST_PAIR_MS = 1100;
const UNTAKEN_BETS_TO_PAUSE = 3;

export type Verdict = { winner: Winner; scores: Scores | null } | { winner: null; why: string };

export function unknown(why: string): Verdict {
  return { winner: null, why };
}

export function seenUntil({ seenMs }: Pick<HeldScores, 'seenMs'>, endMs: number): boolean {
  return seenMs >= endMs - RECENT_MS;
}

/** An empty wallet, a closed table or a button that has moved would have the bot click in vain for ever. */
function countUntaken(turn: Turn, index: number, { status, attempts, reason, isUnseeable }: Bet): void {
  const table = turn.state.tables[index];
  if (status === 'placed') table.untakenBets = 0;
  if (status === 'placed' || status === 'watched' || (status === 'due' && attempts === 0) || isUnseeable) return;
  if (++table.untakenBets < UNTAKEN_BETS_TO_PAUSE || table.paused) return;
  table.paused = 'refusing';
  emit(turn, index, 'paused', 'it takes no bets');
  const cure = `Check the balance and the buttons, then type "resume ${index + 1}"`;
  // This is said even while the whole game has stopped, as the table will not go on by itself.
  const cause = `it was not seen to take ${table.untakenBets} bets in a row: ${reason}`;
  alert(turn, `Table ${index + 1}: paused, as ${cause}. ${cure}`);
}

/** Ends the round in one of the table's two slots, if there is one. */
export function conclude(turn: Turn, index: number, slot: 'round' | 'ending', verdict: Verdict): void {
  const table = turn.state.tables[index];
  const round = table[slot];
  if (!round) return;
  table[slot] = null;
  if (verdict.winner) emit(turn, index, 'result', verdict.winner);
  const { result, maybePlaced } = reportRound(
    turn,
    index,
    round,
    verdict.winner,
    verdict.winner ? verdict.scores : table.scores,
  );
  table.restarted = false;
  if (round.bet) countUntaken(turn, index, round.bet);
  // What is in doubt counts against the limit: such a bet may have been lost, and may not have been won.
  if (isAtStake(round) && (result === 'incorrect' || result === null)) turn.state.losingStreak++;
  // A win at another table in the same frame must not hide that the limit was reached.
  const isAtLimit = turn.state.losingStreak >= (turn.settings.maxLosingStreak ?? Number.POSITIVE_INFINITY);
  if (isAtStake(round) && result === 'correct' && !maybePlaced && !isAtLimit) turn.state.losingStreak = 0;
  if (verdict.winner) {
    table.history = historyAfter(table.history, verdict.winner);
  } else {
    alert(turn, `round ${round.number} has no known result, as ${verdict.why}`, index);
    restartLearning(turn, index, 'a result is unknown');
  }
}

/** Whether a round has a bet that the game took or may have taken. One that was only watched cost nothing. */
export function isAtStake(round: Round | null): boolean {
  return ['sent', 'unseen', 'placed'].includes(round?.bet?.status ?? '');
}

export function restartLearning(turn: Turn, index: number, reason: string): void {
  const table = turn.state.tables[index];
  if (table.history !== '') emit(turn, index, 'learning', reason);
  table.history = '';
  table.restarted = true;
}

/** Gives up all that rests on having watched the table without a break. */
export function loseTrack(turn: Turn, index: number, why: string): void {
  conclude(turn, index, 'ending', unknown(why));
  conclude(turn, index, 'round', unknown(why));
  restartLearning(turn, index, 'a round may have been missed');
  turn.state.tables[index].scores = null;
}
