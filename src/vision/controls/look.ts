// Whether a control looks as it did: not greyed, dimmed or relettered, though it may have bobbed or changed a digit.
import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';

/** The shares of a channel's pixels at which it is read: its darkest ink, its face and its lightest ink. */
const TONE_SHARES = [0.01, 0.5, 0.99];
/** In levels. */
const [SAME_TONE, PLAIN] = [24, 6];
const SAME_PATTERN = 0.55;
const PATTERN_ROWS = 12;

export interface ControlLook {
  tones: number[];
  /** Its brightness at a small size, less the mean and scaled to length 1. Null if it is plain. */
  pattern: number[] | null;
}

function tonesOf({ data }: Image, channel: number): number[] {
  const levels = new Uint8Array(data.length / 4).map((_, at) => data[4 * at + channel]).sort();
  return TONE_SHARES.map((share) => levels[Math.floor(share * levels.length)]);
}

export function lookOf(image: Image): ControlLook {
  const scale = Math.min(1, PATTERN_ROWS / Math.min(image.width, image.height));
  const { data } = resizeImage(image, {
    width: Math.ceil(image.width * scale),
    height: Math.ceil(image.height * scale),
  });
  const levels = Array.from(
    { length: data.length / 4 },
    (_, at) => (data[4 * at] + data[4 * at + 1] + data[4 * at + 2]) / 3,
  );
  const mean = levels.reduce((sum, level) => sum + level, 0) / levels.length;
  const length = Math.sqrt(levels.reduce((sum, level) => sum + (level - mean) ** 2, 0));
  return {
    tones: [0, 1, 2].flatMap((channel) => tonesOf(image, channel)),
    pattern: length < PLAIN * Math.sqrt(levels.length) ? null : levels.map((level) => (level - mean) / length),
  };
}

const likenessOf = (a: number[], b: number[]): number => a.reduce((sum, level, at) => sum + level * b[at], 0);

/** Whether both show the same caption or drawing, in whatever colours. */
export const hasSamePattern = (a: ControlLook, b: ControlLook): boolean =>
  a.pattern !== null && b.pattern !== null && likenessOf(a.pattern, b.pattern) >= SAME_PATTERN;

/** Up to 1, the two look alike. They must be of one box. */
export function lookDistance(a: ControlLook, b: ControlLook): number {
  const tone = Math.max(...a.tones.map((level, at) => Math.abs(level - b.tones[at])));
  const likeness = a.pattern && b.pattern ? likenessOf(a.pattern, b.pattern) : 1;
  return Math.max(tone / SAME_TONE, (1 - likeness) / (1 - SAME_PATTERN));
}
