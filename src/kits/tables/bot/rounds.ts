import { trackCountdown } from './countdown.ts';
import { endRoundByCounts, followCounts } from './counts.ts';
import { loseTrack } from './results.ts';
import { type FrameTurn, type Scores, sameScores, type Table } from './state.ts';
import { endRoundByTotals, followTotals } from './totals.ts';

/** Two readings of the scores further apart than this do not bear each other out. */
const LONGEST_PAIR_MS = 1100;

const SCORING = {
  wins: { follow: followCounts, endRound: endRoundByCounts },
  points: { follow: followTotals, endRound: endRoundByTotals },
};

/** Follows one table through a frame: its timer, its scores, and any round that they end. */
export function followRounds(turn: FrameTurn, index: number): void {
  const table = turn.state.tables[index];
  const boxes = turn.layout.tables[index];
  const read = (box: 'timer' | 'blue' | 'red'): number | null => turn.readings[boxes[box].name].value as number | null;
  const [timer, blue, red] = [read('timer'), read('blue'), read('red')];
  const scores = blue === null || red === null ? null : { blue, red };
  const scoring = SCORING[turn.settings.scoring];
  table.inSight = timer !== null || scores !== null;

  const lastTimerMs = table.countdown.heldMs;
  const { lost, began } = trackCountdown(table.countdown, turn.takenMs, timer, scores !== null);
  if (lost) loseTrack(turn, index, 'the timer was out of sight or out of step');
  if (began) {
    scoring.endRound(turn, index, began.ms, lastTimerMs);
    table.choice = null;
    table.round = {
      number: ++table.roundCount,
      startMs: began.ms,
      timerStart: began.value,
      baseChecked: turn.settings.scoring === 'points',
      lastCounts: null,
      wasReset: false,
      idleAtZero: false,
      totals: null,
      bet: null,
    };
  }

  const before = table.scores;
  if (scores && believeScores(table, scores, turn.takenMs)) scoring.follow(turn, index, before);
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
