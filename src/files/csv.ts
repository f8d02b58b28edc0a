import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../core/errors.ts';
import { folded, readText } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 100;
const BLOCK_LENGTH = 8192;
const MAX_LINES = 500_000;
const MAX_LINE_LENGTH = 1_000_000;
/** A spreadsheet runs a cell that starts like this. An apostrophe before it keeps it text. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Where cells are parted by semicolons or tabs, a spreadsheet may split a cell at these in spite of its quotes. */
const PIECE_END = /(?<=[;\t])/;

const defused = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

export interface CsvRow<Column extends string> {
  /** `file:line`, for messages. */
  where: string;
  cells: Record<Column, string>;
  /** The filled cells of the columns that were not asked for, by their headings as written. */
  others: Record<string, string>;
}

export interface Csv<Column extends string> {
  delimiter: string;
  rows: CsvRow<Column>[];
}

/** `From (ms)`, `fromMs` and `from_ms` are one name. */
const columnName = (cell: string): string => folded(cell).replace(/[^\p{L}\p{N}]/gu, '');

function checkSize(path: string, text: string): void {
  for (let [start, line] = [0, 1]; start < text.length; line++) {
    if (line > MAX_LINES) throw new InputError(path, `it has over ${MAX_LINES} lines`, 'Split it.');
    const end = text.indexOf('\n', start) + 1 || text.length + 1;
    if (end - 1 - start > MAX_LINE_LENGTH) {
      const cause = `the line has over ${MAX_LINE_LENGTH} characters`;
      throw new InputError(`${path}:${line}`, cause, 'Check that this is a CSV file, or split the row.');
    }
    start = end;
  }
}

/** The first line that names every column. Failing that, the error is about the line that names most of them. */
function findHeader(path: string, lines: string[], columns: readonly string[]): { index: number; delimiter: string } {
  let nearest = { index: 0, missing: columns };
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS.toSorted((a, b) => Number(line.includes(b)) - Number(line.includes(a)))) {
      const names = line.split(delimiter, 1000).map(columnName);
      const missing = columns.filter((column) => !names.includes(columnName(column)));
      if (missing.length === 0) return { index, delimiter };
      if (missing.length < nearest.missing.length) nearest = { index, missing };
    }
  }
  const nextStep = `Start the file with the columns ${columns.join(',')}.`;
  if (lines.every((line) => line === '')) throw new InputError(path, 'it is empty', nextStep);
  if (nearest.missing === columns) throw new InputError(path, 'it has no header row', nextStep);
  throw new InputError(`${path}:${nearest.index + 1}`, `the header has no "${nearest.missing[0]}" column`, nextStep);
}

/** Every line gives a record, so that lines can be counted. */
const PARSING = { record_delimiter: '\n', trim: true, relax_quotes: true, relax_column_count: true };

function eachRecord(
  path: string,
  text: string,
  delimiter: string,
  take: (record: string[], line: number) => void,
): void {
  let line = 1;
  const next = (record: string[]): null => {
    if (record.some((cell) => cell.trim())) take(record, line);
    line += record.reduce((lines, cell) => (cell.includes('\n') ? lines + cell.split('\n').length - 1 : lines), 1);
    return null;
  };
  // Up to the first quote, any line's end is a row's, and whole blocks cost a fraction of what single records do.
  const plainEnd = text.includes('"') ? text.lastIndexOf('\n', text.indexOf('"')) + 1 : text.length;
  for (let start = 0, end = 0; start < plainEnd; start = end) {
    end = Math.min(plainEnd, text.indexOf('\n', start + BLOCK_LENGTH) + 1 || plainEnd);
    for (const record of parse(text.slice(start, end), { ...PARSING, delimiter })) next(record);
  }
  try {
    parse(text.slice(plainEnd), { ...PARSING, delimiter, on_record: next });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const nextStep = 'Put the whole cell in quotes, and double any quote inside it.';
    throw new InputError(`${path}:${line}`, 'the quotes in this row do not pair up', nextStep);
  }
}

function plainCell(cell = ''): string {
  if (!cell.includes("'")) return cell.trim();
  const pieces = cell.split(PIECE_END).map((text) => (text === defused(text.slice(1)) ? text.slice(1) : text));
  return pieces.join('').trim();
}

function positionsOf(columns: readonly string[], headings: string[], where: string): number[] {
  const names = headings.map(columnName);
  return columns.map((column) => {
    const [first, last] = [names.indexOf(columnName(column)), names.lastIndexOf(columnName(column))];
    if (first === last && first >= 0) return first;
    throw new InputError(
      where,
      `the header has ${first < 0 ? 'no' : 'more than one'} "${column}" column`,
      'Give it one.',
    );
  });
}

/**
 * Hands over the named columns of each row, whatever the delimiter, letter case, column order, blank rows or title.
 * Returns the delimiter.
 */
export function eachCsvRow<Column extends string>(
  path: string,
  saved: string,
  columns: readonly Column[],
  take: (row: Omit<CsvRow<Column>, 'where'>, line: number) => void,
): string {
  const text = saved.trimEnd().replace(/\r\n?/g, '\n');
  checkSize(path, text);
  const firstLines = text.split('\n', HEADER_SEARCH_LINES);
  const { index, delimiter } = findHeader(path, firstLines, columns);
  // A title and a code fence are blanked, not removed, so that line numbers stay true.
  const titleLength = firstLines.slice(0, index).reduce((sum, { length }) => sum + length + 1, 0);
  const table = '\n'.repeat(index) + text.slice(titleLength).replace(/^```$/gm, '');
  let [headings, positions]: [string[], number[]] = [[], []];
  eachRecord(path, table, delimiter, (record, line) => {
    if (headings.length === 0) [headings, positions] = [record, positionsOf(columns, record, `${path}:${line}`)];
    if (record.some((cell, at) => cell && at >= headings.length)) {
      const cause = `the row has ${record.length} cells and the header has ${headings.length}`;
      throw new InputError(`${path}:${line}`, cause, `Put quotes around a value that holds "${delimiter}".`);
    }
    // Files that were joined repeat their header.
    if (record === headings || positions.every((at) => plainCell(record[at]) === headings[at].trim())) return;
    const cells = {} as Record<Column, string>;
    for (const [at, column] of columns.entries()) cells[column] = plainCell(record[positions[at]]);
    const others = record.flatMap((cell, at) =>
      cell && !positions.includes(at) ? [[plainCell(headings[at]), plainCell(cell)]] : [],
    );
    take({ cells, others: Object.fromEntries(others) }, line);
  });
  return delimiter;
}

export function parseCsv<Column extends string>(path: string, text: string, columns: readonly Column[]): Csv<Column> {
  const rows: CsvRow<Column>[] = [];
  return {
    delimiter: eachCsvRow(path, text, columns, (row, line) => rows.push({ where: `${path}:${line}`, ...row })),
    rows,
  };
}

export function readCsv<Column extends string>(path: string, columns: readonly Column[]): Csv<Column> {
  return parseCsv(path, readText(path), columns);
}

function formatCell(cell: string | number | boolean | null): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const pieces = /^[+-]?\d+(\.\d+)?$/.test(cell) ? [cell] : cell.split(PIECE_END).map(defused);
  const text = pieces.join('');
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function formatCsv(rows: (string | number | boolean | null)[][]): string {
  return rows.map((row) => `${row.map(formatCell).join(',')}\n`).join('');
}
