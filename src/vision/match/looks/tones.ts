// The ground, the darkest and the lightest of a picture. How each has moved tells a lit control from a disabled one.
import { growRect, type Point, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { channelValue, GREY } from '../channels.ts';

/** A picture's rim may be what is round the control, so tones are taken this share of its shorter side further in. */
const INSET_SHARE = 0.17;
const MOST_SAMPLES = 200;
/** The darkest and the lightest are this share of the range of grey, and the ground is as near to the median. */
const BAND_SHARE = 0.15;
/** Dimming shows in what is lightest, which may otherwise fall by this much: in levels, plus a share of itself. */
const DIMMING = { levels: 6, share: 0.05 };
/** A thin stroke is partly ground, and follows it by up to this share. */
export const INK_FOLLOWS = 0.2;
/** Tones that are fewer levels apart than this are one. */
export const LEAST_GAP = 24;

/** Grey, and how far red and blue stand from it. */
export interface Colour {
  grey: number;
  red: number;
  blue: number;
}

/** Some pixels of about one grey, and their mean colour. */
export interface Tone extends Colour {
  places: Point[];
}

export type Tones<Each = Tone> = Record<'dark' | 'ground' | 'light', Each>;

export const greyAt = ({ data }: Image, pixel: number): number => channelValue(GREY, data, pixel * 4);

/** At a place that may lie between pixels. */
export function greyBetween(image: Image, x: number, y: number): number {
  const across = Math.max(0, Math.min(image.width - 1.001, x));
  const down = Math.max(0, Math.min(image.height - 1.001, y));
  const right = across - Math.floor(across);
  const below = down - Math.floor(down);
  const pixel = Math.floor(down) * image.width + Math.floor(across);
  const upper = (1 - right) * greyAt(image, pixel) + right * greyAt(image, pixel + 1);
  const lower = (1 - right) * greyAt(image, pixel + image.width) + right * greyAt(image, pixel + image.width + 1);
  return (1 - below) * upper + below * lower;
}

export const vividnessOf = ({ red, blue }: Colour): number => Math.hypot(red, blue);

export const hueGap = (a: Colour, b: Colour): number => Math.hypot(a.red - b.red, a.blue - b.blue);

export function meanColour(image: Image, places: Point[], corner: Point = { x: 0, y: 0 }): Colour {
  let grey = 0;
  let red = 0;
  let blue = 0;
  for (const { x, y } of places) {
    const pixel = (corner.y + y) * image.width + corner.x + x;
    grey += greyAt(image, pixel);
    red += image.data[pixel * 4];
    blue += image.data[pixel * 4 + 2];
  }
  return { grey: grey / places.length, red: (red - grey) / places.length, blue: (blue - grey) / places.length };
}

/** By steps of the golden ratio, which fall in with no row or column, and spread the first few as well as all. */
export function spreadSample<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor(((index * 0.618034) % 1) * items.length)]);
}

/** Null if the picture's middle is not part of it. */
export function tonesOf(picture: Image): Tones | null {
  const inner = growRect(wholeOf(picture), -Math.floor(INSET_SHARE * Math.min(picture.width, picture.height)));
  const pixels: number[] = [];
  for (let y = inner.y; y < inner.y + inner.height; y++) {
    for (let pixel = y * picture.width + inner.x, end = pixel + inner.width; pixel < end; pixel++)
      if (picture.data[pixel * 4 + 3] === 255) pixels.push(pixel);
  }
  if (pixels.length === 0) return null;
  const greys = new Uint8Array(pixels.map((pixel) => greyAt(picture, pixel)));
  const sorted = greys.toSorted();
  const [darkest, median, lightest] = [0.003, 0.5, 0.997].map((share) => sorted[Math.floor(share * sorted.length)]);
  const toneAt = (grey: number): Tone => {
    const band = pixels.filter((_, index) => Math.abs(greys[index] - grey) <= BAND_SHARE * (lightest - darkest));
    const places = spreadSample(band, MOST_SAMPLES).map((pixel) => ({
      x: pixel % picture.width,
      y: Math.floor(pixel / picture.width),
    }));
    return { places, ...meanColour(picture, places) };
  };
  return { dark: toneAt(darkest), ground: toneAt(median), light: toneAt(lightest) };
}

/** What a crop shows where the picture has its tones. */
export function tonesIn(seen: Image, { dark, ground, light }: Tones): Tones<Colour> {
  const [darkNow, groundNow, lightNow] = [dark, ground, light].map(({ places }) => meanColour(seen, places));
  return { dark: darkNow, ground: groundNow, light: lightNow };
}

type Mark = 'dark' | 'light';

/** The tones that stand out from the ground. */
export const marksOf = (tones: Tones): Mark[] =>
  (['dark', 'light'] as const).filter((mark) => Math.abs(tones[mark].grey - tones.ground.grey) >= LEAST_GAP);

/** The share of its contrast with the ground that a mark has kept. */
export const strengthOf = (mark: Mark, was: Tones, now: Tones<Colour>): number =>
  (now[mark].grey - now.ground.grey) / (was[mark].grey - was.ground.grey);

export function isDimmed(was: Tones, now: Tones<Colour>): boolean {
  const followed = INK_FOLLOWS * Math.max(0, was.ground.grey - now.ground.grey);
  return was.light.grey - now.light.grey > DIMMING.levels + DIMMING.share * was.light.grey + followed;
}

/** How much of a colour shows in another: 1 if it is the same, and 0 if it has gone grey. */
export const colourKept = (was: Colour, now: Colour): number =>
  (was.red * now.red + was.blue * now.blue) / Math.max(1, vividnessOf(was) ** 2);
