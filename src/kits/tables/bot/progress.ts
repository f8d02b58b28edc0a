import { alert, emit } from './events.ts';
import { restartLearning } from './results.ts';
import type { FrameTurn, Table } from './state.ts';

const DEADLINES_TO_PAUSE = 3;
/** Time with no frames at all is the capture's fault, and is not held against a table. */
const LONGEST_COUNTED_GAP_MS = 1000;
/** Timers that stop together last moved up to a second apart, and are read a little later. */
const TOGETHER_MS = 1500;
/** When a game goes on, its tables find out over this long which rounds they have lost. */
const RESUMING_MS = 3000;

// A game that hides its timer to deal leaves a 1 as the last value seen.
const isCounting = ({ countdown }: Table): boolean => (countdown.value ?? 0) > 1;

function isOverdue({ settings: { timing } }: FrameTurn, table: Table): boolean {
  const seconds = isCounting(table) ? timing.countingDeadlineSeconds : timing.dealingDeadlineSeconds;
  return table.progress.waitedMs >= DEADLINES_TO_PAUSE * 1000 * seconds;
}

/** True if the timer has moved. */
function noteProgress(turn: FrameTurn, index: number, sinceLastFrameMs: number): boolean {
  const table = turn.state.tables[index];
  const { progress, countdown } = table;
  if (countdown.value === null || countdown.sinceMs === progress.changeMs) {
    progress.waitedMs += Math.min(sinceLastFrameMs, LONGEST_COUNTED_GAP_MS);
    return false;
  }
  Object.assign(progress, { changeMs: countdown.sinceMs, waitedMs: 0, isReported: false });
  if (table.paused === 'stuck') {
    table.paused = null;
    emit(turn, index, 'resumed', 'the timer moves again');
  }
  return true;
}

/** For how long no timer has moved, if that is too long to be chance. One stuck table beside a long deal is not enough. */
function stoppedForMs(turn: FrameTurn): number | null {
  const { tables } = turn.state;
  const overdue = tables.filter((table) => isOverdue(turn, table));
  if (tables.length < 2 || overdue.length === 0) return null;
  const quietMs = Math.min(...tables.map(({ progress }) => progress.waitedMs));
  const stuckMs = Math.min(...overdue.map(({ progress }) => progress.waitedMs));
  const mayBeOneStuck =
    tables.filter(isCounting).length <= 1 && overdue.every(isCounting) && overdue.length < tables.length;
  return !mayBeOneStuck && quietMs >= stuckMs - TOGETHER_MS ? quietMs : null;
}

function sayStopped(turn: FrameTurn, quietMs: number): void {
  const { state } = turn;
  const isFound = state.tables.some(({ countdown }) => countdown.value !== null);
  const what = isFound ? "The game has stopped: no table's timer has moved" : "No table's timer has been read";
  alert(turn, `${what} for ${Math.round(quietMs / 1000)} s`);
  Object.assign(state, { isGameStopped: true, tablesQuietUntilMs: turn.ms + RESUMING_MS });
}

/** For when a table loses its round, which tables that went blank in a deal do long before any is overdue. */
export function stopIfAllAreGone(turn: FrameTurn): void {
  const { tables, isGameStopped } = turn.state;
  if (!isGameStopped && tables.length > 1 && tables.every(({ inSight }) => !inSight))
    sayStopped(turn, Math.min(...tables.map(({ progress }) => progress.waitedMs)));
}

function watchGame(turn: FrameTurn, hasMoved: boolean): void {
  const { state } = turn;
  const quietMs = state.isGameStopped ? null : stoppedForMs(turn);
  if (quietMs !== null) sayStopped(turn, quietMs);
  else if (state.isGameStopped && hasMoved) {
    state.isGameStopped = false;
    turn.effects.push({ kind: 'event', name: 'resumed', value: 'the game moves again' });
    for (const { progress } of state.tables) progress.waitedMs = 0;
  }
  if (state.isGameStopped) state.tablesQuietUntilMs = turn.ms + RESUMING_MS;
}

/** Pauses a table whose timer has missed three deadlines in a row, and lets it go on when the timer moves again. */
export function checkProgress(turn: FrameTurn, sinceLastFrameMs: number): void {
  const { state } = turn;
  watchGame(turn, state.tables.map((_, index) => noteProgress(turn, index, sinceLastFrameMs)).includes(true));
  for (const [index, table] of state.tables.entries()) {
    if ((table.paused ?? 'stuck') !== 'stuck' || table.progress.isReported || !isOverdue(turn, table)) continue;
    const isNew = table.paused === null;
    table.paused = 'stuck';
    table.progress.isReported = !state.isGameStopped;
    if (isNew) emit(turn, index, 'paused', 'stuck');
    alert(turn, `paused, as its timer has not moved for ${Math.round(table.progress.waitedMs / 1000)} s`, index);
    if (isNew) restartLearning(turn, index, 'the table was stuck');
  }
}
