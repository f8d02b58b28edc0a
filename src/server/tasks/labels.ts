import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { InputError, RefusedError } from '../../core/errors.ts';
import { type LabelRow, readLabelRows, writeLabelRows } from '../../recording/label-rows.ts';
import { expectedValue, IGNORE, type Label, readLabels } from '../../recording/labels.ts';
import { LABELS_FILE, readManifest, recordingFile } from '../../recording/manifest.ts';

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
  return { labels: readLabelRows(path), revision: revisionOf(path) };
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
  writeLabelRows(path, input.labels, (a, b) => a.field.localeCompare(b.field, 'en') || a.fromMs - b.fromMs);
  return revisionOf(path);
}
