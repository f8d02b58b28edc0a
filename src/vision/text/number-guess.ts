import { growRect, intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { cleanNumberText, parseNumber } from '../digits/text.ts';
import { type FoundText, partOf } from './find.ts';
import { lineOf, type TextLine } from './line.ts';
import type { TextModels } from './models.ts';
import { readNumber } from './numbers/read.ts';
import { MAY_BE_LONGER } from './numbers/unread-ink.ts';
import { mainLineBox } from './page.ts';
import { withoutUnlitSegments } from './unlit.ts';

const AMOUNT = String.raw`(?:\d{1,3}(?: \d{3})+(?!\d)|\d(?:[\d:]|[.,'](?=\d))*)(?:(?:Qa|Qi|[kKMBTqQ万亿億])(?![A-Za-z]))?`;
const NUMBER = new RegExp(String.raw`(?:(?<![\p{L}\d])[-+]\p{Sc}?)?${AMOUNT}(?: ?/ ?${AMOUNT})?`, 'u');

export interface NumberGuess {
  /** As a label would have it. Null if no number was seen. */
  text: string | null;
  /** Whether at least two ways of looking gave this, and more than gave anything else. */
  isAgreed: boolean;
  others: string[];
}

/** The first number in a line, without any icon, currency sign or unit. */
function numberIn({ text }: TextLine): string | null {
  const [shown] = NUMBER.exec(text.replace(/(?<=\d[.,:]) | (?=[.,:]\d)/g, '')) ?? [];
  return shown === undefined ? null : cleanNumberText(shown);
}

/** Each number in a line, with its box and its text as a label would have it. */
export function numbersIn(line: TextLine): FoundText[] {
  const lettersBefore = (end: number): number => [...line.text.slice(0, end).replaceAll(' ', '')].length;
  return [...line.text.matchAll(new RegExp(NUMBER, 'gu'))].flatMap(({ 0: shown, index }) => {
    const text = cleanNumberText(shown);
    return text === null ? [] : { ...partOf(line, lettersBefore(index), lettersBefore(index + shown.length)), text };
  });
}

/** What the general reader makes of a box that should hold a number. It is a witness, and can be sure of a mistake. */
export async function guessNumber(models: TextModels, crop: Image): Promise<NumberGuess> {
  const image = withoutUnlitSegments(crop);
  const seen = await readNumber(models, image);
  // Letters that are no known suffix are most often a unit, which a label leaves out.
  if (seen?.doubt === null && parseNumber(seen.text).value !== null)
    return { text: seen.text, isAgreed: true, others: [] };
  const whole = wholeOf(image);
  const box = (await mainLineBox(models, image)) ?? whole;
  const look = async (region: Rect, squeeze: number): Promise<string | null> =>
    numberIn(lineOf(await models.characters(cropImage(image, region), squeeze), region));
  // Each way of looking makes mistakes of its own.
  const texts = [await look(box, 1), await look(whole, 1.4)];
  if (texts[0] !== texts[1] || texts[0] === null) {
    const roomy = intersect(growRect(box, Math.ceil(box.height / 5)), whole) ?? whole;
    texts.push(await look(roomy, 1.15), await look(whole, 0.85));
  }
  const votes = (text: string | null): number => texts.filter((one) => one === text).length;
  const [text = null, ...others] = [...new Set(texts.filter((one) => one !== null))].sort(
    (a, b) => votes(b) - votes(a),
  );
  // Every look may lose the same zero, which teaching would then learn as a unit.
  const isShort = seen?.doubt === MAY_BE_LONGER && seen.text === text;
  return { text, isAgreed: !isShort && votes(text) >= 2 && others.every((other) => votes(other) < 2), others };
}
