import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readJson } from '../../../files/json.ts';
import { checkShape } from '../../../files/schema.ts';
import { refuseNewerVersion } from '../../../files/version.ts';

export const HISTORY_VERSION = 1;
const TABLE_FILE = /^table_(\d+)\.json$/;

const roundSchema = z.object({
  round_number: z.int(),
  timestamp: z.string(),
  timer_start: z.number().nullable().default(null),
  blue_score: z.number().nullable().default(null),
  red_score: z.number().nullable().default(null),
  winner: z.enum(['B', 'P', 'T']).nullable(),
  pattern_matched: z.string().nullable().default(null),
  decision_made: z.enum(['blue', 'red']).nullable().default(null),
  result: z.enum(['correct', 'incorrect', 'tie']).nullable().default(null),
  /** True only if the game was seen to take the bet. */
  placed: z.boolean().default(false),
  /** The click was sent, and the game may have taken it. */
  maybe_placed: z.boolean().optional(),
  not_placed_reason: z.string().nullable().default(null),
  /** The three-round learning began again before this round. */
  after_restart: z.boolean().default(false),
});

const tableSchema = z.object({
  version: z.literal(HISTORY_VERSION).default(HISTORY_VERSION),
  table_id: z.int(),
  session_start: z.string(),
  patterns: z.string(),
  rounds: z.array(roundSchema),
  statistics: z.record(z.string(), z.number()),
});

export type HistoryRound = z.output<typeof roundSchema>;
export type TableHistory = z.output<typeof tableSchema>;

export function tableFileName(table: number): string {
  return `table_${table}.json`;
}

export function readTableHistory(path: string): TableHistory {
  const content = readJson(path);
  refuseNewerVersion(path, content, 'history', HISTORY_VERSION);
  return checkShape(path, tableSchema, content);
}

export interface SessionFolder {
  dir: string;
  /** In the order of the tables. */
  tableFiles: string[];
}

function tableFilesIn(dir: string): string[] {
  const names = readdirSync(dir).filter((name) => TABLE_FILE.test(name));
  return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(dir, name));
}

/** The sessions that have round history, oldest first. `dataDir` may also be one session's own folder. */
export function listSessions(dataDir: string): SessionFolder[] {
  if (!existsSync(dataDir)) return [];
  const children = readdirSync(dataDir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [dataDir, ...children.map(({ name }) => join(dataDir, name)).sort()]
    .map((dir) => ({ dir, tableFiles: tableFilesIn(dir) }))
    .filter(({ tableFiles }) => tableFiles.length > 0);
}

export function statisticsOf(rounds: HistoryRound[]): TableHistory['statistics'] {
  const count = (test: (round: HistoryRound) => boolean): number => rounds.filter(test).length;
  return {
    total_rounds: rounds.length,
    total_decisions: count((round) => round.decision_made !== null),
    correct_decisions: count((round) => round.result === 'correct'),
    incorrect_decisions: count((round) => round.result === 'incorrect'),
    tied_decisions: count((round) => round.result === 'tie'),
    placed_bets: count((round) => round.placed),
    maybe_placed_bets: count((round) => round.maybe_placed === true),
    won_bets: count((round) => round.placed && round.result === 'correct'),
    lost_bets: count((round) => round.placed && round.result === 'incorrect'),
  };
}
