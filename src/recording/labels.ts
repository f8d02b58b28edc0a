import type { FieldKind, Value } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import { readCsv } from '../files/csv.ts';
import { suggest } from '../files/schema.ts';

/** Nothing readable is there, or no event may happen. */
export const NONE = 'none';
export const IGNORE = 'ignore';

/** The truth about one field for `fromMs <= t < toMs`, counted from the first frame. */
export interface Label {
  field: string;
  fromMs: number;
  toMs: number;
  /** As written, except that `none` and `ignore` are in lower case. */
  value: string;
  /** `file:line`, for messages. */
  where: string;
}

const GROUPED = /^[+-]?[1-9]\d{0,2}(?:([,' \u00a0\u202f])\d{3})(?:\1\d{3})*(?:\.\d+)?$/;
const GROUPED_OR_DECIMAL = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const GROUPED_BY_POINTS = /^[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?$/;

/** A number as people and spreadsheets write it: `1200`, `1,200`, `1200,5` or `1.2e3`. */
function parseNumber(text: string, where: string, column: string): number {
  if (GROUPED_OR_DECIMAL.test(text)) {
    const cause = `${column} is "${text}", which could be thousands or a fraction`;
    throw new InputError(where, cause, 'Write it with no thousands separator and no more than two decimals.');
  }
  let plain = text;
  if (GROUPED.test(text)) plain = text.replace(/[^\d.+-]/g, '');
  else if (GROUPED_BY_POINTS.test(text)) plain = text.replaceAll('.', '');
  plain = plain.replace(',', '.');
  if (/^[+-]?\d+(\.\d+)?(e[+-]?\d\d?)?$/i.test(plain)) return Number(plain);
  throw new InputError(where, `${column} is "${text}", which is not a number`, 'Correct that cell.');
}

export function readLabels(path: string): Label[] {
  return readCsv(path, ['field', 'from_ms', 'to_ms', 'value']).map(({ cells, where }) => {
    const fromMs = parseNumber(cells.from_ms, where, 'from_ms');
    const toMs = parseNumber(cells.to_ms, where, 'to_ms');
    if (toMs <= fromMs) {
      throw new InputError(where, `to_ms (${toMs}) is not after from_ms (${fromMs})`, 'Correct the two times.');
    }
    if (!cells.value) {
      throw new InputError(where, 'the value is empty', `Write the true value, "${NONE}" or "${IGNORE}".`);
    }
    const keyword = [NONE, IGNORE].find((word) => word === cells.value.toLowerCase());
    return { field: cells.field, fromMs, toMs, value: keyword ?? cells.value, where };
  });
}

/** Gives each label its field's exact name, whatever its letter case, and refuses a field that the bot does not have. */
export function matchFields(labels: Label[], fields: string[]): Label[] {
  const byLowerCase = new Map(fields.map((field) => [field.toLowerCase(), field]));
  return labels.map((label) => {
    const field = byLowerCase.get(label.field.toLowerCase());
    if (field) return { ...label, field };
    throw new InputError(label.where, `this bot has no field "${label.field}"`, suggest(label.field, fields));
  });
}

/** What a bot must give to match the label. `mm:ss` is a number of seconds. */
export function expectedValue({ value, where }: Label, kind: FieldKind): Value | null {
  if (value === NONE) return null;
  if (kind !== 'number') return value;
  if (/^\d+(:\d\d){1,2}$/.test(value))
    return value.split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);
  return parseNumber(value, where, 'the value');
}
