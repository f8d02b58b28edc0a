import { type CountdownChange, trackCountdown } from './countdown.ts';
import { alert, emit, reportRound } from './events.ts';
import { historyAfter, type Winner } from './patterns.ts';
import type { FrameTurn, HeldScores, Round, Scores, Table } from './state.ts';

/** Games redraw the timer and the scores at slightly different moments, so scores may trail a new round by this much. */
const GRACE_MS = 500;
/** How recently scores must have been seen, when a round ends, to count as its last. */
const RECENT_MS = 900;
/** Totals that stand for less than this may be a hand that is still being dealt. */
const SETTLED_MS = 500;
/** Totals that stood this long before their boxes emptied were final. */
const SHOWN_AS_FINAL_MS = 1500;

const sameScores = (a: Scores, b: Scores): boolean => a.blue === b.blue && a.red === b.red;

/** Follows one table through a frame: its timer, its scores, and any round that they end. */
export function followRounds(turn: FrameTurn, index: number): void {
  const table = turn.state.tables[index];
  const { timer, blue, red } = turn.layout.tables[index];
  const [timerValue, blueValue, redValue] = [timer, blue, red].map(
    ({ name }) => turn.readings[name].value as number | null,
  );
  const lastTimerMs = table.countdown.heldMs;
  const change = trackCountdown(table.countdown, turn.takenMs, timerValue);
  if (change) beginRound(turn, index, change, lastTimerMs);

  const before = table.scores;
  const read = blueValue === null || redValue === null ? null : { blue: blueValue, red: redValue };
  if (!read || !settleScores(table, read, turn.takenMs)) return;
  if (turn.settings.scoring === 'wins') judgeCounts(turn, index, before);
  else noteTotals(table, turn.takenMs);
}

/** True when this frame's scores are believed, because the last frame that was read had them too. */
function settleScores(table: Table, read: Scores, ms: number): boolean {
  const last = table.lastScores;
  const repeated = last !== null && sameScores(last, read);
  table.lastScores = { ...read, sinceMs: repeated ? last.sinceMs : ms, seenMs: ms };
  if (!repeated) return false;
  const sinceMs = table.scores && sameScores(table.scores, read) ? table.scores.sinceMs : last.sinceMs;
  table.scores = { ...read, sinceMs, seenMs: ms };
  return true;
}

function beginRound(
  turn: FrameTurn,
  index: number,
  { kind, first }: NonNullable<CountdownChange>,
  lastTimerMs: number,
): void {
  const table = turn.state.tables[index];
  if (table.ending) conclude(turn, index, 'ending', null, 'its scores could not be read');
  if (kind === 'rejoined') {
    if (table.round) conclude(turn, index, 'round', null, 'the timer was out of sight or out of step');
    restartLearning(turn, index, 'a round may have been missed');
    table.scores = null;
  } else if (table.round && turn.settings.scoring === 'points') {
    const totals = finalTotals(table, first.ms, lastTimerMs);
    conclude(turn, index, 'round', totals && winnerByPoints(totals), 'its final totals were not seen', totals);
  } else if (table.round) {
    table.ending = { ...table.round, endMs: first.ms };
  }
  table.totals = null;
  table.round =
    first.value === 0
      ? null
      : {
          number: ++table.roundCount,
          startMs: first.ms,
          timerStart: first.value,
          witnessed: table.countdown.value !== 0,
          baseChecked: turn.settings.scoring === 'points',
          bet: null,
        };
}

function judgeCounts(turn: FrameTurn, index: number, before: HeldScores | null): void {
  const table = turn.state.tables[index];
  const now = table.scores as HeldScores;
  if (before && !sameScores(before, now)) judgeNewCounts(turn, index, before, now);
  else if (table.ending && turn.takenMs >= table.ending.endMs + GRACE_MS) {
    conclude(
      turn,
      index,
      'ending',
      before && table.ending.baseChecked ? 'T' : null,
      'its counts were not seen in time',
    );
  }
  const { round, countdown } = table;
  // Counts that stood before zero are the round's base. Those of a round joined late get no grace, as there is no time.
  if (round && !table.ending && now.sinceMs <= countdown.zeroMs + GRACE_MS) {
    round.baseChecked ||= turn.takenMs >= Math.min(round.startMs + GRACE_MS, countdown.zeroMs);
  }
}

