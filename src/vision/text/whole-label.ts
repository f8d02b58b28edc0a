// Whether a phrase is all that a control says. Its numbers and icons do not count.
import { median } from '../../core/statistics.ts';
import type { Span } from './find.ts';
import { isUnspaced, type Letter, type TextLine, textOf } from './line.ts';

/** A wider blank than both of these parts two labels: a share of the line's height, and a number of letters. */
const [WIDE_GAP, WIDE_GAP_LETTERS] = [0.55, 1.8];
/** In heights. An ideograph's middle is half of this from the line's end, so with more room one went unread. */
const ROOM_FOR_IDEOGRAPH = 1.15;
const SURE_LETTER = 0.85;
const DIVIDER = /[|·•│]/;
/** Such as x10, 1.5K, 2e9 and 5m. */
const AMOUNT = /(?:(?<!\p{L})[x×])?\d[\d.,:]*(?:e\d+|(?:Q[ai]|[KMBTQkmqshdx万亿億])(?!\p{L}))?/gu;

/** `numbered` is the whole label but for a number. */
export type Fit = 'whole' | 'numbered' | 'part';

/** The letters of the label that a span stands in, since one line may be a row of tabs. */
function labelAround({ letters, region }: TextLine, [from, to]: Span): Span {
  const pitch = median(letters.slice(1).map(({ x }, at) => x - letters[at].x)) / region.height;
  const usualGap = letters.length > 3 ? median(letters.slice(1).map(({ gap }) => gap)) : Number.POSITIVE_INFINITY;
  const startsLabel = (at: number): boolean => {
    if (at === 0 || at === letters.length) return true;
    const [before, { char, gap }] = [letters[at - 1], letters[at]];
    const widest = Math.max(WIDE_GAP, 2 * usualGap, isUnspaced(char) ? 0 : WIDE_GAP_LETTERS * pitch);
    return gap >= widest || DIVIDER.test(before.char + char);
  };
  let [start, end] = [from, to];
  while (!startsLabel(start)) start--;
  while (!startsLabel(end)) end++;
  return [start, end];
}

/** An icon is read as a mark, as one doubtful letter, or as an ideograph among Latin letters. */
function saysMore(rest: readonly Letter[], isUnspacedPhrase: boolean): boolean {
  const words = textOf(rest).replace(AMOUNT, '').match(/\p{L}/gu) ?? [];
  if (words.length !== 1) return words.length > 1;
  if (isUnspaced(words[0]) || isUnspacedPhrase) return isUnspaced(words[0]) && isUnspacedPhrase;
  return rest.some(({ char, chance }) => char === words[0] && chance >= SURE_LETTER);
}

/** How well a span fills its label, and that label's text. */
export function fitIn(line: TextLine, span: Span): { fit: Fit; label: string } {
  const { letters, region } = line;
  const [start, end] = labelAround(line, span);
  const label = textOf(letters.slice(start, end));
  const [own, rests] = [letters.slice(...span), [letters.slice(start, span[0]), letters.slice(span[1], end)]];
  const isUnspacedPhrase = own.some(({ char }) => isUnspaced(char));
  const room = Math.max(
    start === 0 ? letters[0].x - region.x : 0,
    end === letters.length ? region.x + region.width - letters[end - 1].x : 0,
  );
  const mayHideMore = isUnspacedPhrase && room > ROOM_FOR_IDEOGRAPH * region.height;
  if (mayHideMore || rests.some((rest) => saysMore(rest, isUnspacedPhrase))) return { fit: 'part', label };
  if (!rests.flat().some(({ char }) => /\d/.test(char))) return { fit: 'whole', label };
  // One number is no aside to another.
  return { fit: /\p{L}/u.test(textOf(own)) ? 'numbered' : 'part', label };
}
