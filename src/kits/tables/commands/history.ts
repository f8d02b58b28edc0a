import type { KitHistory } from '../../../cli/commands/history.ts';
import { formatTable } from '../../../cli/output.ts';
import { listSessions } from '../history/files.ts';
import { readSessions, roundsAsCsv, type Session } from '../history/sessions.ts';

function listing(sessions: Session[]): string {
  const counts = [
    'total_rounds',
    'total_decisions',
    'placed_bets',
    'maybe_placed_bets',
    'not_placed_bets',
    'correct_decisions',
    'incorrect_decisions',
  ];
  const rows = sessions.map(({ name, mode, statistics, stopReason }) => [
    name,
    mode ?? '',
    ...counts.map((count) => String(statistics[count])),
    stopReason ?? 'still running, or killed',
  ]);
  const header = [
    'Session',
    'Mode',
    'Rounds',
    'Decisions',
    'Placed',
    'Perhaps placed',
    'Not placed',
    'Correct',
    'Incorrect',
    'Stopped because',
  ];
  return formatTable([header, ...rows], [2, 3, 4, 5, 6, 7, 8]).join('\n');
}

/** The tables bot's part of `bot history`. */
export function roundHistory(dir: string): KitHistory | null {
  if (listSessions(dir).length === 0) return null;
  const sessions = readSessions(dir);
  return {
    summaries: sessions.map(({ tables: _, ...summary }) => summary),
    table: listing(sessions),
    csv: () => roundsAsCsv(sessions),
  };
}
