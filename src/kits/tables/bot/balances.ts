// The scoreboard, or each table's own, held against the target and the floor.
import { alert, emit } from './events.ts';
import { hasScoreLimit, type TablesSettings } from './settings.ts';
import type { FrameTurn, Scoreboard, Situation, TablesState } from './state.ts';

const FRAMES_TO_CONFIRM_LIMIT = 3;
/** Betting goes on only after this many readings clear of the limits, so that one misread cannot let a bet by. */
const FRAMES_TO_CLEAR_LIMIT = 2;
const UNREAD_SCOREBOARD_MS = 2000;

function limitReached({ targetScore, floorScore }: TablesSettings, score: number): string | null {
  if (targetScore !== undefined && score >= targetScore)
    return `the score, ${score}, reached the target of ${targetScore}`;
  if (floorScore !== undefined && score <= floorScore) return `the score, ${score}, fell to the floor of ${floorScore}`;
  return null;
}

function isLongUnread({ seenMs }: Scoreboard, { frameMs }: TablesState): boolean {
  return seenMs === null || (frameMs ?? 0) - seenMs > UNREAD_SCOREBOARD_MS;
}

/** The one that a table's bets are paid from, if a limit rests on it. With no table, the one that they all share. */
function limitedBoard({ settings, layout, state }: Situation, index?: number): Scoreboard | null {
  if (!hasScoreLimit(settings)) return null;
  return layout.scoreboard ? state.scoreboard : index === undefined ? null : state.tables[index].scoreboard;
}

export function scoreHold(situation: Situation, index?: number): string | null {
  const board = limitedBoard(situation, index);
  if (!board) return null;
  if (isLongUnread(board, situation.state)) return 'the scoreboard cannot be read';
  return board.framesClear < FRAMES_TO_CLEAR_LIMIT ? 'the score may be at a limit' : null;
}

/** A score that has just become unreadable may have become so by changing to a limit. */
export function isScoreInSight(situation: Situation, index: number): boolean {
  return !limitedBoard(situation, index)?.unread;
}

/** Takes a frame's reading, and returns the limit that it confirms, if any. */
function readBoard(turn: FrameTurn, board: Scoreboard, field: string): string | null {
  const { value, source } = turn.readings[field];
  board.unread = value === null || source === 'ocr' ? board.unread + 1 : 0;
  if (value === null) return null;
  const reached = limitReached(turn.settings, value as number);
  const framesAtLimit = reached ? board.framesAtLimit + 1 : 0;
  const framesClear = reached ? 0 : isLongUnread(board, turn.state) ? 1 : board.framesClear + 1;
  Object.assign(board, { value, seenMs: turn.takenMs, framesAtLimit, framesClear, reported: false });
  return framesAtLimit >= FRAMES_TO_CONFIRM_LIMIT ? reached : null;
}

function isNewlyUnread({ state, settings, ms }: FrameTurn, board: Scoreboard): boolean {
  if (board.reported || !hasScoreLimit(settings) || ms - (state.startMs ?? 0) <= UNREAD_SCOREBOARD_MS) return false;
  board.reported = isLongUnread(board, state);
  return board.reported;
}

function alertUnread(turn: FrameTurn, where: string): void {
  const cure = 'If it shows, teach the digits again from footage that has this score';
  alert(turn, `Betting is paused${where}, as a score limit is set and the scoreboard cannot be read. ${cure}`);
}

function watchOwnBoards(turn: FrameTurn): string | null {
  const { state, layout } = turn;
  const unread: number[] = [];
  for (const [index, table] of state.tables.entries()) {
    const field = layout.tables[index].scoreboard;
    if (!field || !table.scoreboard) continue;
    const reached = readBoard(turn, table.scoreboard, field.name);
    if (isNewlyUnread(turn, table.scoreboard)) unread.push(index + 1);
    if (!reached || table.paused === 'limit') continue;
    table.paused = 'limit';
    emit(turn, index, 'paused', reached);
  }
  if (unread.length > 0) alertUnread(turn, ` at table ${unread.join(', ')}`);
  return state.tables.every(({ paused }) => paused === 'limit') ? "every table's score reached a limit" : null;
}

/** Returns why the run must stop, if it must. A table with a score of its own stops alone. */
export function watchScoreboards(turn: FrameTurn): string | null {
  const { state, layout } = turn;
  if (!layout.scoreboard) return watchOwnBoards(turn);
  const reached = readBoard(turn, state.scoreboard, layout.scoreboard.name);
  if (isNewlyUnread(turn, state.scoreboard)) alertUnread(turn, '');
  return reached;
}
