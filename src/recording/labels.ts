import type { FieldKind, Value } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import { parseCsv } from '../files/csv.ts';
import { NumberStyle, plainNumber, withoutIdleZeros } from '../files/numbers.ts';
import { suggest } from '../files/suggest.ts';
import { folded, readText } from '../files/text.ts';
import { cleanNumberText, isMoreThanFigure, parseNumber } from '../vision/digits/text.ts';
import { parseSpan, withoutMs } from './label-times.ts';

/** Nothing readable is there, or no event may happen. */
export const NONE = 'none';
export const IGNORE = 'ignore';
/** The source of a row that `bot approve` wrote. */
export const APPROVED = 'approved';
/** The source of a row that `bot codegen` wrote for what a person did. */
export const PLAYED = 'played';
/** The source of a row whose value a reader proposed, and a person accepted. */
export const ACCEPTED = 'accepted';

/** The truth about one field for `fromMs <= t < toMs`, counted from the first frame. */
export interface Label {
  field: string;
  fromMs: number;
  toMs: number;
  /** As written, except that `none` and `ignore` are in lower case, and a number no longer needs its file. */
  value: string;
  /** `file:line`, for messages. */
  where: string;
  /** From the column of that name, which marks a row that nobody typed. */
  source?: string;
}

export const LABEL_COLUMNS = ['field', 'from_ms', 'to_ms', 'value'] as const;

/** The field of an action label, such as `action.click`. */
export const isActionField = (field: string): boolean => /^action\./i.test(field);

export const isApproved = ({ source }: Label): boolean => source === APPROVED;

export function readLabels(path: string): Label[] {
  return parseLabels(path, readText(path));
}

export function parseLabels(path: string, text: string): Label[] {
  const { rows, delimiter } = parseCsv(path, text, LABEL_COLUMNS);
  const spans = rows.map(({ cells }) => [withoutMs(cells.from_ms), withoutMs(cells.to_ms)] as const);
  // A box such as `10 200 300 400` or a typed text is no number, and says nothing of how the file writes them.
  const values = rows.map(({ cells }) => (isActionField(cells.field) ? '' : cells.value));
  const style = new NumberStyle(delimiter, [...spans.flat(), ...values], spans);
  const tidy = withoutIdleZeros(values);

  return rows.map(({ cells, others, where }, at) => {
    const { field } = cells;
    if (!field) throw new InputError(where, 'the field is empty', 'Name the field in every row.');
    const [fromMs, toMs] = parseSpan(cells, style, where);
    if (toMs <= fromMs) {
      throw new InputError(where, `to_ms (${toMs}) is not after from_ms (${fromMs})`, 'Correct the two times.');
    }
    const typed = tidy[at] || cells.value;
    if (!typed) throw new InputError(where, 'the value is empty', `Write the true value, "${NONE}" or "${IGNORE}".`);
    const keyword = [NONE, IGNORE].find((word) => word === folded(typed));
    const number = isActionField(field) ? null : style.plain(typed, where);
    const value = number === null || number === plainNumber(typed) ? typed.normalize('NFC') : number;
    const source = Object.entries(others).find(([heading]) => folded(heading) === 'source')?.[1];
    return { field, fromMs, toMs, value: keyword ?? value, where, ...(source && { source: folded(source) }) };
  });
}

/** Gives each label its field's exact name, whatever its letter case, and refuses a field that the bot does not have. */
export function matchFields(labels: Label[], fields: string[]): Label[] {
  const byFolded = new Map(fields.map((field) => [folded(field), field]));
  return labels.map((label) => {
    const field = byFolded.get(folded(label.field));
    if (field) return field === label.field ? label : { ...label, field };
    throw new InputError(label.where, `this bot has no field "${label.field}"`, suggest(label.field, fields));
  });
}

/** What a bot must give to match the label. `mm:ss` is a number of seconds. */
export function expectedValue({ value, where }: Label, kind: FieldKind): Value | null {
  if (value === NONE) return null;
  if (kind !== 'number') return value;
  const text = cleanNumberText(plainNumber(value) ?? value.normalize('NFKC'));
  if (text === null)
    throw new InputError(
      where,
      `the value is "${value}", which is not a number`,
      'Correct that cell, or delete the row if it is not a label.',
    );
  return parseNumber(text).value ?? text;
}

/** A number's label if it has a suffix or a second number, which a reading's `text` must then repeat exactly. */
export function expectedText({ value }: Label, kind: FieldKind): string | null {
  const text = kind === 'number' && plainNumber(value) === null ? cleanNumberText(value.normalize('NFKC')) : null;
  return text !== null && isMoreThanFigure(text) ? text : null;
}
