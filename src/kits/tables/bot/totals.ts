// Results for `"scoring": "points"`, where each box shows its side's hand total as the cards are dealt.
import { conclude, isAtStake, seenUntil, unknown, type Verdict } from './results.ts';
import {
  type FrameTurn,
  type HeldScores,
  type Round,
  type Scores,
  sameScores,
  type Table,
  type TablesState,
} from './state.ts';

/** Totals that stand for less than this may be a hand that is still being dealt. */
const SETTLED_MS = 500;
/** Totals that stood this long before their boxes were cleared were final. */
const SHOWN_AS_FINAL_MS = 1500;
/** At a stop, totals are final once they have stood this long, and this many times the longest pause between cards. */
const FINAL_AT_STOP = { ms: 3000, overPause: 1.5 };

const areZero = ({ blue, red }: Scores): boolean => blue === 0 && red === 0;
const heldForMs = ({ sinceMs, seenMs }: HeldScores): number => seenMs - sinceMs;

/** Takes totals that have just been believed, changed or not. */
export function followTotals(turn: FrameTurn, index: number, before: Scores | null): void {
  const { state } = turn;
  const { round, countdown, scores } = state.tables[index];
  if (!round || !scores) return;
  if ((countdown.value ?? 0) <= countdown.closedAt && !(before && sameScores(before, scores))) {
    // The wait for the first card is no pause between two.
    const pauseMs =
      areZero(scores) || (before && areZero(before)) ? 0 : scores.sinceMs - (round.dealtMs ?? scores.sinceMs);
    state.cardPauseMs = Math.max(state.cardPauseMs, pauseMs);
    round.dealtMs = scores.sinceMs;
  }
  if (turn.takenMs < countdown.zeroMs)
    round.idleAtZero = areZero(scores) || (round.idleAtZero && round.dealtMs !== null);
  else if (heldForMs(scores) >= SETTLED_MS && !wereCleared(round, scores)) round.totals = { ...scores };
}

/** Boxes that rest at 0 between deals may go back to it early. A card changes one hand, and does not come so late. */
function wereCleared({ idleAtZero, totals }: Round, scores: Scores): boolean {
  if (!idleAtZero || !totals || areZero(totals) || !areZero(scores)) return false;
  return (totals.blue > 0 && totals.red > 0) || heldForMs(totals) >= SHOWN_AS_FINAL_MS;
}

/** Another card may always come, so totals are final only once the timer starts again. */
export function endRoundByTotals(turn: FrameTurn, index: number, endMs: number, lastTimerMs: number): void {
  const table = turn.state.tables[index];
  const totals = finalTotals(table, endMs, lastTimerMs);
  table.keepsTotals ||= totals !== null && seenUntil(totals, endMs);
  conclude(turn, index, 'round', totals ? verdictOf(totals) : unknown('its final totals were not seen'));
  table.scores = null;
}

function finalTotals({ round, scores, keepsTotals }: Table, endMs: number, lastTimerMs: number): HeldScores | null {
  const totals = round?.totals;
  if (!totals || !scores || !(sameScores(totals, scores) || areZero(scores))) return null;
  if (seenUntil(totals, endMs)) return totals;
  const clearedEarly = !keepsTotals && seenUntil({ seenMs: lastTimerMs }, endMs);
  return clearedEarly && heldForMs(totals) >= SHOWN_AS_FINAL_MS ? totals : null;
}

/** Whether the table shows the hands that a bet rests on. */
export function showsHands({ round, scores }: Table): boolean {
  return isAtStake(round) && round?.dealtMs != null && scores !== null && !areZero(scores);
}

/** A stop cannot wait for the next round, so it takes totals that have outlasted every pause between two cards. */
export function verdictAtStop({ cardPauseMs }: TablesState, table: Table): Verdict | null {
  const { scores, round } = table;
  const cleared = round && scores && wereCleared(round, scores) ? round.totals : null;
  if (cleared) return heldForMs(cleared) >= SHOWN_AS_FINAL_MS ? verdictOf(cleared) : null;
  const finalMs = Math.max(FINAL_AT_STOP.ms, FINAL_AT_STOP.overPause * cardPauseMs);
  return scores && showsHands(table) && heldForMs(scores) >= finalMs ? verdictOf(scores) : null;
}

function verdictOf(scores: Scores): Verdict {
  if (scores.blue === scores.red) return { winner: 'T', scores };
  return { winner: scores.red > scores.blue ? 'B' : 'P', scores };
}
