import { z } from 'zod';
import { workspacePath } from '../../server/paths.ts';
import { inWorkspace } from '../../server/workspace.ts';
import type { Host, Panel } from '../kit.ts';
import { type BacktestReport, backtest } from './backtest/backtest.ts';
import { readSeries } from './backtest/sources.ts';
import { normalisePatterns, PatternError } from './bot/patterns.ts';
import { listSessions, readTableHistory, type TableHistory } from './history/files.ts';

const SHOWN_ROUNDS = 50;

export interface SessionKeys {
  /** With their last rounds only. The statistics cover them all. */
  tables: TableHistory[];
}

export type PatternTrial =
  { problem: string; position: number } | { patterns: string; backtest: BacktestReport | null };

function tableFilesOf(dir: string): string[] {
  return listSessions(dir).flatMap(({ tableFiles }) => tableFiles.map(inWorkspace));
}

/** Checks patterns as the bot would, and plays them against the session's rounds so far. */
async function tryPatterns(
  { session: dir, text }: { session: string; text: string },
  host: Host,
): Promise<PatternTrial> {
  try {
    const patterns = normalisePatterns(text);
    const testable = patterns !== '' && tableFilesOf(dir).length > 0;
    return { patterns, backtest: testable ? backtest(await readSeries(dir, undefined, host), patterns) : null };
  } catch (error) {
    if (error instanceof PatternError) return { problem: error.message, position: error.position };
    throw error;
  }
}

export const panel: Panel = {
  routes: {
    tryPatterns: { input: z.object({ session: workspacePath, text: z.string().max(1000) }), run: tryPatterns },
  },
  ofSession: (dir): SessionKeys => ({
    tables: tableFilesOf(dir)
      .map(readTableHistory)
      .map((table) => ({ ...table, rounds: table.rounds.slice(-SHOWN_ROUNDS) })),
  }),
};
