import type { Buttons } from './layout.ts';
import type { Table, Turn } from './state.ts';

/** One table's part in a turn. `seenMs` is when the newest frame was taken. */
export interface Seat {
  turn: Turn;
  index: number;
  table: Table;
  buttons: Buttons;
  seenMs: number;
}

export function mayClick({ turn, table }: Seat): boolean {
  return !turn.state.click && turn.ms >= table.restUntilMs;
}

/** The last moment at which a choose or confirm may land. */
export function deadlineMs({ turn, table }: Seat): number {
  return table.countdown.closesMs - turn.settings.timing.safetyMarginMs;
}

/** Until then the game surely takes clicks. */
export function beforeZeroMs(seat: Seat): number {
  return deadlineMs(seat) + seat.table.countdown.closedAt * 1000;
}

/** True once two frames have been taken since the page should have answered the last click. */
export function hasWaitedOut({ turn, table }: Seat, { clickedMs }: { clickedMs: number }): boolean {
  return table.button.earlierMs - clickedMs > turn.settings.timing.buttonWaitMs;
}
