import { alert, emit } from './events.ts';
import { restartLearning } from './results.ts';
import type { FrameTurn } from './state.ts';

const DEADLINES_TO_PAUSE = 3;
/** Time with no frames at all is the capture's fault, and is not held against a table. */
const LONGEST_COUNTED_GAP_MS = 1000;

/** Pauses a table whose timer has missed three deadlines in a row, and lets it go on when the timer moves again. */
export function checkProgress(turn: FrameTurn, index: number, sinceLastFrameMs: number): void {
  const table = turn.state.tables[index];
  const { progress, countdown } = table;
  if (countdown.value !== null && countdown.sinceMs !== progress.changeMs) {
    Object.assign(progress, { changeMs: countdown.sinceMs, waitedMs: 0 });
    if (table.paused !== 'stuck') return;
    table.paused = null;
    emit(turn, index, 'resumed', 'the timer moves again');
    return;
  }
  progress.waitedMs += Math.min(sinceLastFrameMs, LONGEST_COUNTED_GAP_MS);
  const { countingDeadlineSeconds, dealingDeadlineSeconds } = turn.settings.timing;
  // A game that hides its timer to deal leaves a 1 as the last value seen.
  const deadlineMs = 1000 * ((countdown.value ?? 0) > 1 ? countingDeadlineSeconds : dealingDeadlineSeconds);
  if (table.paused || progress.waitedMs < DEADLINES_TO_PAUSE * deadlineMs) return;
  table.paused = 'stuck';
  emit(turn, index, 'paused', 'stuck');
  alert(turn, `paused, as its timer has not moved for ${Math.round(progress.waitedMs / 1000)} s`, index);
  restartLearning(turn, index, 'the table was stuck');
}
