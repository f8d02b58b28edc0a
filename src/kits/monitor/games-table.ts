import { appendFileSync, existsSync } from 'node:fs';
import { formatCsv } from '../../files/csv.ts';
import { writingTo } from '../../files/disk-errors.ts';
import type { GameReport, StatsReport } from './bot/state.ts';

const TABLE_VERSION = 1;

/** A row for each game, with a column for each stat. The game files hold all of it and more, so a row is only added. */
export function addGameRow(
  path: string,
  statNames: string[],
  report: GameReport,
  endedAt: string,
  stats: StatsReport | null,
): void {
  const { game, outcome, startedMs, endedMs } = report;
  const header = ['game', 'outcome', 'ended_at', 'duration_ms', 'settled', ...statNames, 'version'];
  const values = statNames.map((name) => stats?.fields[name]?.value ?? null);
  const row = [
    game,
    outcome,
    endedAt,
    startedMs === null ? null : endedMs - startedMs,
    stats?.settled ?? null,
    ...values,
    TABLE_VERSION,
  ];
  writingTo(path, () => appendFileSync(path, formatCsv(existsSync(path) ? [row] : [header, row])));
}
