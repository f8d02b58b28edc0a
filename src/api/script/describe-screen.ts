// What a time-out says of the screen that it ended on.

import type { Reading } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import type { Image } from '../../core/image.ts';
import { listFirst } from '../../core/lists.ts';
import { faintnessOf, lightingOf, tonesOf } from '../../vision/controls/faintness.ts';
import { isUnspaced } from '../../vision/text/line.ts';
import type { WordReader } from '../words.ts';

const LINES_SHOWN = 8;
/** With this share of its words dimmed, something lies over a screen. */
const MUCH_DIMMED = 0.25;

const hasWord = ({ value }: Reading<string>): boolean => /\p{L}{2}/u.test(String(value)) || isUnspaced(String(value));

function quoted(lines: readonly Reading<string>[]): string {
  const largest = lines.toSorted(
    (a, b) => Number(hasWord(b)) - Number(hasWord(a)) || b.region.height - a.region.height,
  );
  return listFirst(
    LINES_SHOWN,
    largest.map(({ value }) => JSON.stringify(value)),
  );
}

/** `image` is all of the frame. */
export async function describeScreen(words: WordReader, frame: Frame, image: Image): Promise<string> {
  const lines = await words.lines(frame);
  const lighting = lightingOf(image);
  const dimmed = lines.filter(({ region }) => {
    const faintness = faintnessOf(tonesOf(image, region), region, () => lighting);
    return faintness === 'dimmed' || faintness === 'covered';
  });
  const inFront = lines.filter((line) => !dimmed.includes(line));
  const isCovered = dimmed.length > 0 && dimmed.filter(hasWord).length >= MUCH_DIMMED * lines.filter(hasWord).length;
  if (!isCovered) return lines.length > 0 ? `The screen reads ${quoted(lines)}` : 'No text is on screen';
  const cover = inFront.length > 0 ? `, and reads ${quoted(inFront)}` : '';
  return `Something seems to cover the game${cover}. Dimmed behind it: ${quoted(dimmed)}`;
}
