// Whether a caption is one that a game would take a click on: not greyed, and not dimmed behind a dialog.
import { centreOf, growRect, holds, type Rect } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { borderFrom } from './borders.ts';

/** All are in levels. Ink that differs from its ground by no more than this is faint, whatever its colours. */
const FAINT = 72;
/** So is ink on a middle grey, up to a contrast that depends on how pure the grey is. */
const MIDDLE_GREYS = [90, 228];
const FAINT_ON_GREY = [
  { tint: 10, contrast: 125 },
  { tint: 24, contrast: 102 },
];
/** And grey ink on white. */
const FAINT_ON_WHITE = { tint: 10, contrast: 90 };
/** As shares of the picture's brightest level: what is surely dimmed, and what a thin veil leaves of white. */
const [DIMMED, VEILED] = [0.55, 0.75];
/** On a light screen, so is what is darker than this share of its usual level. */
const DIMMED_ON_LIGHT = 0.7;
/** Of the picture. A smaller panel is a button. */
const SMALLEST_DIALOG = 0.08;
/** So many bright pixels may be a pointer or a spark. */
const STRAY_SHARE = 0.0002;

/** What is `dimmed` may be under a veil, or be a darkened button. What is `covered` is outside a dialog that was found. */
export type Faintness = 'disabled' | 'dimmed' | 'covered';

export interface Tones {
  ground: number[];
  ink: number[];
  /** The level of its brightest channel. */
  peak: number;
}

export const toneDistance = (a: number[], b: number[]): number =>
  Math.max(...a.map((level, at) => Math.abs(level - b[at])));
const tintOf = (colour: number[]): number => Math.max(...colour) - Math.min(...colour);

/** The level that this share of them do not pass. */
function levelAt(levels: Uint8Array, share: number): number {
  return levels.slice().sort()[Math.ceil(share * levels.length) - 1];
}

export function tonesOf(image: Image, box: Rect): Tones {
  const { data, width, height } = cropImage(image, box);
  const [red, green, blue, peaks, apart] = Array.from({ length: 5 }, () => new Uint8Array(width * height));
  for (let at = 0; at < red.length; at++) {
    red[at] = data[4 * at];
    green[at] = data[4 * at + 1];
    blue[at] = data[4 * at + 2];
    peaks[at] = Math.max(red[at], green[at], blue[at]);
  }
  const ground = [red, green, blue].map((levels) => levelAt(levels, 0.5));
  for (let at = 0; at < red.length; at++)
    apart[at] = Math.max(
      Math.abs(red[at] - ground[0]),
      Math.abs(green[at] - ground[1]),
      Math.abs(blue[at] - ground[2]),
    );
  const inkAt = apart.indexOf(levelAt(apart, 0.97));
  return { ground, ink: [red[inkAt], green[inkAt], blue[inkAt]], peak: levelAt(peaks, 0.98) };
}

export interface Lighting {
  /** A caption that is no brighter than this is dimmed. */
  dimLevel: number;
  /** The panel that holds all the bright parts, if the rest lies under a veil. */
  dialog: Rect | null;
}

function eachLevel({ width, height, data }: Image, visit: (level: number, x: number, y: number) => void): void {
  for (let y = 0; y < height; y += 2)
    for (let x = 0, at = 4 * y * width; x < width; x += 2, at += 8)
      visit(Math.max(data[at], data[at + 1], data[at + 2]), x, y);
}

export function lightingOf(image: Image): Lighting {
  const counts = new Uint32Array(256);
  eachLevel(image, (level) => counts[level]++);
  const levelUnder = (share: number): number => {
    let level = 255;
    for (let left = (share * image.width * image.height) / 4; level > 0 && left >= counts[level]; )
      left -= counts[level--];
    return level;
  };
  const brightest = levelUnder(STRAY_SHARE);
  const dimLevel = Math.max(DIMMED * brightest, DIMMED_ON_LIGHT * levelUnder(0.5));
  let [left, top, right, bottom] = [image.width, image.height, 0, 0];
  eachLevel(image, (level, x, y) => {
    if (level <= VEILED * brightest) return;
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = y;
  });
  // The panel itself may be what is bright.
  const bright = growRect({ x: left, y: top, width: right - left, height: bottom - top }, -4);
  if (bright.width < 1 || bright.height < 1) return { dimLevel, dialog: null };
  const sides = (['left', 'up', 'right', 'down'] as const).map((way) =>
    borderFrom(image, bright, way, image.width / 2),
  );
  if (sides.includes(null)) return { dimLevel, dialog: null };
  const [x, y, farX, farY] = sides as number[];
  const isLarge = (farX - x) * (farY - y) >= SMALLEST_DIALOG * image.width * image.height;
  return { dimLevel, dialog: isLarge ? { x, y, width: farX - x, height: farY - y } : null };
}

function isGreyed({ ground, ink }: Tones): boolean {
  const [contrast, tint] = [toneDistance(ground, ink), Math.max(tintOf(ground), tintOf(ink))];
  const limits = ground[1] > MIDDLE_GREYS[1] ? [FAINT_ON_WHITE] : ground[1] >= MIDDLE_GREYS[0] ? FAINT_ON_GREY : [];
  return contrast <= FAINT || limits.some((limit) => tint <= limit.tint && contrast <= limit.contrast);
}

/** `lighting` is asked for only if the caption is not bright. */
export function faintnessOf(tones: Tones, box: Rect, lighting: () => Lighting): Faintness | null {
  if (tones.peak <= VEILED * 255) {
    const { dimLevel, dialog } = lighting();
    if (dialog && !holds(dialog, centreOf(box))) return 'covered';
    if (tones.peak <= dimLevel) return 'dimmed';
  }
  return isGreyed(tones) ? 'disabled' : null;
}
