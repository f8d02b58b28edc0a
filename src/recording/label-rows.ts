import { existsSync, rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { formatCsv } from '../files/csv.ts';
import { writeDurably } from '../files/durable.ts';
import { folded, readText } from '../files/text.ts';
import { LABEL_COLUMNS, type Label, parseLabels } from './labels.ts';

/** A label as it is edited and saved. */
export interface LabelRow extends Omit<Label, 'where' | 'source'> {
  /** The file's other columns, which are kept. */
  others: Record<string, string>;
}

/** In the order of the file, as `readLabels` gives them. */
export function readLabelRows(path: string): LabelRow[] {
  if (!existsSync(path)) return [];
  const columns: LabelRow['others'][] = [];
  const labels = parseLabels(path, readText(path), (others) =>
    columns.push(isDeepStrictEqual(others, columns.at(-1)) ? columns[columns.length - 1] : others),
  );
  return labels.map(({ field, fromMs, toMs, value }, at) => ({ field, fromMs, toMs, value, others: columns[at] }));
}

/** The heading of the column that marks rows, as the file spells it. */
export function sourceHeadingOf(rows: readonly LabelRow[]): string {
  return rows.flatMap(({ others }) => Object.keys(others)).find((name) => folded(name) === 'source') ?? 'source';
}

/** Returns the text that was written. With no rows, the file is removed, and that is null. */
export function writeLabelRows(
  path: string,
  labels: LabelRow[],
  order: (a: LabelRow, b: LabelRow) => number = () => 0,
): string | null {
  const extra = [...new Set(labels.flatMap(({ others }) => Object.keys(others)))];
  const rows = labels
    .toSorted(order)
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
  if (rows.length === 0) {
    rmSync(path, { force: true });
    return null;
  }
  writeDurably(path, text);
  return text;
}
