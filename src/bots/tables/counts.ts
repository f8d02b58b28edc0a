// Results for `"scoring": "wins"`, where each box counts its side's wins.
import { conclude, restartLearning, seenUntil, unknown, type Verdict } from './results.ts';
import { type EndingRound, type FrameTurn, type HeldScores, type Scores, sameScores, type Table } from './state.ts';

/** Games redraw the timer and the counts at slightly different moments, so counts may trail the timer by this much. */
const GRACE_MS = 500;

function verdictOfRise(before: Scores, now: Scores): Verdict {
  const [blue, red] = [now.blue - before.blue, now.red - before.red];
  if (blue === 1 && red === 0) return { winner: 'P', scores: now };
  if (blue === 0 && red === 1) return { winner: 'B', scores: now };
  return unknown('its counts did not rise by one');
}

/** A round without a result is not yet a tie when the timer starts again, as its count may be about to rise. */
export function endRoundByCounts(turn: FrameTurn, index: number, endMs: number): void {
  const table = turn.state.tables[index];
  conclude(turn, index, 'ending', unknown('its counts could not be read'));
  table.ending = table.round && { ...table.round, endMs, lastCounts: table.round.beforeReset ?? table.scores };
}

/** Takes counts that have just been believed, changed or not. */
export function followCounts(turn: FrameTurn, index: number, before: HeldScores | null): void {
  const table = turn.state.tables[index];
  const now = table.scores as HeldScores;
  if (before && !sameScores(before, now)) {
    const fell = now.blue < before.blue || now.red < before.red;
    if (fell) takeReset(turn, index, before);
    else takeRise(turn, index, verdictOfRise(before, now));
  } else if (table.ending && turn.takenMs >= table.ending.endMs + GRACE_MS) {
    const wasReset = table.ending.beforeReset !== null;
    conclude(turn, index, 'ending', verdictOfNoRise(table, table.ending, wasReset));
    if (wasReset) restartLearning(turn, index, 'the counts were reset');
  }
  const { round, countdown } = table;
  // A round joined in its last moment gets no grace, as its result may come at once.
  if (round && !table.ending && now.sinceMs <= countdown.zeroMs + GRACE_MS) {
    round.baseChecked ||= turn.takenMs >= Math.min(round.startMs + GRACE_MS, countdown.zeroMs);
  }
}

function takeRise(turn: FrameTurn, index: number, verdict: Verdict): void {
  const table = turn.state.tables[index];
  const dealing = turn.takenMs >= table.countdown.zeroMs;
  if (table.ending) {
    table.countsLate ||= table.ending.lastCounts !== null && seenUntil(table.ending.lastCounts, table.ending.endMs);
    conclude(turn, index, 'ending', dealing ? unknown('its counts were unread until the next deal') : verdict);
    if (dealing && table.round) table.round.baseChecked = false;
  } else if (table.round && dealing) {
    conclude(turn, index, 'round', verdict);
  } else {
    restartLearning(turn, index, 'the counts changed outside a deal');
  }
}

function takeReset(turn: FrameTurn, index: number, before: HeldScores): void {
  const table = turn.state.tables[index];
  if (table.ending) conclude(turn, index, 'ending', verdictOfNoRise(table, table.ending, true));
  else if (table.round && turn.takenMs >= table.countdown.zeroMs) table.round.beforeReset ??= before;
  restartLearning(turn, index, 'the counts were reset');
}

/** No rise is a tie, unless a reset can have wiped a win before it was seen. Counts of 0 and 0 would not show a reset. */
function verdictOfNoRise(
  { countsLate }: Table,
  { baseChecked, lastCounts, endMs }: EndingRound,
  wasReset: boolean,
): Verdict {
  if (!baseChecked || !lastCounts) return unknown('its counts were not seen in time');
  const mayHideWin = wasReset
    ? countsLate || !seenUntil(lastCounts, endMs)
    : lastCounts.blue + lastCounts.red === 0 && !seenUntil(lastCounts, endMs);
  return mayHideWin ? unknown('a reset of the counts may have hidden it') : { winner: 'T', scores: lastCounts };
}
