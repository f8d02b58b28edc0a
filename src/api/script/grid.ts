// Says what each cell of a grid holds.
import type { Reading } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { LEAST_PIXELS, maskOf, USUAL_TOLERANCE } from '../../vision/colour/blobs.ts';
import { LastAnswers } from '../last-answers.ts';
import { notCaptured } from '../numbers.ts';
import { objectionsTo } from '../targets.ts';
import { isSlow, looksOf, type Search, type Sense, type Sought } from './locators.ts';
import { cellRegion, cellsAsText } from './parts.ts';

type Colour = Sought & { kind: 'colour' };
/** How surely a cell holds one kind of thing: 0 for not at all. */
type Weigher = (frame: Frame, cell: Rect) => Promise<number>;

/** Of a cell's width and height, on each side. A neighbour may reach this far into it. */
const MARGIN = 0.1;

/** Up to 1. The middle counts most, so that a piece outweighs the square that it stands on. */
function colourWeight(image: Image, { rgb, options }: Colour): number {
  const { width, height } = image;
  const { tolerance = USUAL_TOLERANCE, leastPixels = Math.min(LEAST_PIXELS, (width * height) / 10) } = options;
  const mask = maskOf(image, rgb, tolerance);
  let [pixels, weight] = [0, 0];
  for (let at = 0; at < mask.length; at++) {
    if (!mask[at]) continue;
    const [x, y] = [((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height];
    const inwards = Math.min(x, 1 - x, y, 1 - y) - MARGIN;
    if (inwards <= 0) continue;
    pixels++;
    weight += inwards ** 2;
  }
  return pixels >= leastPixels ? weight / mask.length : 0;
}

async function weigherFor(search: Search, senseFor: (search: Search) => Promise<Sense>): Promise<Weigher> {
  const looks = looksOf(search);
  if (looks.every((look): look is Colour => look.kind === 'colour'))
    return async (frame, cell) => Math.max(...looks.map((look) => colourWeight(frame.crop(cell) as Image, look)));
  const sense = await senseFor(search);
  // A picture or a word says more than any colour.
  const weightOf = (match: Reading): number => (objectionsTo(match).isPart ? 0 : 1 + match.score);
  return async (frame, cell) => Math.max(0, ...(await sense(frame, cell, false)).map(weightOf));
}

export async function gridSense(
  sought: Sought & { kind: 'grid' },
  senseFor: (search: Search) => Promise<Sense>,
  reuseAnswers: boolean,
): Promise<Sense> {
  const { rows, columns, cells } = sought;
  const kinds: [string, Weigher][] = [];
  for (const [key, search] of Object.entries(cells)) kinds.push([key, await weigherFor(search, senseFor)]);
  const keyIn = async (frame: Frame, cell: Rect): Promise<string | null> => {
    let best: [string | null, number] = [null, 0];
    for (const [key, weigh] of kinds) {
      const weight = await weigh(frame, cell);
      if (weight > best[1]) best = [key, weight];
    }
    return best[0];
  };
  const read = async (frame: Frame, box: Rect): Promise<string> => {
    const keys = Array.from({ length: rows }, (): (string | null)[] => []);
    for (const [row, line] of keys.entries())
      while (line.length < columns) line.push(await keyIn(frame, cellRegion(box, row, line.length, rows, columns)));
    return cellsAsText(keys);
  };
  // Words are read from finer pixels than these, and the reader remembers them itself.
  const answers = new LastAnswers<Promise<string>>(reuseAnswers && !isSlow(sought));
  return async (frame, region) => {
    const image = frame.crop(region);
    if (!image) return [notCaptured(region)];
    const value = await answers.of('', image, () => read(frame, region));
    return [{ value, region, score: 1, detail: { parts: 'cells' } }];
  };
}
