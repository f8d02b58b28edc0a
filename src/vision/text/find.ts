import { distance } from 'fastest-levenshtein';
import type { Rect } from '../../core/geometry.ts';
import { isUnspaced, type Letter, type TextLine, textOf } from './line.ts';
import { fits, isDigit, type Pattern, patternsOf, spellingOf } from './spelling.ts';

export interface FoundText {
  /** As it was read. */
  text: string;
  region: Rect;
  score: number;
}

const isWordly = (char: string): boolean => /[\p{L}\p{N}]/u.test(char) && !isUnspaced(char);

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

/** From one letter up to another. */
export type Span = [from: number, to: number];

/** Whether a number that ends at the letter `at`, going this way, is part of a code, as in S4-1, 1-5 and 100K. */
function goesOnAsCode(letters: readonly Letter[], at: number, way: 1 | -1): boolean {
  let rest = '';
  for (let next = at + way; letters[next] && !letters[Math.max(next, next - way)].isAfterSpace; next += way)
    rest += letters[next].char;
  // Beside a longer word, it is likelier that a space was lost.
  return /^([-–/~][\d]|[A-Za-z]{1,2}(?![A-Za-z])|[万亿億])/.test(rest);
}

function spansOfPattern(letters: readonly Letter[], pattern: Pattern): Span[] {
  const spans: Span[] = [];
  for (let from = 0; from + pattern.length <= letters.length; from++) {
    const to = from + pattern.length;
    if (!pattern.every((allowed, at) => fits(allowed, letters[from + at].char))) continue;
    if (!isWordEdge(letters, from) || !isWordEdge(letters, to)) continue;
    const [first, last] = [pattern[0][0], pattern[pattern.length - 1][0]];
    if ((isDigit(first) && goesOnAsCode(letters, from, -1)) || (isDigit(last) && goesOnAsCode(letters, to - 1, 1)))
      continue;
    spans.push([from, to]);
    from = to - 1;
  }
  return spans;
}

/** Each place where the phrase stands as whole words, in any letter case. */
export function spansOf(letters: readonly Letter[], phrase: string): Span[] {
  return (
    patternsOf(phrase)
      .map((pattern) => spansOfPattern(letters, pattern))
      .find((spans) => spans.length > 0) ?? []
  );
}

/** The line's words and marks, each with its box. */
export function wordsOf(line: TextLine): FoundText[] {
  const starts = line.letters.map((_, at) => at).filter((at) => isWordEdge(line.letters, at));
  return starts.map((from, at) => partOf(line, from, starts[at + 1] ?? line.letters.length));
}

/** Whether the line would hold the phrase but for a letter or a space, so that it is worth reading again. */
export function nearlyHolds({ text }: TextLine, phrase: string): boolean {
  const [read, wanted] = [text, phrase].map((one) => spellingOf(one).join(''));
  const slips = Math.floor(wanted.length / (isUnspaced(wanted) ? 2 : 4));
  return [...read].some((_, from) =>
    [-1, 0, 1].some((extra) => distance(read.slice(from, from + wanted.length + extra), wanted) <= Math.min(2, slips)),
  );
}
