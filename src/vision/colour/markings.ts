import type { Image } from '../../core/image.ts';
import { cellMeans } from '../cells.ts';
import { lumaOf } from '../luma.ts';

const CELLS = { width: 14, height: 12 };
/** In levels. Less than this is a gradient, noise or a blurred background. */
const FAINT = 5;
const COUNT = (CELLS.width - 2) * (CELLS.height - 2);
const [first, second] = [0, 1].map(() => Buffer.alloc(COUNT));

/** What is drawn on a region, such as a tick or a word, apart from its colour and shading. It is text, to keep in a state. */
export type Markings = string;

export function markingsOf(image: Image): Markings {
  const { width } = CELLS;
  const luma = lumaOf({ ...CELLS, data: cellMeans(image, width, CELLS.height) });
  for (let cell = 0; cell < COUNT; cell++) {
    const at = (Math.floor(cell / (width - 2)) + 1) * width + (cell % (width - 2)) + 1;
    const around = (luma[at - 1] + luma[at + 1] + luma[at - width] + luma[at + width]) / 4;
    first.writeInt8(Math.max(-127, Math.min(127, Math.round(luma[at] - around))), cell);
  }
  return first.toString('base64');
}

function product(a: Markings, b: Markings): number {
  first.write(a, 'base64');
  second.write(b, 'base64');
  let sum = 0;
  for (let cell = 0; cell < COUNT; cell++) sum += ((first[cell] << 24) >> 24) * ((second[cell] << 24) >> 24);
  return sum / COUNT;
}

export function isUnmarked(markings: Markings): boolean {
  return product(markings, markings) < FAINT ** 2;
}

/** Up to 1, however bright or faded each is. Two regions with nothing drawn on them are alike. */
export function markingsLikeness(a: Markings, b: Markings): number {
  if (a === b) return 1;
  const [ofA, ofB] = [product(a, a), product(b, b)];
  return Math.max(ofA, ofB) < FAINT ** 2 ? 1 : product(a, b) / Math.sqrt(ofA * ofB || 1);
}
