// A see-through control over other scenery. Its ink is as it was, while its ground has changed all over, and unevenly.
import type { Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import type { Untinted } from './tint.ts';
import { type Colour, colourKept, greyAt, hueGap, INK_FOLLOWS, isDimmed, type Tones, vividnessOf } from './tones.ts';

/** In levels, as are the rest. Scenery could be taken for ink that stands out less. */
const LEAST_INK_CONTRAST = 80;
const INK_DRIFT = 12;
/** Scenery may move the ground's grey by this share of the ink's contrast, and its colour by these levels. */
const SHOWS_THROUGH = { share: 0.35, colour: 40 };
/** On the whole it may bring the ground only this share of the way to the ink, as a veil over the control does that too. */
const MOST_VEILED_SHARE = 0.2;
/** One thing in place of another leaves most of the ground as it was, and a new colour moves it all alike. */
const CHANGED = { levels: 6, share: 0.6 };
const UNEVEN = { levels: 6, share: 0.2 };
/** A ground as vivid as `own` has a colour of its own, and must keep this share. One that had `some` may not go grey. */
const VIVIDNESS = { own: 45, kept: 0.7, some: 12, grey: 5 };

function hasOtherScenery(picture: Image, seen: Image, { ground }: Tones): boolean {
  const pixels = ground.places.map(({ x, y }) => y * picture.width + x);
  const isChanged = (pixel: number): boolean =>
    [0, 1, 2].some((part) => Math.abs(seen.data[pixel * 4 + part] - picture.data[pixel * 4 + part]) > CHANGED.levels);
  if (pixels.filter(isChanged).length < CHANGED.share * pixels.length) return false;
  const shifts = new Int16Array(pixels.map((pixel) => greyAt(seen, pixel) - greyAt(picture, pixel))).sort();
  const median = shifts[shifts.length >> 1];
  return shifts.filter((shift) => Math.abs(shift - median) > UNEVEN.levels).length >= UNEVEN.share * shifts.length;
}

function isRecoloured(was: Colour, now: Colour): boolean {
  if (hueGap(was, now) > SHOWS_THROUGH.colour) return true;
  if (vividnessOf(was) >= VIVIDNESS.own) return colourKept(was, now) < VIVIDNESS.kept;
  return vividnessOf(was) >= VIVIDNESS.some && vividnessOf(now) < VIVIDNESS.grey;
}

const within = (value: number, limit: number): number => Math.max(-limit, Math.min(limit, value));

/** The crop with the picture's own scenery in place of what shows through it, if other scenery does. */
export function withoutScenery(
  picture: Image,
  core: Rect,
  seen: Image,
  was: Tones,
  now: Tones<Colour>,
): Untinted | null {
  const ink = was.light.grey - was.ground.grey >= was.ground.grey - was.dark.grey ? 'light' : 'dark';
  const gap = was[ink].grey - was.ground.grey;
  const shift = now.ground.grey - was.ground.grey;
  const mostShift = SHOWS_THROUGH.share * Math.abs(gap);
  const keepsInk =
    Math.abs(now[ink].grey - was[ink].grey) <= INK_DRIFT + INK_FOLLOWS * Math.abs(shift) &&
    hueGap(was[ink], now[ink]) <= INK_DRIFT + INK_FOLLOWS * hueGap(was.ground, now.ground);
  if (Math.abs(gap) < LEAST_INK_CONTRAST || Math.abs(shift) > mostShift || !keepsInk || isDimmed(was, now)) return null;
  if (shift / gap > MOST_VEILED_SHARE || isRecoloured(was.ground, now.ground) || !hasOtherScenery(picture, seen, was))
    return null;

  const { width, height } = picture;
  const data = new Uint8ClampedArray(picture.data);
  for (let y = core.y; y < core.y + core.height; y++) {
    for (let pixel = y * width + core.x, end = pixel + core.width; pixel < end; pixel++) {
      const [wanted, shown] = [greyAt(picture, pixel), greyAt(seen, pixel)];
      const greyChange = shown - wanted;
      const isBare = Math.max(Math.abs(wanted - was.ground.grey), Math.abs(shown - now.ground.grey)) <= mostShift;
      const scenery = isBare ? greyChange : shift * Math.max(0, Math.min(1, (was[ink].grey - wanted) / gap));
      const colourChange = (part: number): number =>
        within(seen.data[pixel * 4 + part] - picture.data[pixel * 4 + part] - greyChange, SHOWS_THROUGH.colour);
      const [red, blue] = [colourChange(0), colourChange(2)];
      data[pixel * 4] = seen.data[pixel * 4] - scenery - red;
      // Green makes up for red and blue, so that taking out the colour leaves the grey alone.
      data[pixel * 4 + 1] = seen.data[pixel * 4 + 1] - scenery + (0.299 * red + 0.114 * blue) / 0.587;
      data[pixel * 4 + 2] = seen.data[pixel * 4 + 2] - scenery - blue;
    }
  }
  return {
    image: { width, height, data: new Uint8Array(data.buffer) },
    contrast: Math.min(1, 1 - shift / gap),
  };
}
