import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LowSync, type SyncAdapter } from 'lowdb';
import { writingTo } from '../../../files/disk-errors.ts';
import { writeJsonDurably } from '../../../files/durable.ts';
import type { RecentRound } from './files.ts';
import {
  enterRound,
  HISTORY_VERSION,
  type HistoryRound,
  RECENT_ROUNDS_FILE,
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

/**
 * A session's `table_N.json` files. Writing one takes longer as it grows, so a round is first made safe in a short
 * file of its own, and moved when the bot has time.
 */
export class RoundHistory {
  readonly #tables: LowSync<TableHistory>[];
  readonly #recentPath: string;
  /** The rounds that each table's file lacks, by the table's number. */
  readonly #behind = new Map<number, HistoryRound[]>();

  /** `patterns` has one entry for each table. */
  constructor(sessionDir: string, start: Date, patterns: string[]) {
    this.#recentPath = join(sessionDir, RECENT_ROUNDS_FILE);
    writeFileSync(this.#recentPath, '');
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

  get tablesBehind(): number[] {
    return [...this.#behind.keys()];
  }

  /** They are on disk when this returns, at a cost that does not grow with the session. */
  saveRounds(rounds: Omit<RecentRound, 'version'>[]): void {
    for (const { table, round } of rounds) this.#behind.set(table, [...(this.#behind.get(table) ?? []), round]);
    const lines = rounds.map((recent) => `${JSON.stringify({ version: HISTORY_VERSION, ...recent })}\n`);
    writingTo(this.#recentPath, () => appendFileSync(this.#recentPath, lines.join(''), { flush: true }));
  }

  setPatterns(table: number, patterns: string): void {
    this.#tables[table - 1].data.patterns = patterns;
    this.#behind.set(table, this.#behind.get(table) ?? []);
  }

  /** Brings one table's file up to date. One that cannot be written goes to the back of the line. */
  catchUp(number: number): void {
    const [table, rounds] = [this.#tables[number - 1], this.#behind.get(number) ?? []];
    for (const round of rounds.splice(0)) enterRound(table.data, round);
    this.#behind.delete(number);
    try {
      table.write();
    } catch (error) {
      this.#behind.set(number, []);
      throw error;
    }
    if (this.#behind.size === 0) writeFileSync(this.#recentPath, '');
  }

  /** Writes all that it can, and returns the tables that are still not on disk. */
  close(): TableHistory[] {
    const unsaved = this.tablesBehind.flatMap((number) => {
      try {
        this.catchUp(number);
        return [];
      } catch {
        return this.#tables[number - 1].data;
      }
    });
    if (unsaved.length === 0) rmSync(this.#recentPath, { force: true, maxRetries: 5 });
    return unsaved;
  }
}
