import { realpathSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError } from '../../../core/errors.ts';
import { readCsv } from '../../../files/csv.ts';
import { findRecordings } from '../../../gate/find.ts';
import type { Winner } from '../bot/patterns.ts';
import { listSessions, readTableHistory } from '../history/files.ts';
import { seriesOfRecording } from './recordings.ts';
import { inTimeOrder, roundId, type Series } from './series.ts';

function parseSequence(text: string, where: string): Series {
  return [...text.normalize('NFKC').matchAll(/[^\s,;-]/gu)].map(({ 0: mark, index }) => {
    if (!/[BPT?]/i.test(mark)) {
      const cause = `the sequence has "${mark}" at position ${index + 1}`;
      throw new InputError(where, cause, 'Use B (red won), P (blue won), T (a tie) and ? (not known).');
    }
    return { table: 1, winner: mark === '?' ? null : (mark.toUpperCase() as Winner), afterRestart: false };
  });
}

export function seriesOfHistory(tableFiles: string[]): Series {
  const rounds = tableFiles.flatMap((path, table) => {
    // A table's own order stands, even if the clock was put back meanwhile.
    let ms = 0;
    const { rounds, table_id, session_start } = readTableHistory(path);
    const startMs = Date.parse(session_start);
    return rounds.map((round, at, all) => {
      const id = Number.isNaN(startMs) ? undefined : roundId(startMs, table_id, round.round_number);
      ms = Math.max(ms, Date.parse(round.timestamp) || 0);
      const followsGap = at > 0 && round.round_number !== all[at - 1].round_number + 1;
      return { table, winner: round.winner, afterRestart: round.after_restart || followsGap, ms, id };
    });
  });
  return inTimeOrder(rounds);
}

function recordingsIn(folder: string): string[] {
  try {
    return findRecordings([folder]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(folder, 'it holds no round history and no recording', 'Name a --data folder or a recording.');
  }
}

/** Rounds that no live run numbered are known by their place, in case their source is named twice. */
function placed(source: string, series: Series): Series {
  return series.map((round, at) => ({ ...round, id: round.id ?? `${source} ${at}` }));
}

/** Reads a CSV, a history file, a folder of history, or a recording or a folder of them. */
export async function readSeries(path: string, profileDir: string | undefined): Promise<Series[]> {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    if (extname(path).toLowerCase() === '.json') return [seriesOfHistory([path])];
    const { rows } = readCsv(path, ['sequence']);
    const file = realpathSync(path);
    return rows
      .map(({ cells, where }, row) => placed(`${file} ${row}`, parseSequence(cells.sequence, where)))
      .filter(({ length }) => length > 0);
  }
  // A data folder also holds recordings of the same rounds, which must not count twice.
  const sessions = listSessions(path);
  if (sessions.length > 0) return sessions.map(({ tableFiles }) => seriesOfHistory(tableFiles));
  const series: Series[] = [];
  for (const dir of recordingsIn(path))
    series.push(placed(realpathSync(dir), await seriesOfRecording(dir, profileDir)));
  return series;
}
