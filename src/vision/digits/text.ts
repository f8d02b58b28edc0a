export const DIGITS = '0123456789';

/** What a suffix multiplies its number by. Case matters: idle games write q for 10^15 and Q for 10^18. */
export type Suffixes = Readonly<Record<string, number>>;

const USUAL_SUFFIXES: Suffixes = {
  '%': 1,
  k: 1e3,
  K: 1e3,
  M: 1e6,
  B: 1e9,
  T: 1e12,
  q: 1e15,
  Qa: 1e15,
  Q: 1e18,
  Qi: 1e18,
  万: 1e4,
  亿: 1e8,
  億: 1e8,
};

const SUFFIX = /(%|\p{L}{1,2})?$/u;
const FIGURE = /^[+-]?\d+(\.\d+|(:[0-5]\d){1,2}(\.\d+)?)?$/;
const GROUPED = /^[+-]?\d{1,3}([,\s'’_]\d{3})+(\.\d+)?$|^[+-]?\d{1,3}(\.\d{3}){2,}$/;

export function isDigit(char: string): boolean {
  return char >= '0' && char <= '9';
}

export function isLetter(char: string): boolean {
  return char >= 'A' && /\p{L}/u.test(char);
}

function splitSuffix(amount: string): [figure: string, suffix: string] {
  const at = amount.search(SUFFIX);
  return [amount.slice(0, at).trim(), amount.slice(at)];
}

/** The suffixes of a number's one or two amounts. */
export function suffixesOf(text: string): string[] {
  return text.split('/').flatMap((amount) => splitSuffix(amount)[1] || []);
}

/** One amount, or two with a slash between them, each with any suffix. */
export function isNumberText(text: string): boolean {
  if (FIGURE.test(text)) return true;
  const amounts = text.split('/');
  return amounts.length <= 2 && amounts.every((amount) => FIGURE.test(splitSuffix(amount)[0]));
}

/** Whether the text says more than its value does, as `99.69q` and `4967/16650` do. */
export function isMoreThanFigure(text: string): boolean {
  return !FIGURE.test(text);
}

function cleanAmount(amount: string): string {
  const [figure, suffix] = splitSuffix(amount.replace(/\s*\p{Sc}\s*/u, '').trim());
  const signed = figure.replace(/^[−–]/, '-');
  return (GROUPED.test(signed) ? signed.replace(/[,\s'’_]|\.(?=\d{3}\.)|(?<=\.\d{3})\./g, '') : signed) + suffix;
}

/** A label as the reader would give it, with no currency sign or thousands separators. Null if it is not a number. */
export function cleanNumberText(label: string): string | null {
  const text = label.split('/').map(cleanAmount).join('/');
  return isNumberText(text) ? text : null;
}

function figureValue(figure: string): number {
  if (!figure.includes(':')) return Number(figure) || 0;
  const size = figure
    .replace(/^[+-]/, '')
    .split(':')
    .reduce((total, part) => total * 60 + Number(part), 0);
  return figure.startsWith('-') && size > 0 ? -size : size;
}

function amountValue(amount: string, suffixes: Suffixes): number | null {
  const [figure, suffix] = splitSuffix(amount);
  if (suffix === '') return figureValue(figure);
  const worth = suffixes[suffix] ?? USUAL_SUFFIXES[suffix];
  // Rounded, so that 1.1K is 1100 to the last bit.
  return worth === undefined ? null : Number((figureValue(figure) * worth).toPrecision(15));
}

export interface ParsedNumber {
  /** `mm:ss` and `h:mm:ss` count in seconds. Null if its suffix is not known. */
  value: number | null;
  /** The second number of `4967/16650`. */
  outOf?: number | null;
}

/** The worth of a text that `cleanNumberText` or the reader gave. */
export function parseNumber(text: string, suffixes: Suffixes = {}): ParsedNumber {
  if (FIGURE.test(text)) return { value: figureValue(text) };
  const [value, outOf] = text.split('/').map((amount) => amountValue(amount, suffixes));
  return outOf === undefined ? { value } : { value, outOf };
}

/** The worth of the first amount, or NaN if its suffix is not known. */
export function numberValue(text: string): number {
  return parseNumber(text).value ?? Number.NaN;
}

/** What follows the whole number: ':00' for '12:05', '.0a' for '1.2K', and '/0' for a second number of any length. */
export function tailOf(text: string): string {
  const rest = text.replace(/^[+-]?\d*/, '');
  if (rest === '') return rest;
  return rest
    .replace(/\/\d+/, '/0')
    .replace(/\d/g, '0')
    .replace(/\p{L}+/gu, 'a');
}

/** Whether a thousands separator could stand just before the character at `index`. */
export function startsThousand(text: string, index: number): boolean {
  if (index === 0 || !isDigit(text[index - 1])) return false;
  let end = index;
  while (end < text.length && isDigit(text[end])) end++;
  return end > index && (end - index) % 3 === 0;
}
