import type { StatField } from './fields.ts';

const COUNT = /^(0|[1-9]\d{0,11}|[1-9]\d{0,2}([,. ])\d{3}(\2\d{3}){0,2})$/;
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

export function parseStat({ kind }: StatField, text: string): number | null {
  // With no other character beside it, OCR cannot tell a zero from the letter.
  if (kind === 'count') return /^[Oo]$/.test(text) ? 0 : parseCount(text);
  return parseDuration(text);
}

/** The words that follow one of the field's labels on a line, up to the next label. Null if the line has no such label. */
export function wordsAfterLabel<Word extends { text: string }>({ labels }: StatField, line: Word[]): Word[] | null {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');
  const words = line.filter(({ text }) => letters(text) !== '');
  const wanted = labels.map(letters);
  for (let start = 0; start < words.length; start++) {
    for (let end = start, label = ''; end < words.length; end++) {
      label += letters(words[end].text);
      if (!wanted.includes(label)) continue;
      const rest = words.slice(end + 1);
      const nextLabel = rest.findIndex(({ text }) => /^[a-z]{3,}/i.test(text));
      return nextLabel < 0 ? rest : rest.slice(0, nextLabel);
    }
  }
  return null;
}
