import { emit } from './events.ts';
import { COLOUR_OF, matchPattern } from './patterns.ts';
import type { Bet, Table, Turn } from './state.ts';

export const NO_BUTTONS = 'the profile has no buttons';

/** Keeps a round's bet in line with the history and patterns, for as long as no confirm has been sent. */
export function decide(turn: Turn, index: number): void {
  const table = turn.state.tables[index];
  const { round } = table;
  if (!round || (round.bet && round.bet.status !== 'due')) return;
  if (turn.state.run !== 'running' || table.paused || table.ending || !round.baseChecked) return;
  if (turn.ms >= table.countdown.zeroMs) return;

  const rule = matchPattern(table.patterns, table.history);
  if (rule?.pattern === round.bet?.pattern) return;
  const reason = turn.layout.tables[index].buttons ? 'there was no time' : NO_BUTTONS;
  round.bet = rule && { ...rule, status: 'due', reason, attempts: 0, wasBlocked: false };
  if (rule) emit(turn, index, 'decision', COLOUR_OF[rule.side], { pattern: rule.pattern, round: round.number });
}

export function dueBet(table: Table): Bet | null {
  return table.round?.bet?.status === 'due' ? table.round.bet : null;
}

/** Gives a bet its last status. */
export function settleBet(turn: Turn, index: number, bet: Bet, status: Bet['status'], reason: string | null): void {
  bet.status = status;
  bet.reason = reason;
  emit(turn, index, 'bet', status, { side: COLOUR_OF[bet.side], reason });
}
