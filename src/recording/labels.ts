import type { FieldKind, Value } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import { eachCsvRow } from '../files/csv.ts';
import { collectEarly } from '../files/memory.ts';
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
/** The source of rows that stored labels may have for a person's actions. A play's own steps are used in their place. */
const PLAYED = 'played';
/** The source of a row whose value a reader proposed, and a person accepted. */
export const ACCEPTED = 'accepted';

const LONG_TEXT = 500_000;
const PLAIN_TIME = /^\d{1,15}$/;

/** The truth about one field for `fromMs <= t < toMs`, counted from the first frame. */
export interface Label {
  field: string;
  fromMs: number;
  toMs: number;
  /** As written, except that `none` and `ignore` are in lower case, and a number no longer needs its file. */
  value: string;
  /** `file:line`, for messages. A spread may lose this and the source, so copy a label with `labelWith`. */
  readonly where: string;
  /** From the column of that name, which marks a row that nobody typed. */
  readonly source?: string;
}

export const LABEL_COLUMNS = ['field', 'from_ms', 'to_ms', 'value'] as const;

/** The field of an action label, such as `action.click`. */
export const isActionField = (field: string): boolean => /^action\./i.test(field);

export const isApproved = ({ source }: Label): boolean => source === APPROVED;

/** Whether a command wrote this action label, and not a person. */
export const isGenerated = ({ source }: Label): boolean => source === APPROVED || source === PLAYED;

/** What many rows share. */
interface Origin {
  path: string;
  source: string | undefined;
}

/** Its place is put into words only when asked for, as those would take more memory than all the rest of it. */
class FileLabel implements Label {
  field: string;
  fromMs: number;
  toMs: number;
  value: string;
  readonly #origin: Origin;
  readonly #line: number;

  constructor(field: string, fromMs: number, toMs: number, value: string, origin: Origin, line: number) {
    this.field = field;
    this.fromMs = fromMs;
    this.toMs = toMs;
    this.value = value;
    this.#origin = origin;
    this.#line = line;
  }

  get source(): string | undefined {
    return this.#origin.source;
  }

  get where(): string {
    return `${this.#origin.path}:${this.#line}`;
  }
}

export function labelWith(label: Label, changes: Partial<Label>): Label {
  return { ...label, where: label.where, source: label.source, ...changes };
}

export function readLabels(path: string): Label[] {
  return parseLabels(path, readText(path));
}

/** One string for all that are equal, as an hour's labels repeat a few fields and values. */
function shared(known: Map<string, string>, text: string): string {
  if (!known.has(text)) known.set(text, text);
  return known.get(text) as string;
}

function settledValue(typed: string, style: NumberStyle | null, where: string): string {
  if (!typed) throw new InputError(where, 'the value is empty', `Write the true value, "${NONE}" or "${IGNORE}".`);
  const number = style?.plain(typed, where) ?? null;
  const value = number === null || number === plainNumber(typed) ? typed.normalize('NFC') : number;
  return [NONE, IGNORE].find((word) => word === folded(typed)) ?? value;
}

/** `onOthers` is given each row's other columns. */
export function parseLabels(path: string, text: string, onOthers?: (others: Record<string, string>) => void): Label[] {
  if (text.length > LONG_TEXT) collectEarly();
  const labels: Label[] = [];
  const origins = new Map<string | undefined, Origin>();
  const [words, values] = [new Map<string, string>(), new Map<string, string>()];
  // What these times mean may depend on how the rest of the file writes its numbers.
  const unplain = new Map<Label, Record<'from_ms' | 'to_ms', string>>();
  const delimiter = eachCsvRow(path, text, LABEL_COLUMNS, ({ cells, others }, line) => {
    const isPlain = PLAIN_TIME.test(cells.from_ms) && PLAIN_TIME.test(cells.to_ms);
    const [fromMs, toMs] = isPlain ? [Number.parseInt(cells.from_ms, 10), Number.parseInt(cells.to_ms, 10)] : [0, 0];
    // A box such as `10 200 300 400` or a typed text is no number, and says nothing of how the file writes them.
    const [field, value] = [
      shared(words, cells.field),
      shared(isActionField(cells.field) ? words : values, cells.value),
    ];
    const source = Object.entries(others).find(([heading]) => folded(heading) === 'source')?.[1];
    if (!origins.has(source)) origins.set(source, { path, source: source && folded(source) });
    const label = new FileLabel(field, fromMs, toMs, value, origins.get(source) as Origin, line);
    if (!isPlain) unplain.set(label, cells);
    labels.push(label);
    onOthers?.(others);
  });
  const spans = [...unplain.values()].map((cells) => [withoutMs(cells.from_ms), withoutMs(cells.to_ms)] as const);
  const typed = [...values.keys()];
  const style = new NumberStyle(delimiter, [...spans.flat(), ...typed], spans);
  for (const [at, tidy] of withoutIdleZeros(typed).entries()) values.set(typed[at], tidy);
  const settled = new Map<string, string>();
  for (const label of labels) {
    const { field, value } = label;
    if (!field) throw new InputError(label.where, 'the field is empty', 'Name the field in every row.');
    const times = unplain.get(label);
    if (times) [label.fromMs, label.toMs] = parseSpan(times, style, label.where);
    if (label.toMs <= label.fromMs)
      throw new InputError(
        label.where,
        `to_ms (${label.toMs}) is not after from_ms (${label.fromMs})`,
        'Correct the two times.',
      );
    const isAction = isActionField(field);
    if (!isAction && !settled.has(value))
      settled.set(value, settledValue(values.get(value) as string, style, label.where));
    label.value = isAction ? settledValue(value, null, label.where) : (settled.get(value) as string);
  }
  return labels;
}

/** Gives each label its field's exact name, whatever its letter case, and refuses a field that the bot does not have. */
export function matchFields(labels: Label[], fields: string[]): Label[] {
  const byFolded = new Map(fields.map((field) => [folded(field), field]));
  const exact = new Set(fields.filter((field) => byFolded.get(folded(field)) === field));
  if (labels.every(({ field }) => exact.has(field))) return labels;
  return labels.map((label) => {
    const field = byFolded.get(folded(label.field));
    if (field) return field === label.field ? label : labelWith(label, { field });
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
