import { parse } from 'csv-parse/sync';
import { describeError, InputError } from '../core/errors.ts';
import { readText } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 20;

export interface CsvRow<Column extends string> {
  /** `file:line`, for messages. */
  where: string;
  cells: Record<Column, string>;
  /** The filled cells of the columns that were not asked for, by their headings as written. */
  others: Record<string, string>;
}

const columnName = (cell: string): string =>
  cell
    .replaceAll('"', '')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');

function findHeader(lines: string[], columns: readonly string[]): { index: number; delimiter: string } | null {
  for (const [index, line] of lines.slice(0, HEADER_SEARCH_LINES).entries()) {
    const delimiter = DELIMITERS.find((candidate) => {
      const names = line.split(candidate).map(columnName);
      return columns.every((column) => names.includes(column));
    });
    if (delimiter) return { index, delimiter };
  }
  return null;
}

/** Reads the named columns of a CSV, whatever its delimiter, letter case, column order, blank rows or title. */
export function readCsv<Column extends string>(path: string, columns: readonly Column[]): CsvRow<Column>[] {
  const lines = readText(path).split(/\r\n|\r|\n/);
  const header = findHeader(lines, columns);
  if (!header) {
    throw new InputError(path, 'it has no header row', `Start the file with the columns ${columns.join(',')}.`);
  }
  const [names, ...records] = parseRecords(path, lines, header.index, header.delimiter);
  const positions = columns.map((column) => names.record.map(columnName).indexOf(column));
  return records.map(({ record, info }) => {
    const where = `${path}:${info.lines}`;
    if (record.slice(names.record.length).some(Boolean)) {
      const cause = `the row has ${record.length} cells and the header has ${names.record.length}`;
      throw new InputError(where, cause, `Put quotes around a value that holds "${header.delimiter}".`);
    }
    const cells = Object.fromEntries(columns.map((column, at) => [column, (record[positions[at]] ?? '').trim()]));
    const others = names.record.flatMap((name, at) =>
      record[at] && !positions.includes(at) ? [[name, record[at]]] : [],
    );
    return { where, cells: cells as Record<Column, string>, others: Object.fromEntries(others) };
  });
}

interface NumberedRecord {
  record: string[];
  info: { lines: number };
}

function parseRecords(path: string, lines: string[], headerIndex: number, delimiter: string): NumberedRecord[] {
  // Lines above the header are blanked, not removed, so that line numbers stay true.
  const text = lines.map((line, index) => (index < headerIndex ? '' : line)).join('\n');
  try {
    return parse(text, {
      delimiter,
      info: true,
      trim: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    }) as unknown as NumberedRecord[];
  } catch (error) {
    throw new InputError(path, describeError(error), 'Check the quotes on that line.');
  }
}

function formatCell(cell: string | number | boolean | null): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // A spreadsheet runs a cell that starts like a formula; the apostrophe keeps it text.
  const text = /^[=+\-@\t\r]/.test(cell) && !/^[+-]?\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell;
  return /[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function formatCsv(rows: (string | number | boolean | null)[][]): string {
  return rows.map((row) => `${row.map(formatCell).join(',')}\n`).join('');
}
