import { existsSync, rmSync } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import { formatCsv, readCsv } from '../../files/csv.ts';
import { writeDurably } from '../../files/durable.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import { recordingFile } from '../../recording/manifest.ts';
import type { Stretch } from './look-alikes.ts';

const FILE = 'suggestions.csv';
export const SUGGESTIONS_SHEET = 'suggestions.png';
const VERSION = 1;
const COLUMNS = ['picture', 'value', 'version', 'spans'] as const;

export interface Suggestion {
  /** Empty where there is none. */
  value: string;
  stretches: Stretch[];
}

/** Returns the file's path. One that is there may hold a person's corrections, so it is never replaced. */
export function writeSuggestions(dir: string, suggestions: readonly Suggestion[]): string {
  const rows = suggestions.map(({ value, stretches }, at) => [
    at + 1,
    value,
    VERSION,
    stretches.map(({ field, fromMs, toMs }) => `${field} ${fromMs}-${toMs}`).join(' & '),
  ]);
  const path = recordingFile(dir, FILE);
  if (existsSync(path)) throw new InputError(path, 'it is there already', 'Accept it with --accept, or delete it.');
  writeDurably(path, formatCsv([[...COLUMNS], ...rows]));
  return path;
}

export function readSuggestions(dir: string): (Suggestion & { where: string })[] {
  const path = recordingFile(dir, FILE);
  if (!existsSync(path)) throw new InputError(dir, `it has no ${FILE}`, 'Run the command without --accept first.');
  return readCsv(path, COLUMNS).rows.map(({ cells, where }) => {
    refuseNewerVersion(path, { version: Number(cells.version) }, 'suggestions', VERSION);
    const stretches = cells.spans.split(' & ').map((span) => {
      const [, field, from, to] = /^(.+) (\d+)-(\d+)$/.exec(span) ?? [];
      if (!field) throw new InputError(where, `"${span}" is not a span`, 'Change only the value column.');
      return { field, fromMs: Number(from), toMs: Number(to) };
    });
    return { value: cells.value, stretches, where };
  });
}

export function removeSuggestions(dir: string): void {
  for (const name of [FILE, SUGGESTIONS_SHEET]) rmSync(recordingFile(dir, name), { force: true });
}
