import type { NumberField } from '../../../api/index.ts';
import { trackCountdown } from './countdown.ts';
import { endRoundByCounts, followCounts } from './counts.ts';
import { stopIfAllAreGone } from './progress.ts';
import { conclude, LONGEST_PAIR_MS, loseTrack, unknown } from './results.ts';
import { scoringOf, weighRound, weighScores } from './scoring.ts';
import { type FrameTurn, type HeldScores, isSignUp, type Scores, sameScores, type Table } from './state.ts';
import { endRoundByTotals, followTotals } from './totals.ts';
import { endRoundBySigns, followWinner } from './winner.ts';

const END_ROUND = { wins: endRoundByCounts, points: endRoundByTotals, signs: endRoundBySigns };

/** With no scores to show that a table is in sight, a hidden timer is taken for a deal until its winner is overdue. */
function awaitsSign({ state, settings, takenMs, layout }: FrameTurn, index: number): boolean {
  const { round, countdown } = state.tables[index];
  const isDue = round !== null && takenMs - countdown.zeroMs < settings.timing.dealingDeadlineSeconds * 1000;
  return layout.tables[index].winner !== null && (isDue || isSignUp(state.tables[index]));
}

function followScores(turn: FrameTurn, index: number, before: HeldScores | null): void {
  const table = turn.state.tables[index];
  weighScores(turn, index, table.scores as HeldScores);
  const scoring = scoringOf(turn, index);
  // Boxes that are taken for counts may yet turn out to be totals.
  if (turn.settings.scoring !== 'wins') followTotals(turn, index, before);
  if (scoring === 'wins') followCounts(turn, index, before);
  else conclude(turn, index, 'ending', unknown('its totals were taken for win counts. Set "scoring" to "points"'));
}

/** Follows one table through a frame: its timer, its scores or its winner, and any round that they end. */
export function followRounds(turn: FrameTurn, index: number): void {
  const table = turn.state.tables[index];
  const boxes = turn.layout.tables[index];
  const read = (field: NumberField | null): number | null =>
    field && (turn.readings[field.name].value as number | null);
  const [timer, blue, red] = [boxes.timer, boxes.blue, boxes.red].map(read);
  const scores = blue === null || red === null ? null : { blue, red };
  table.inSight = timer !== null || scores !== null;

  const lastTimerMs = table.countdown.heldMs;
  const { lost, began } = trackCountdown(
    table.countdown,
    turn.takenMs,
    timer,
    scores !== null || awaitsSign(turn, index),
  );
  if (lost) stopIfAllAreGone(turn);
  if (lost) loseTrack(turn, index, 'the timer was out of sight or out of step');
  if (began) END_ROUND[scoringOf(turn, index)](turn, index, began.ms, lastTimerMs);
  if (lost || began) weighRound(turn, index, lost);
  if (began) {
    table.choice = null;
    table.round = {
      number: ++table.roundCount,
      startMs: began.ms,
      timerStart: began.value,
      baseChecked: scoringOf(turn, index) !== 'wins',
      lastCounts: null,
      wasReset: false,
      idleAtZero: false,
      totals: null,
      dealtMs: null,
      firstWin: null,
      signs: { wasClear: false, hasGap: began.value <= table.countdown.closedAt, uncounted: null },
      bet: null,
    };
  }

  const before = table.scores;
  const isBelieved = scores && believeScores(table, scores, turn.takenMs);
  if (boxes.winner) followWinner(turn, index, timer !== null);
  else if (isBelieved) followScores(turn, index, before);
}

/** True when this frame's scores are believed, because the reading before had them too. */
function believeScores(table: Table, { blue, red }: Scores, ms: number): boolean {
  const last = table.lastScores;
  const read = { blue, red, ms };
  table.lastScores = read;
  if (!last || !sameScores(last, read) || ms - last.ms > LONGEST_PAIR_MS) return false;
  const sinceMs = table.scores && sameScores(table.scores, read) ? table.scores.sinceMs : last.ms;
  table.scores = { blue, red, sinceMs, seenMs: ms };
  return true;
}
