import type { Image } from '../../core/image.ts';

const HUE_BINS = 18;
/** Pixels with less colour than this have no hue to speak of, and are counted by brightness. */
const LEAST_CHROMA = 24;
const GREY_BINS = 4;
const SAMPLED_PIXELS = 20_000;
const BYTES_PER_BIN = 2;
const WHOLE = 0xffff;

/** The shares of a picture in each of 18 hues and 4 greys, as text that can be kept in a profile. */
export type HueHistogram = string;

/** From 0 up to 6, once round the colour wheel. */
function hueOf(red: number, green: number, blue: number, top: number, chroma: number): number {
  if (top === red) return ((green - blue) / chroma + 6) % 6;
  return top === green ? (blue - red) / chroma + 2 : (red - green) / chroma + 4;
}

export function hueHistogram({ data, width, height }: Image): HueHistogram {
  const counts = new Float64Array(HUE_BINS + GREY_BINS);
  const step = Math.max(1, Math.floor(Math.sqrt((width * height) / SAMPLED_PIXELS)));
  let total = 0;
  for (let y = 0; y < height; y += step) {
    for (let x = 0; x < width; x += step, total++) {
      const at = (y * width + x) * 4;
      const top = Math.max(data[at], data[at + 1], data[at + 2]);
      const chroma = top - Math.min(data[at], data[at + 1], data[at + 2]);
      if (chroma < LEAST_CHROMA) {
        counts[HUE_BINS + Math.floor((top * GREY_BINS) / 256)]++;
        continue;
      }
      // A pixel is shared between two bins, so that a hue on their border does not jump with noise.
      const place = (hueOf(data[at], data[at + 1], data[at + 2], top, chroma) * HUE_BINS) / 6;
      const bin = Math.floor(place);
      counts[bin % HUE_BINS] += 1 - (place - bin);
      counts[(bin + 1) % HUE_BINS] += place - bin;
    }
  }
  const bytes = Buffer.alloc(counts.length * BYTES_PER_BIN);
  for (const [bin, count] of counts.entries())
    bytes.writeUInt16BE(Math.round((count * WHOLE) / total), bin * BYTES_PER_BIN);
  return bytes.toString('base64');
}

/** The share of pixels that two histograms have in common, from 0 to 1. */
export function hueLikeness(a: HueHistogram, b: HueHistogram): number {
  const [first, second] = [Buffer.from(a, 'base64'), Buffer.from(b, 'base64')];
  let shared = 0;
  for (let at = 0; at + BYTES_PER_BIN <= Math.min(first.length, second.length); at += BYTES_PER_BIN)
    shared += Math.min(first.readUInt16BE(at), second.readUInt16BE(at));
  return Math.min(1, shared / WHOLE);
}
