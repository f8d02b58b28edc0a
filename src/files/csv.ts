import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../core/errors.ts';
import { folded, LINE_END, readText } from './text.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 100;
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

function linesOf(path: string, text: string): string[] {
  const lines = text.trimEnd().split(LINE_END, MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw new InputError(path, `it has over ${MAX_LINES} lines`, 'Split it.');
  const long = lines.findIndex(({ length }) => length > MAX_LINE_LENGTH);
  if (long < 0) return lines;
  const cause = `the line has over ${MAX_LINE_LENGTH} characters`;
  throw new InputError(`${path}:${long + 1}`, cause, 'Check that this is a CSV file, or split the row.');
}

/** The first line that names every column. Failing that, the error is about the line that names most of them. */
function findHeader(path: string, lines: string[], columns: readonly string[]): { index: number; delimiter: string } {
  let nearest = { index: 0, missing: columns };
  for (const [index, line] of lines.slice(0, HEADER_SEARCH_LINES).entries()) {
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

interface NumberedRecord {
  record: string[];
  line: number;
}

function parseRecords(path: string, lines: string[], headerIndex: number, delimiter: string): NumberedRecord[] {
  // A title and a code fence are blanked, not removed, so that line numbers stay true.
  const text = lines.map((line, index) => (index < headerIndex || line === '```' ? '' : line)).join('\n');
  const records: NumberedRecord[] = [];
  let lastLine = headerIndex;
  const firstFilledAfter = (line: number): number => {
    let index = line;
    while (index < lines.length - 1 && lines[index].trim() === '') index++;
    return index + 1;
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      on_record(record: string[], info) {
        if (record.some((cell) => cell.trim())) records.push({ record, line: firstFilledAfter(lastLine) });
        lastLine = info.lines;
        return null;
      },
    });
    return records;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const nextStep = 'Put the whole cell in quotes, and double any quote inside it.';
    throw new InputError(`${path}:${firstFilledAfter(lastLine)}`, 'the quotes in this row do not pair up', nextStep);
  }
}

function plainCell(cell = ''): string {
  if (!cell.includes("'")) return cell.trim();
  const pieces = cell.split(PIECE_END).map((text) => (text === defused(text.slice(1)) ? text.slice(1) : text));
  return pieces.join('').trim();
}

/** Reads the named columns of a CSV, whatever its delimiter, letter case, column order, blank rows or title. */
export function parseCsv<Column extends string>(path: string, text: string, columns: readonly Column[]): Csv<Column> {
  const lines = linesOf(path, text);
  const { index, delimiter } = findHeader(path, lines, columns);
  const [header, ...records] = parseRecords(path, lines, index, delimiter);
  const headings = header?.record ?? [];
  const names = headings.map(columnName);
  const positions = columns.map((column) => {
    const [first, last] = [names.indexOf(columnName(column)), names.lastIndexOf(columnName(column))];
    if (first === last && first >= 0) return first;
    const cause = `the header has ${first < 0 ? 'no' : 'more than one'} "${column}" column`;
    throw new InputError(`${path}:${index + 1}`, cause, 'Give it one.');
  });
  // Files that were joined repeat their header.
  const isHeader = (record: string[]): boolean =>
    positions.every((at) => plainCell(record[at]) === headings[at].trim());

  const rows = records.flatMap(({ record, line }) => {
    const where = `${path}:${line}`;
    if (record.slice(headings.length).some(Boolean)) {
      const cause = `the row has ${record.length} cells and the header has ${headings.length}`;
      throw new InputError(where, cause, `Put quotes around a value that holds "${delimiter}".`);
    }
    if (isHeader(record)) return [];
    const cells = Object.fromEntries(columns.map((column, at) => [column, plainCell(record[positions[at]])]));
    const others = record.flatMap((cell, at) =>
      cell && !positions.includes(at) ? [[plainCell(headings[at]), plainCell(cell)]] : [],
    );
    return { where, cells: cells as Record<Column, string>, others: Object.fromEntries(others) };
  });
  return { delimiter, rows };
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
