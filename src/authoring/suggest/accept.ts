import { readLabelRows, sourceHeadingOf, writeLabelRows } from '../../recording/label-rows.ts';
import { ACCEPTED } from '../../recording/labels.ts';
import { LABELS_FILE, readManifest, recordingFile } from '../../recording/manifest.ts';
import { isLabelled } from './suggest.ts';
import { readSuggestions, removeSuggestions } from './suggestions-file.ts';

/** Makes marked labels of the suggestions that have a value. A label that is there already stays. */
export function acceptSuggestions(dir: string): { file: string; rows: number; skipped: number } {
  readManifest(dir);
  const suggestions = readSuggestions(dir);
  const file = recordingFile(dir, LABELS_FILE);
  const old = readLabelRows(file);
  const others = { [sourceHeadingOf(old)]: ACCEPTED };
  const rows = suggestions
    .filter(({ value }) => value !== '')
    .flatMap(({ value, stretches }) => stretches.map((stretch) => ({ ...stretch, value, others })))
    .filter((row) => !isLabelled(old, row))
    .sort((a, b) => a.field.localeCompare(b.field, 'en') || a.fromMs - b.fromMs);
  writeLabelRows(file, [...old, ...rows]);
  removeSuggestions(dir);
  return { file, rows: rows.length, skipped: suggestions.filter(({ value }) => value === '').length };
}
