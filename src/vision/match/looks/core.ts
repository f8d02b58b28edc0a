// A template's rim may hold what is round the control, which neither pulses with it nor is dulled by its glass.
import type { Rect } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { greyAt, hueGap, meanColour, type Tones } from './tones.ts';

/** A share of the shorter side. At the ends it is twice as wide, to take in round corners. */
const RIM = { mostPx: 6, share: 0.17 };
/** A pixel is part of a mark when it stands this share of the picture's contrast from the ground. */
const MARK_SHARE = 0.5;

/** The picture without its rim, on each side where its marks keep clear of that. */
export function coreOf(picture: Image, { dark, ground, light }: Tones): Rect {
  const { width, height } = picture;
  const rim = Math.min(RIM.mostPx, Math.floor(RIM.share * Math.min(width, height)));
  const [across, down] = width >= height ? [2 * rim, rim] : [rim, 2 * rim];
  const least = MARK_SHARE * Math.max(light.grey - ground.grey, ground.grey - dark.grey);
  const isMark = (x: number, y: number): boolean =>
    picture.data[(y * width + x) * 4 + 3] === 255 &&
    Math.max(Math.abs(greyAt(picture, y * width + x) - ground.grey), hueGap(meanColour(picture, [{ x, y }]), ground)) >
      least;
  const isClear = (left: number, top: number, right: number, bottom: number): boolean => {
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) if (isMark(x, y)) return false;
    return true;
  };
  const [farX, farY] = [width - across, height - down];
  // The strip after a caption's last letter stays, since one more letter would show there.
  const left = isClear(across, down, across + rim, farY) ? across : 0;
  const right = isClear(farX - rim, down, farX, farY) ? farX : width;
  const top = isClear(across, down, farX, down + 1) ? down : 0;
  const bottom = isClear(across, farY - 1, farX, farY) ? farY : height;
  return { x: left, y: top, width: right - left, height: bottom - top };
}
