import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LowSync, type SyncAdapter } from 'lowdb';
import { writeJsonDurably } from '../../../files/durable.ts';
import {
  HISTORY_VERSION,
  type HistoryRound,
  readTableHistory,
  statisticsOf,
  type TableHistory,
  tableFileName,
} from './files.ts';

/** lowdb's own file adapter does not sync to disk, so a power cut could leave an empty file. */
function durableFile(path: string): SyncAdapter<TableHistory> {
  return {
    read: () => (existsSync(path) ? readTableHistory(path) : null),
    write: (history) => writeJsonDurably(path, history),
  };
}

/** A session's `table_N.json` files. Each is held in memory, and is whole on disk when a call returns. */
export class RoundHistory {
  readonly #tables: LowSync<TableHistory>[];
  readonly #unsaved = new Set<LowSync<TableHistory>>();

  /** `patterns` has one entry for each table. */
  constructor(sessionDir: string, start: Date, patterns: string[]) {
    this.#tables = patterns.map(
      (text, index) =>
        new LowSync(durableFile(join(sessionDir, tableFileName(index + 1))), {
          version: HISTORY_VERSION,
          table_id: index + 1,
          session_start: start.toISOString(),
          patterns: text,
          rounds: [],
          statistics: statisticsOf([]),
        }),
    );
    for (const table of this.#tables) table.write();
  }

  /** A round that was saved unfinished is replaced. */
  saveRound(table: number, round: HistoryRound): void {
    this.#change(table, (history) => {
      history.rounds = [...history.rounds.filter(({ round_number }) => round_number !== round.round_number), round];
      history.statistics = statisticsOf(history.rounds);
    });
  }

  savePatterns(table: number, patterns: string): void {
    this.#change(table, (history) => {
      history.patterns = patterns;
    });
  }

  /** Tries once more to write what a failed write left in memory. Returns the tables that are still not on disk. */
  flush(): TableHistory[] {
    return [...this.#unsaved].flatMap((table) => {
      try {
        table.write();
        return [];
      } catch {
        return table.data;
      }
    });
  }

  #change(number: number, change: (history: TableHistory) => void): void {
    const table = this.#tables[number - 1];
    this.#unsaved.add(table);
    table.update(change);
    this.#unsaved.delete(table);
  }
}
