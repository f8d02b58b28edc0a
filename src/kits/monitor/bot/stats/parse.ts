import { parseNumber, type Suffixes } from '../../../../api/index.ts';
import type { StatField } from './fields.ts';

const COUNT = /^(0|[1-9]\d{0,11}|[1-9]\d{0,2}([,. ])\d{3}(\2\d{3}){0,2})$/;
const SUFFIXED = /^\d{1,4}([.,]\d{1,3})?\p{L}{1,2}$/u;
const DURATION = /^(?:(\d{1,3}):(?=[0-5]\d:))?(\d{1,3}):([0-5]\d)$/;

/** `1234`, `1,234`, `1.234` or `1 234`. Anything else, such as `1,23`, is a misreading. */
export function parseCount(text: string): number | null {
  return COUNT.test(text) ? Number(text.replace(/\D/g, '')) : null;
}

/** `12:05` or `1:12:05`, in seconds. */
export function parseDuration(text: string): number | null {
  const [, hours = 0, minutes, seconds] = DURATION.exec(text) ?? [];
  return seconds === undefined ? null : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
}

/** `619.30Q` or `1,5K`, whether or not the suffix is known. */
export const hasSuffix = ({ kind }: StatField, text: string): boolean => kind === 'count' && SUFFIXED.test(text);

export function parseStat(field: StatField, text: string, suffixes?: Suffixes): number | null {
  if (hasSuffix(field, text)) return parseNumber(text.replace(',', '.'), suffixes).value;
  // With no other character beside it, OCR cannot tell a zero from the letter.
  if (field.kind === 'count') return /^[Oo]$/.test(text) ? 0 : parseCount(text);
  return parseDuration(text);
}

/** The words that follow one of the field's labels on a line, up to the next label. Null if the line has no such label. */
export function wordsAfterLabel<Word extends { text: string }>({ labels }: StatField, line: Word[]): Word[] | null {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const words = line.filter(({ text }) => letters(text) !== '');
  const wanted = labels.map(letters);
  for (let start = 0; start < words.length; start++) {
    for (let end = start, label = ''; end < words.length; end++) {
      label += letters(words[end].text);
      if (!wanted.includes(label)) continue;
      const rest = words.slice(end + 1);
      const nextLabel = rest.findIndex(({ text }) => /^(\p{L}{3,}|(?![万亿億])\p{sc=Han})/u.test(text));
      return nextLabel < 0 ? rest : rest.slice(0, nextLabel);
    }
  }
  return null;
}
