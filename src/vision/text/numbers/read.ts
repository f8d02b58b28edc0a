import { intersect, type Rect, scaleRect, wholeOf } from '../../../core/geometry.ts';
import { cropImage, type Image } from '../../../core/image.ts';
import { lineOf } from '../line.ts';
import type { TextModels } from '../models.ts';
import { mainLineBox } from '../page.ts';
import { type CheckedNumber, checkNumber } from './check.ts';
import { atTracingSize, inkRowsOf, roomAround } from './ink.ts';

/** The chance that every digit needs in a single look, and in the better of two that agree. */
const [SURE_ALONE, SURE_TWICE] = [0.99, 0.85];
/** Drawn out, a line gives up doubled digits that were lost. */
const SECOND_LOOK = 1.4;
/** The suffixes O, S and B pass for these digits in every look. */
const MAY_END_IN_A_SUFFIX = /\.\d+[058]$/;

/** A number's text as a label would have it, and why it cannot be trusted, if so. */
export type NumberSeen = Pick<CheckedNumber, 'text' | 'doubt'>;

/** The number in a box, or null if it shows none. One that the ink bears out costs a single look of the recogniser. */
export async function readNumber(models: TextModels, image: Image): Promise<NumberSeen | null> {
  const [whole, traced] = [wholeOf(image), atTracingSize(image)];
  const rows = inkRowsOf(traced);
  if (rows.length === 0) return null;
  const look = async (region: Rect, squeeze: number): Promise<CheckedNumber | null> => {
    const characters = await models.characters(cropImage(image, region), squeeze);
    const { letters } = lineOf(
      characters.filter(({ char }) => /^\S$/u.test(char)),
      region,
    );
    return checkNumber(
      traced,
      rows,
      letters.map((one) => ({ ...one, x: (one.x * traced.width) / image.width })),
    );
  };
  const first = await look(
    intersect(scaleRect(roomAround(traced, rows[0].box), traced, image, true), whole) ?? whole,
    1,
  );
  if (first?.doubt === null && first.isCounted && first.chance >= SURE_ALONE) return first;
  // A second look cannot clear a doubt, only bear out a reading that has none.
  if (!first || first.doubt !== null) return first;
  const second = await look((await mainLineBox(models, image)) ?? whole, SECOND_LOOK);
  if (second && second.text !== first.text) return { ...first, doubt: `it may also be ${second.text}` };
  const chance = Math.max(first.chance, second?.chance ?? 0);
  const isSure = second && chance >= (MAY_END_IN_A_SUFFIX.test(first.text) ? SURE_ALONE : SURE_TWICE);
  return { text: first.text, doubt: isSure ? second.doubt : 'its digits are not clear' };
}
