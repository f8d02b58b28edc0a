import { distance } from 'fastest-levenshtein';
import type { Rect } from '../../core/geometry.ts';
import { isIdeograph, type Letter, type TextLine, textOf } from './line.ts';

export interface FoundText {
  /** As it was read. */
  text: string;
  region: Rect;
  score: number;
}

/** In many fonts these are one shape, and only the word around them tells which is meant. */
const ALIKE = ['o0', 'il1|'];
const isWordly = (char: string): boolean => /[\p{L}\p{N}]/u.test(char) && !isIdeograph(char);
const isDigit = (char = ''): boolean => /\d/.test(char);

/** Without letter case or accents. */
const plain = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/[‘’]/g, "'");

/** The characters to look for. */
export const spellingOf = (phrase: string): string[] => [...plain(phrase).replace(/\s/g, '')];

function isRead(wanted: string, { char }: Letter, isInWord: boolean): boolean {
  const read = plain(char);
  return read === wanted || (isInWord && ALIKE.some((alike) => alike.includes(wanted) && alike.includes(read)));
}

/** Whether one word ends and another begins just before the letter at `at`. */
function isWordEdge(letters: readonly Letter[], at: number): boolean {
  if (at === 0 || at === letters.length || letters[at].isAfterSpace) return true;
  const [farBefore, before, after, farAfter] = [-2, -1, 0, 1].map((step) => letters[at + step]?.char ?? '');
  // 200 is no whole word in 1,200, nor is 1.
  if (/^\d[.,:]\d$/.test(farBefore + before + after) || /^\d[.,:]\d$/.test(before + after + farAfter)) return false;
  return !isWordly(before) || !isWordly(after) || isDigit(before) !== isDigit(after);
}

function boxOf({ letters, region }: TextLine, from: number, to: number): Rect {
  const reach = region.height / 2;
  const left = from === 0 ? region.x : Math.max(letters[from].x - reach, (letters[from - 1].x + letters[from].x) / 2);
  const last = letters[to - 1].x;
  const right = to === letters.length ? region.x + region.width : Math.min(last + reach, (last + letters[to].x) / 2);
  return { ...region, x: Math.round(left), width: Math.max(1, Math.round(right) - Math.round(left)) };
}

export function partOf(line: TextLine, from: number, to: number): FoundText {
  const own = line.letters.slice(from, to);
  return { text: textOf(own), region: boxOf(line, from, to), score: Math.min(...own.map(({ chance }) => chance)) };
}

/** Each place in the line where the phrase stands as whole words, in any letter case. */
export function findInLine(line: TextLine, phrase: string): FoundText[] {
  const found = findSpelling(line, spellingOf(phrase));
  // Serif fonts join f and i into one shape, which the recogniser takes for an f.
  const joined = phrase.replace(/fi(?=\p{L}{2})/giu, 'f');
  return found.length > 0 || joined === phrase ? found : findSpelling(line, spellingOf(joined));
}

function findSpelling(line: TextLine, wanted: string[]): FoundText[] {
  const hasLetter = (at: number): boolean => /\p{L}/u.test(wanted[at] ?? '');
  const isInWord = wanted.map((_, at) => hasLetter(at) && (hasLetter(at - 1) || hasLetter(at + 1)));
  const { letters } = line;
  const found: FoundText[] = [];
  for (let from = 0; from + wanted.length <= letters.length; from++) {
    const to = from + wanted.length;
    if (!wanted.every((char, at) => isRead(char, letters[from + at], isInWord[at]))) continue;
    const isNumberForWord = isInWord.includes(true) && letters.slice(from, to).every(({ char }) => isDigit(char));
    if (isNumberForWord || !isWordEdge(letters, from) || !isWordEdge(letters, to)) continue;
    found.push(partOf(line, from, to));
    from = to - 1;
  }
  return found;
}

/** The line's words and marks, each with its box. */
export function wordsOf(line: TextLine): FoundText[] {
  const starts = line.letters.map((_, at) => at).filter((at) => isWordEdge(line.letters, at));
  return starts.map((from, at) => partOf(line, from, starts[at + 1] ?? line.letters.length));
}

/** Whether the line would hold the phrase but for a letter or a space, so that it is worth reading again. */
export function nearlyHolds({ text }: TextLine, phrase: string): boolean {
  const [read, wanted] = [text, phrase].map((one) => spellingOf(one).join(''));
  const slips = Math.floor(wanted.length / 4);
  return [...read].some((_, from) =>
    [-1, 0, 1].some((extra) => distance(read.slice(from, from + wanted.length + extra), wanted) <= Math.min(2, slips)),
  );
}
