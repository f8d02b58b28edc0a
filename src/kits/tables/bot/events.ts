import { ALERT, type Json, type Value } from '../../../api/index.ts';
import { COLOUR_OF, outcomeOf, type Winner } from './patterns.ts';
import type { Round, Scores, Turn } from './state.ts';

/** The data of a `tableN.round` event: one round, as the history files keep it. */
export type RoundReport = {
  table: number;
  round: number;
  /** When the round was first seen, on the run's clock. */
  startMs: number;
  timerStart: number;
  blue: number | null;
  red: number | null;
  winner: Winner | null;
  pattern: string | null;
  decision: 'blue' | 'red' | null;
  result: 'correct' | 'incorrect' | 'tie' | null;
  placed: boolean;
  /** The click was sent, and the bot cannot tell whether the game took it. */
  maybePlaced?: true;
  notPlacedReason: string | null;
  /** True if the three-round learning was restarted between the round before and this one's result. */
  afterRestart: boolean;
};

export function emit(turn: Turn, index: number, name: string, value: Value | null, data?: Record<string, Json>): void {
  turn.effects.push({ kind: 'event', name: `${turn.layout.tables[index].name}.${name}`, value, ...(data && { data }) });
}

/** While the whole game has stopped, that was said once, and its tables say nothing of it. */
export function alert(turn: Turn, message: string, index?: number): void {
  if (index !== undefined && turn.ms < turn.state.tablesQuietUntilMs) return;
  const value = index === undefined ? message : `Table ${index + 1}: ${message}`;
  turn.effects.push({ kind: 'event', name: ALERT, value });
}

export function reportRound(
  turn: Turn,
  index: number,
  round: Round,
  winner: Winner | null,
  scores: Scores | null,
): RoundReport {
  const { bet } = round;
  const report: RoundReport = {
    table: index + 1,
    round: round.number,
    startMs: round.startMs,
    timerStart: round.timerStart,
    blue: scores?.blue ?? null,
    red: scores?.red ?? null,
    winner,
    pattern: bet?.pattern ?? null,
    decision: bet && COLOUR_OF[bet.side],
    result: bet && winner && outcomeOf(bet.side, winner),
    placed: bet?.status === 'placed',
    ...((bet?.status === 'sent' || bet?.status === 'unseen') && { maybePlaced: true }),
    notPlacedReason: bet?.reason ?? null,
    afterRestart: turn.state.tables[index].restarted,
  };
  emit(turn, index, 'round', round.number, report);
  return report;
}
