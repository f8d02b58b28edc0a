import { existsSync, readdirSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { readJson } from '../../files/json.ts';
import { readText } from '../../files/text.ts';
import { type BacktestReport, backtest } from '../../kits/tables/backtest/backtest.ts';
import { readSeries } from '../../kits/tables/backtest/sources.ts';
import { normalisePatterns, PatternError } from '../../kits/tables/bot/patterns.ts';
import {
  listSessions,
  readTableHistory,
  SESSION_CONFIG_FILE,
  type TableHistory,
} from '../../kits/tables/history/files.ts';
import { isRecording } from '../../recording/manifest.ts';
import { DATA_FOLDER, inWorkspace } from '../workspace.ts';

const SHOWN_ROUNDS = 50;
const SHOWN_GAMES = 50;

const configSchema = z.object({
  session_start: z.string(),
  session_end: z.string().optional(),
  mode: z.string(),
  profile: z.string().nullable(),
  stop_reason: z.string().optional(),
  settings: z.object({ bot: z.string() }),
});

const gameSchema = z.object({
  game: z.number(),
  outcome: z.string(),
  reason: z.string(),
  duration_ms: z.number().nullable(),
  stats: z
    .object({ settled: z.boolean(), fields: z.record(z.string(), z.object({ value: z.number().nullable() })) })
    .nullable(),
});
const metricsSchema = z.object({ metrics: z.record(z.string(), z.number()) });

export type Game = z.output<typeof gameSchema>;

export interface SessionSummary {
  path: string;
  name: string;
  /** Null if the file cannot be read. */
  config: z.output<typeof configSchema> | null;
}

export interface Session extends SessionSummary {
  /** With their last rounds only. The statistics cover them all. */
  tables: TableHistory[];
  incidents: { recording: string; ms: number; text: string }[];
  flights: string[];
  /** The monitor's last games, newest first. */
  games: Game[];
  metrics: Record<string, number>;
}

export type PatternTrial =
  { problem: string; position: number } | { patterns: string; backtest: BacktestReport | null };

function foldersIn(dir: string): string[] {
  if (!existsSync(dir)) return [];
  const entries = readdirSync(inWorkspace(dir), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return entries.map(({ name }) => posix.join(dir, name)).sort();
}

/** One file that is missing or damaged should not hide the rest of a session. */
function readIfSound<Content>(schema: z.ZodType<Content>, ...path: string[]): Content | null {
  try {
    return schema.parse(readJson(inWorkspace(posix.join(...path))));
  } catch {
    return null;
  }
}

function summaryOf(path: string): SessionSummary {
  return { path, name: basename(path), config: readIfSound(configSchema, path, SESSION_CONFIG_FILE) };
}

function gamesIn(folder: string): Game[] {
  const names = existsSync(folder) ? readdirSync(inWorkspace(folder)).filter((name) => name.endsWith('.json')) : [];
  return names
    .sort((a, b) => b.length - a.length || b.localeCompare(a, 'en'))
    .slice(0, SHOWN_GAMES)
    .flatMap((name) => readIfSound(gameSchema, folder, name) ?? []);
}

const isSession = (dir: string): boolean => existsSync(posix.join(dir, SESSION_CONFIG_FILE));

/** Newest first. */
export function sessions(_: object): SessionSummary[] {
  return foldersIn(DATA_FOLDER).filter(isSession).reverse().map(summaryOf);
}

function troublesOf(recording: string): Session['incidents'] {
  const path = posix.join(recording, 'what-happened.txt');
  const lines = existsSync(path) ? readText(inWorkspace(path)).matchAll(/^(-?\d+) ms +(.*)$/gm) : [];
  return [...lines].map(([, ms, text]) => ({ recording, ms: Math.max(0, Number(ms)), text }));
}

function tableFilesOf(dir: string): string[] {
  return listSessions(dir).flatMap(({ tableFiles }) => tableFiles.map(inWorkspace));
}

export function session({ session: dir }: { session: string }): Session {
  if (!isSession(dir)) throw new InputError(dir, 'this is not a session', 'Choose one that `bot live` made.');
  return {
    ...summaryOf(dir),
    tables: tableFilesOf(dir)
      .map(readTableHistory)
      .map((table) => ({ ...table, rounds: table.rounds.slice(-SHOWN_ROUNDS) })),
    incidents: foldersIn(posix.join(dir, 'incidents')).flatMap(troublesOf),
    flights: foldersIn(posix.join(dir, 'flight')).filter(isRecording),
    games: gamesIn(posix.join(dir, 'games')),
    metrics: readIfSound(metricsSchema, dir, 'metrics.json')?.metrics ?? {},
  };
}

/** Checks patterns as the bot would, and plays them against the session's rounds so far. */
export async function tryPatterns({ session: dir, text }: { session: string; text: string }): Promise<PatternTrial> {
  try {
    const patterns = normalisePatterns(text);
    const testable = patterns !== '' && tableFilesOf(dir).length > 0;
    return { patterns, backtest: testable ? backtest(await readSeries(dir, undefined), patterns) : null };
  } catch (error) {
    if (error instanceof PatternError) return { problem: error.message, position: error.position };
    throw error;
  }
}
