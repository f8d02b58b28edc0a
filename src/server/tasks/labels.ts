import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { InputError, RefusedError } from '../../core/errors.ts';
import { formatCsv, readCsv } from '../../files/csv.ts';
import { writeDurably } from '../../files/durable.ts';
import { expectedValue, IGNORE, LABEL_COLUMNS, type Label, parseLabels, readLabels } from '../../recording/labels.ts';
import { LABELS_FILE, readManifest, recordingFile } from '../../recording/manifest.ts';

export interface LabelRow extends Omit<Label, 'where'> {
  /** The file's other columns, which are kept. */
  others: Record<string, string>;
}

export interface LabelSheet {
  labels: LabelRow[];
  /** Names the file's content, so that a save cannot overwrite a change that was made elsewhere. */
  revision: string;
}

function revisionOf(path: string): string {
  return existsSync(path) ? createHash('sha256').update(readFileSync(path)).digest('hex') : '';
}

export function labelsOf(recording: string): Label[] {
  const path = recordingFile(recording, LABELS_FILE);
  return existsSync(path) ? readLabels(path) : [];
}

export function labels({ recording }: { recording: string }): LabelSheet {
  const path = recordingFile(recording, LABELS_FILE);
  const rows = existsSync(path) ? readCsv(path, LABEL_COLUMNS).rows : [];
  return {
    labels: labelsOf(recording).map(({ where, ...label }, at) => ({ ...label, others: rows[at].others })),
    revision: revisionOf(path),
  };
}

function checkRow(row: LabelRow, numberFields: string[]): void {
  const where = `${row.field} at ${row.fromMs} ms`;
  if (row.toMs <= row.fromMs) throw new InputError(where, 'the span ends before it starts', 'Mark it again.');
  if (numberFields.includes(row.field) && row.value !== IGNORE) expectedValue({ ...row, where }, 'number');
}

/** Returns the new revision. */
export function saveLabels(input: LabelSheet & { recording: string; numberFields: string[] }): string {
  readManifest(input.recording);
  const path = recordingFile(input.recording, LABELS_FILE);
  if (revisionOf(path) !== input.revision)
    throw new RefusedError(`${path} has been changed elsewhere, so this change was not saved.`, 'Make it again.');
  for (const row of input.labels) checkRow(row, input.numberFields);
  const extra = [...new Set(input.labels.flatMap(({ others }) => Object.keys(others)))];
  const rows = input.labels
    .toSorted((a, b) => a.field.localeCompare(b.field, 'en') || a.fromMs - b.fromMs)
    .map(({ field, fromMs, toMs, value, others }) => [
      field,
      fromMs,
      toMs,
      value,
      ...extra.map((name) => others[name] ?? ''),
    ]);
  const text = formatCsv([[...LABEL_COLUMNS, ...extra], ...rows]);
  // What could not be read back is not saved.
  parseLabels(path, text);
  if (rows.length === 0) rmSync(path, { force: true });
  else writeDurably(path, text);
  return revisionOf(path);
}
