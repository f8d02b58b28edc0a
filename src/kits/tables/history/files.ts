import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { readJson } from '../../../files/json.ts';
import { checkShape } from '../../../files/schema.ts';
import { readText } from '../../../files/text.ts';
import { refuseNewerVersion } from '../../../files/version.ts';

import { WATCH_ONLY } from '../bot/clicks.ts';
import { NO_BUTTONS } from '../bot/decisions.ts';

export const HISTORY_VERSION = 1;
export const RECENT_ROUNDS_FILE = 'recent-rounds.jsonl';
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

const recentSchema = z.object({ version: z.literal(HISTORY_VERSION), table: z.int(), round: roundSchema });

export type RecentRound = z.output<typeof recentSchema>;
export type HistoryRound = z.output<typeof roundSchema>;
export type TableHistory = z.output<typeof tableSchema>;

export function tableFileName(table: number): string {
  return `table_${table}.json`;
}

/** A line that a crash tore was never reported as saved, and is left out. */
function recentRounds(sessionDir: string): RecentRound[] {
  const path = join(sessionDir, RECENT_ROUNDS_FILE);
  const lines = existsSync(path) ? readText(path).split('\n').slice(0, -1) : [];
  return lines.flatMap((line) => {
    const content = parse(line);
    refuseNewerVersion(path, content, 'history', HISTORY_VERSION);
    return recentSchema.safeParse(content).data ?? [];
  });
}

/** A round that was saved unfinished is replaced. */
export function enterRound(history: TableHistory, round: HistoryRound): void {
  history.rounds = [...history.rounds.filter(({ round_number }) => round_number !== round.round_number), round];
  history.statistics = statisticsOf(history.rounds);
}

/** With any rounds that a run which is still going, or was killed, has not yet moved into the file. */
export function readTableHistory(path: string): TableHistory {
  const content = readJson(path);
  refuseNewerVersion(path, content, 'history', HISTORY_VERSION);
  const history = checkShape(path, tableSchema, content);
  for (const { table, round } of recentRounds(dirname(path)))
    if (table === history.table_id) enterRound(history, round);
  return history;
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

/** What became of a round's decision. */
export type BetOutcome = 'placed' | 'perhaps placed' | 'not placed' | 'only watched';

export function fateOf({
  decision_made,
  placed,
  maybe_placed,
  not_placed_reason: reason,
}: HistoryRound): BetOutcome | null {
  if (!decision_made) return null;
  if (placed || maybe_placed) return placed ? 'placed' : 'perhaps placed';
  return reason === WATCH_ONLY || reason === NO_BUTTONS ? 'only watched' : 'not placed';
}

/** A bet that the game was not seen to take neither won nor lost, so it is counted apart. */
export function statisticsOf(rounds: HistoryRound[]): TableHistory['statistics'] {
  const count = (test: (round: HistoryRound) => boolean): number => rounds.filter(test).length;
  const ended = (result: HistoryRound['result']): number =>
    count((round) => round.result === result && (round.placed || fateOf(round) === 'only watched'));
  return {
    total_rounds: rounds.length,
    total_decisions: count((round) => round.decision_made !== null),
    correct_decisions: ended('correct'),
    incorrect_decisions: ended('incorrect'),
    tied_decisions: ended('tie'),
    placed_bets: count((round) => round.placed),
    maybe_placed_bets: count((round) => round.maybe_placed === true),
    not_placed_bets: count((round) => fateOf(round) === 'not placed'),
    won_bets: count((round) => round.placed && round.result === 'correct'),
    lost_bets: count((round) => round.placed && round.result === 'incorrect'),
  };
}
