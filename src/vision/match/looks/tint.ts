// A control that is lit or shaded evenly, as under the pointer. It keeps its hue, and its caption stays strong.
import type { Image } from '../../../core/image.ts';
import {
  type Colour,
  colourKept,
  greyAt,
  isDimmed,
  LEAST_GAP,
  marksOf,
  strengthOf,
  type Tones,
  vividnessOf,
} from './tones.ts';

/** In levels. Less than this is no tint. */
const LEAST_SHIFT = 5;
const MOST_LIFT = 80;
const MOST_SHADE_SHARE = 0.25;
const MOST_GAIN = 1.4;
/** A ground with less colour than this says nothing by losing it. */
const LEAST_VIVIDNESS = 10;
/** A disabled control fades, which takes contrast and colour alike. A tint leaves this share of each. */
const LEAST_KEPT = 0.78;
/** A ground that keeps all its colour has not faded, and so may come this much nearer to its caption. */
const UNFADED = { colour: 0.95, leastContrast: 0.6 };
/** Nor has one that gained contrast, so it may lose this much colour on its way to white. */
const LEAST_PALED = 0.6;

export interface Untinted {
  image: Image;
  /** The share of the picture's contrast that is left, at most 1. */
  contrast: number;
}

/** The least share of contrast that the ground keeps with another tone, or 0 if the change is no tint. */
function contrastKept(was: Tones, now: Tones<Colour>): number {
  const shift = now.ground.grey - was.ground.grey;
  if (Math.abs(shift) < LEAST_SHIFT || shift > MOST_LIFT || -shift > MOST_SHADE_SHARE * was.ground.grey) return 0;
  if (isDimmed(was, now) || now.light.grey > MOST_GAIN * was.light.grey) return 0;
  const colour = vividnessOf(was.ground) >= LEAST_VIVIDNESS ? colourKept(was.ground, now.ground) : undefined;
  const marks = marksOf(was);
  const shares = marks.map((tone) => {
    const share = strengthOf(tone, was, now);
    const isUnfaded = tone === 'light' && (colour ?? 0) >= UNFADED.colour;
    return share >= (isUnfaded ? UNFADED.leastContrast : LEAST_KEPT) ? share : 0;
  });
  const contrast = marks.length > 0 ? Math.min(...shares) : 0;
  return (colour ?? 1) >= (contrast > 1 && shift > 0 ? LEAST_PALED : LEAST_KEPT) ? Math.min(1, contrast) : 0;
}

/** For each grey of the picture, how far the tint has moved it. */
function shiftsOf(was: Tones, now: Tones<Colour>): Float32Array {
  const atGround = now.ground.grey - was.ground.grey;
  return new Float32Array(256).map((_, grey) => {
    const tone = grey < was.ground.grey ? 'dark' : 'light';
    const gap = was[tone].grey - was.ground.grey;
    const along = Math.abs(gap) < LEAST_GAP ? 0 : Math.min(1, (grey - was.ground.grey) / gap);
    return atGround + along * (now[tone].grey - was[tone].grey - atGround);
  });
}

/** The crop with its tint taken out, if it has one. */
export function withoutTint(picture: Image, seen: Image, was: Tones, now: Tones<Colour>): Untinted | null {
  const contrast = contrastKept(was, now);
  if (contrast === 0) return null;
  const shifts = shiftsOf(was, now);
  const deepening =
    vividnessOf(was.ground) >= LEAST_VIVIDNESS ? Math.min(MOST_GAIN, colourKept(was.ground, now.ground)) - 1 : 0;
  const data = new Uint8ClampedArray(seen.data);
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const grey = greyAt(picture, pixel);
    // An icon, or what is round the control, may have had none of the tint.
    const share = Math.max(0, Math.min(1, (greyAt(seen, pixel) - grey) / shifts[grey] || 0));
    for (let at = pixel * 4; at < pixel * 4 + 3; at++)
      data[at] -= share * (shifts[grey] + deepening * (picture.data[at] - grey));
  }
  return { image: { ...seen, data: new Uint8Array(data.buffer) }, contrast };
}
