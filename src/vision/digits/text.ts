export const DIGITS = '0123456789';

const NUMBER = /^[+-]?\d+(\.\d+|(:[0-5]\d){1,2}(\.\d+)?)?$/;
const GROUPED = /^[+-]?\d{1,3}([,\s'’_]\d{3})+(\.\d+)?$|^[+-]?\d{1,3}(\.\d{3}){2,}$/;

export function isDigit(char: string): boolean {
  return char >= '0' && char <= '9';
}

export function isNumberText(text: string): boolean {
  return NUMBER.test(text);
}

/** A label as the reader would give it, with no thousands separators. Null if it is not a number. */
export function cleanNumberText(label: string): string | null {
  const signed = label.trim().replace(/^[−–]/, '-');
  const text = GROUPED.test(signed) ? signed.replace(/[,\s'’_]|\.(?=\d{3}\.)|(?<=\.\d{3})\./g, '') : signed;
  return isNumberText(text) ? text : null;
}

/** `mm:ss` and `h:mm:ss` count in seconds. */
export function numberValue(text: string): number {
  if (!text.includes(':')) return Number(text) || 0;
  const size = text
    .replace(/^[+-]/, '')
    .split(':')
    .reduce((total, part) => total * 60 + Number(part), 0);
  return text.startsWith('-') && size > 0 ? -size : size;
}

/** What follows the whole number, with digits as 0: ':00' for '12:05'. */
export function tailOf(text: string): string {
  return text.replace(/^[+-]?\d*/, '').replace(/\d/g, '0');
}

/** Whether a thousands separator could stand just before the character at `index`. */
export function startsThousand(text: string, index: number): boolean {
  if (index === 0 || !isDigit(text[index - 1])) return false;
  let end = index;
  while (end < text.length && isDigit(text[end])) end++;
  return end > index && (end - index) % 3 === 0;
}