function judgeNewCounts(turn: FrameTurn, index: number, before: HeldScores, now: HeldScores): void {
  const table = turn.state.tables[index];
  const rises = `${now.blue - before.blue},${now.red - before.red}`;
  const winner = ({ '1,0': 'P', '0,1': 'B' } as const)[rises] ?? null;
  const wasReset = now.blue < before.blue || now.red < before.red;
  const { ending, round, countdown } = table;
  if (ending) {
    // A reset that comes with the next round does not hide a tie, if the counts were seen standing until then.
    const tied = wasReset && ending.baseChecked && before.seenMs >= ending.endMs - RECENT_MS;
    // Counts that were unread until after this round's zero could hold either round's result.
    const certain = now.sinceMs < countdown.zeroMs;
    conclude(
      turn,
      index,
      'ending',
      tied ? 'T' : certain ? winner : null,
      'its counts did not rise by one',
      tied ? before : now,
    );
  } else if (round && turn.takenMs >= countdown.zeroMs) {
    conclude(turn, index, 'round', winner, 'its counts did not rise by one');
  } else if (!wasReset) {
    restartLearning(turn, index, 'the counts changed outside a deal');
  }
  if (wasReset) restartLearning(turn, index, 'the counts were reset');
}

function noteTotals(table: Table, ms: number): void {
  const scores = table.scores as HeldScores;
  const dealing = table.round !== null && ms >= table.countdown.zeroMs;
  if (dealing && scores.seenMs - scores.sinceMs >= SETTLED_MS) table.totals = { ...scores };
}

function finalTotals({ totals, scores }: Table, nextRoundMs: number, lastTimerMs: number): HeldScores | null {
  if (!totals || !scores) return null;
  const cleared = scores.blue === 0 && scores.red === 0;
  if (!sameScores(totals, scores) && !cleared) return null;
  if (totals.seenMs >= nextRoundMs - RECENT_MS) return totals;
  const watchedToTheEnd = lastTimerMs >= nextRoundMs - RECENT_MS;
  return watchedToTheEnd && totals.seenMs - totals.sinceMs >= SHOWN_AS_FINAL_MS ? totals : null;
}

function winnerByPoints({ blue, red }: Scores): Winner {
  if (blue === red) return 'T';
  return red > blue ? 'B' : 'P';
}

/** Ends a round. `whyUnknown` is for the alert, if there is no winner. */
function conclude(
  turn: FrameTurn,
  index: number,
  slot: 'round' | 'ending',
  winner: Winner | null,
  whyUnknown: string,
  scores: Scores | null = turn.state.tables[index].scores,
): void {
  const { state } = turn;
  const table = state.tables[index];
  const round = table[slot] as Round;
  table[slot] = null;
  const provenByCounts = turn.settings.scoring === 'wins' && (winner === 'B' || winner === 'P');
  if (!round.witnessed && !provenByCounts) return;

  if (winner) emit(turn, index, 'result', winner);
  const { result } = reportRound(turn, index, round, winner, scores);
  if (round.bet?.status === 'placed' || round.bet?.status === 'watched') {
    if (result === 'incorrect') state.losingStreak++;
    if (result === 'correct') state.losingStreak = 0;
  }
  if (winner) {
    table.history = historyAfter(table.history, winner);
  } else {
    alert(turn, `round ${round.number} has no known result, as ${whyUnknown}`, index);
    restartLearning(turn, index, 'a result is unknown');
  }
}

export function restartLearning(turn: FrameTurn, index: number, reason: string): void {
  const table = turn.state.tables[index];
  if (table.history !== '') emit(turn, index, 'learning', reason);
  table.history = historyAfter(table.history, null);
}
