import type { Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { greyAt, spreadSample } from './tones.ts';

/** An edge is two pixels this far apart. */
export const SPAN_PX = 2;

/** Its lighter pixel, from the middle of the picture, and the way to its darker one. */
export interface Edge {
  x: number;
  y: number;
  right: number;
  down: number;
  /** At the lighter pixel, between the two, and at the darker. */
  greys: [number, number, number];
}

/** Up to `count` edges, from all over a part of a picture, whose step in grey is at least `share` of the highest there. */
export function edgesOf(picture: Image, part: Rect, share: number, count: number): Edge[] {
  const { width, height, data } = picture;
  const otherOf = (index: number): number => (index >> 1) + (index & 1 ? width : 1) * SPAN_PX;
  // Two for each pixel: across, and down.
  const steps = new Uint8Array(2 * width * height);
  let highest = 1;
  for (let y = part.y; y < part.y + part.height - SPAN_PX; y++) {
    for (let index = 2 * (y * width + part.x), end = index + 2 * (part.width - SPAN_PX); index < end; index++) {
      if (data[(index >> 1) * 4 + 3] < 255 || data[otherOf(index) * 4 + 3] < 255) continue;
      steps[index] = Math.abs(greyAt(picture, index >> 1) - greyAt(picture, otherOf(index)));
      highest = Math.max(highest, steps[index]);
    }
  }
  const strong: number[] = [];
  for (let index = 0; index < steps.length; index++) if (steps[index] >= share * highest) strong.push(index);
  return spreadSample(strong, count).map((index) => {
    const [lighter, darker] = [index >> 1, otherOf(index)].sort((a, b) => greyAt(picture, b) - greyAt(picture, a));
    const [x, y] = [lighter % width, Math.floor(lighter / width)];
    return {
      x: x - (width - 1) / 2,
      y: y - (height - 1) / 2,
      right: (darker % width) - x,
      down: Math.floor(darker / width) - y,
      greys: [greyAt(picture, lighter), greyAt(picture, (lighter + darker) / 2), greyAt(picture, darker)],
    };
  });
}

/** How far the furthest is from the picture's middle, along either axis. */
export const radiusOf = (edges: Edge[]): number =>
  edges.reduce((most, { x, y }) => Math.max(most, Math.abs(x), Math.abs(y)), 8);
