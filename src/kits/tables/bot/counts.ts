// Results for `"scoring": "wins"`, where each box counts its side's wins.
import type { Countdown } from './countdown.ts';
import type { Side } from './patterns.ts';
import { conclude, GRACE_MS, restartLearning, seenUntil, unknown, type Verdict } from './results.ts';
import { isScoringUnknown } from './scoring.ts';
import {
  type EndingRound,
  type FrameTurn,
  type HeldScores,
  type Round,
  type Scores,
  sameScores,
  type Table,
} from './state.ts';

const RESET = 'the counts were reset';
const SAY_SCORING = 'the boxes may count wins or show hand totals. Say which in "scoring": "wins" or "points"';

function verdictOfRise(before: Scores, now: Scores): Verdict {
  const [blue, red] = [now.blue - before.blue, now.red - before.red];
  if (blue === 1 && red === 0) return { winner: 'P', scores: now };
  if (blue === 0 && red === 1) return { winner: 'B', scores: now };
  return unknown('its counts did not rise by one');
}

/** A round without a result is not yet a tie when the timer starts again, as its count may be about to rise. */
export function endRoundByCounts(turn: FrameTurn, index: number, endMs: number): void {
  const table = turn.state.tables[index];
  conclude(turn, index, 'ending', unknown(isScoringUnknown(turn) ? SAY_SCORING : 'its counts could not be read'));
  const { firstWin } = table.round ?? {};
  if (firstWin) conclude(turn, index, 'round', { winner: firstWin, scores: table.scores });
  table.ending = table.round && { ...table.round, endMs };
}

/** Takes counts that have just been believed, changed or not. */
export function followCounts(turn: FrameTurn, index: number, before: HeldScores | null): void {
  const table = turn.state.tables[index];
  const now = table.scores as HeldScores;
  if (before && !sameScores(before, now)) {
    if (now.blue < before.blue || now.red < before.red) takeReset(turn, index);
    else takeRise(turn, index, verdictOfRise(before, now), before.blue + before.red === 0);
  }
  if (table.ending && turn.takenMs >= table.ending.endMs + GRACE_MS) {
    const { wasReset } = table.ending;
    const verdict = verdictOfNoRise(table, table.ending, now);
    const mayBeTotals = isScoringUnknown(turn) && (wasReset || !verdict.winner);
    conclude(turn, index, 'ending', mayBeTotals ? unknown(SAY_SCORING) : verdict);
    if (wasReset) restartLearning(turn, index, RESET);
  }
  if (table.round && !table.ending) noteCounts(table.round, table.countdown, now);
}

function noteCounts(round: Round, { zeroMs, agreed, last }: Countdown, now: HeldScores): void {
  // A round joined in its last moment gets no grace, as its result may come at once.
  round.baseChecked ||= now.sinceMs <= zeroMs + GRACE_MS && now.seenMs >= Math.min(round.startMs + GRACE_MS, zeroMs);
  if (agreed && (last?.value ?? 0) <= 1 && !round.wasReset) round.lastCounts = { ...now };
}

function takeRise(turn: FrameTurn, index: number, verdict: Verdict, isFirst: boolean): void {
  const table = turn.state.tables[index];
  const { round, ending } = table;
  const dealing = turn.takenMs >= table.countdown.zeroMs;
  if ((ending ?? round)?.wasReset) restartLearning(turn, index, RESET);
  if (ending) {
    table.countsLate ||= wereWatchedToEnd(ending);
    conclude(turn, index, 'ending', dealing ? unknown('its counts were unread until the next deal') : verdict);
  } else if (round && dealing) {
    // From 0 and 0, a hand's first card looks the same, and the next would show it.
    if (isFirst && isScoringUnknown(turn) && verdict.winner) round.firstWin = verdict.winner as Side;
    else conclude(turn, index, 'round', round.firstWin ? unknown(SAY_SCORING) : verdict);
  } else {
    restartLearning(turn, index, 'the counts changed outside a deal');
  }
}

/** A round that still awaits its result is dealt with first, as it belongs before the reset if it was a tie. */
function takeReset(turn: FrameTurn, index: number): void {
  const { round, ending, countdown } = turn.state.tables[index];
  const awaiting = ending ?? (turn.takenMs >= countdown.zeroMs ? round : null);
  if (awaiting) awaiting.wasReset = true;
  else restartLearning(turn, index, RESET);
}

function wereWatchedToEnd({ lastCounts, endMs }: EndingRound): boolean {
  return lastCounts !== null && seenUntil(lastCounts, endMs);
}

/** No rise is a tie, unless a reset can have wiped a win before it was seen. */
function verdictOfNoRise({ countsLate }: Table, ending: EndingRound, now: Scores): Verdict {
  if (!ending.baseChecked) return unknown('its counts were not seen in time');
  // Counts of 0 and 0 would not show a reset.
  const mayHaveReset = ending.wasReset || now.blue + now.red === 0;
  if (!mayHaveReset) return { winner: 'T', scores: now };
  const certain = wereWatchedToEnd(ending) && !(ending.wasReset && countsLate);
  return certain
    ? { winner: 'T', scores: ending.lastCounts ?? now }
    : unknown('a reset of the counts may have hidden it');
}
