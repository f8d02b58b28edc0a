import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../core/errors.ts';
import { formatCsv } from '../../../files/csv.ts';
import { readJson } from '../../../files/json.ts';
import { refuseNewerVersion } from '../../../files/version.ts';
import { SESSION_CONFIG_FILE, SESSION_VERSION } from '../../../live/session/session-config.ts';
import { listSessions, readTableHistory, statisticsOf, type TableHistory } from './files.ts';

const COLUMNS = [
  'round_number',
  'timestamp',
  'timer_start',
  'blue_score',
  'red_score',
  'winner',
  'pattern_matched',
  'decision_made',
  'result',
  'placed',
  'not_placed_reason',
  'maybe_placed',
] as const;

const configSchema = z.object({ mode: z.string().optional(), stop_reason: z.string().optional() });

export interface Session {
  name: string;
  mode: string | null;
  /** Null if the run is still going, or was killed. */
  stopReason: string | null;
  statistics: TableHistory['statistics'];
  tables: TableHistory[];
}

export function readSessions(dataDir: string): Session[] {
  const folders = listSessions(dataDir);
  if (folders.length === 0) {
    throw new InputError(
      dataDir,
      'it holds no round history',
      'Run `bot live` first, or name the folder that its --data gave.',
    );
  }
  return folders.map(({ dir, tableFiles }) => {
    const configPath = join(dir, SESSION_CONFIG_FILE);
    const stored = existsSync(configPath) ? readJson(configPath) : undefined;
    refuseNewerVersion(configPath, stored, 'history', SESSION_VERSION);
    const config = configSchema.safeParse(stored).data;
    const tables = tableFiles.map(readTableHistory);
    const statistics = statisticsOf(tables.flatMap(({ rounds }) => rounds));
    return {
      name: basename(resolve(dir)),
      mode: config?.mode ?? null,
      stopReason: config?.stop_reason ?? null,
      statistics,
      tables,
    };
  });
}

export function roundsAsCsv(sessions: Session[]): string {
  const rows = sessions.flatMap(({ name, tables }) =>
    tables.flatMap(({ table_id, rounds }) =>
      rounds.map((round) => [name, table_id, ...COLUMNS.map((column) => round[column] ?? null)]),
    ),
  );
  return formatCsv([['session', 'table', ...COLUMNS], ...rows]);
}
