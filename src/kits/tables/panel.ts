import { z } from 'zod';
import { groupBy } from '../../core/lists.ts';
import type { Panel } from '../../server/panels.ts';
import { workspacePath } from '../../server/paths.ts';
import { inWorkspace, unlessDamaged } from '../../server/workspace.ts';
import { type BacktestReport, backtest } from './backtest/backtest.ts';
import { seriesOfHistory } from './backtest/sources.ts';
import { normalisePatterns, PatternError } from './bot/patterns.ts';
import type { BetOutcome, HistoryRound } from './history/files.ts';
import { fateOf, listSessions, readTableHistory, statisticsOf, type TableHistory } from './history/files.ts';

const SHOWN_ROUNDS = 50;

export type { BetOutcome };

export interface ShownTable extends TableHistory {
  rounds: (HistoryRound & { fate: BetOutcome | null })[];
  fates: Partial<Record<BetOutcome, number>>;
}

export interface SessionKeys {
  /** With their last rounds only. The statistics and the fates cover them all. */
  tables: ShownTable[];
}

export type PatternTrial =
  { problem: string; position: number } | { patterns: string; backtest: BacktestReport | null };

function tableFilesOf(dir: string): string[] {
  return listSessions(dir).flatMap(({ tableFiles }) => tableFiles.map(inWorkspace));
}

function shown(table: TableHistory, whole: boolean): ShownTable {
  const rounds = table.rounds.map((round) => ({ ...round, fate: fateOf(round) }));
  const fates = [...groupBy(rounds, ({ fate }) => fate ?? '')].flatMap(([fate, { length }]) =>
    fate ? [[fate, length]] : [],
  );
  const statistics = { ...table.statistics, ...statisticsOf(rounds) };
  return {
    ...table,
    statistics,
    fates: Object.fromEntries(fates),
    rounds: whole ? rounds : rounds.slice(-SHOWN_ROUNDS),
  };
}

/** Checks patterns as the bot would, and plays them against the session's rounds so far. */
function tryPatterns({ session: dir, text }: { session: string; text: string }): PatternTrial {
  try {
    const patterns = normalisePatterns(text);
    const sound = tableFilesOf(dir).filter((path) => unlessDamaged(() => readTableHistory(path)));
    return {
      patterns,
      backtest: patterns !== '' && sound.length > 0 ? backtest([seriesOfHistory(sound)], patterns) : null,
    };
  } catch (error) {
    if (error instanceof PatternError) return { problem: error.message, position: error.position };
    throw error;
  }
}

export const panel: Panel = {
  routes: {
    tryPatterns: { input: z.object({ session: workspacePath, text: z.string().max(1000) }), run: tryPatterns },
  },
  ofSession: (dir, { whole, tell }): SessionKeys => ({
    tables: tableFilesOf(dir).flatMap((path) => unlessDamaged(() => shown(readTableHistory(path), whole), tell) ?? []),
  }),
};
