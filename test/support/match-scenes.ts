// Seeded pictures of controls, with the changes that a matcher must accept and those that it must refuse.
import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import sharp from 'sharp';
import type { Point } from '../../src/core/geometry.ts';
import { cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { decodeImage } from '../../src/vision/image-file.ts';

const SIZE = { width: 360, height: 200 };
const FONTS = ['DejaVu Sans', 'DejaVu Serif', 'DejaVu Sans Mono', 'DejaVu Sans Condensed'];
/** A caption, another word, and the caption with one character changed. */
const WORDS = [
  ['Confirm', 'Cancel', 'Conform'],
  ['VICTORY', 'DEFEAT', 'VICTORS'],
  ['Level 1', 'Retry', 'Level 2'],
  ['Save', 'Load', 'Sale'],
  ['Bet 10', 'Fold', 'Bet 40'],
  ['Sound on', 'Music on', 'Sound up'],
];

export function draw(width: number, height: number, paint: (context: SKRSContext2D) => void): Image {
  const context = createCanvas(width, height).getContext('2d');
  paint(context);
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

export function paintClutter(context: SKRSContext2D, random: Random, shapes: number) {
  const { width, height } = context.canvas;
  const colour = () => `hsl(${random.integer(0, 359)},${random.integer(10, 70)}%,${random.integer(10, 85)}%)`;
  context.fillStyle = colour();
  context.fillRect(0, 0, width, height);
  for (let shape = 0; shape < shapes; shape++) {
    const [x, y] = [random.between(0, width), random.between(0, height)];
    context.fillStyle = colour();
    context.beginPath();
    if (random.chance(0.5)) context.arc(x, y, random.between(3, 40), 0, 7);
    else context.rect(x, y, random.between(4, 90), random.between(4, 50));
    context.fill();
  }
}

function styleOf(seed: number, lighter = 0) {
  const random = new Random(seed);
  const [fontPx, isDark] = [random.integer(12, 28), random.chance(0.6)];
  const shade = `${random.integer(0, 359)},${random.integer(45, 90)}%`;
  const lightness = isDark ? random.integer(18, 38) : random.integer(62, 80);
  return {
    fontPx,
    font: `${random.pick(['', 'bold '])}${fontPx}px "${random.pick(FONTS)}", sans-serif`,
    words: random.pick(WORDS),
    fill: [lightness + random.integer(0, 8), lightness].map((level) => `hsl(${shade},${level + lighter}%)`),
    ink: random.pick(isDark ? ['#fff', '#ffe28a', '#ddd'] : ['#000', '#333', '#402010']),
    box: { x: random.integer(20, 80), y: random.integer(20, 100), width: fontPx * 9, height: fontPx * 2 + 6 },
    marginPx: random.pick([-3, 0, 4]),
  };
}

export interface Variation {
  word?: number;
  tickRow?: number;
  filter?: string;
  shiftPx?: number;
  inkAlpha?: number;
  outlinePx?: number;
  /** Added to the fill's lightness, in percent. */
  lighter?: number;
  alpha?: number;
  scale?: number;
  tickPx?: Point;
  /** A dot of this colour on the top right corner. */
  badge?: string;
  /** The fill is smoked glass, over the scenery of this seed. */
  glassOver?: number;
}

function paintBadge(context: SKRSContext2D, seed: number, colour: string) {
  const { box } = styleOf(seed);
  const random = new Random(seed, 2);
  const radius = box.height * random.between(0.15, 0.28);
  context.translate(box.x + box.width - radius * random.between(0.3, 1), box.y + radius * random.between(0.3, 1));
  context.beginPath();
  context.arc(0, 0, radius, 0, 7);
  Object.assign(context, { fillStyle: colour, strokeStyle: '#fff', lineWidth: 1.5 });
  context.fill();
  if (random.chance(0.5)) context.stroke();
  Object.assign(context, { fillStyle: '#fff', font: `${radius * 1.3}px "DejaVu Sans"`, textAlign: 'center' });
  if (random.chance(0.5)) context.fillText(String(random.integer(1, 9)), 0, radius * 0.45);
}

function paintControl(context: SKRSContext2D, seed: number, variation: Variation) {
  const { word = 0, tickRow = 0, filter = 'none', shiftPx = 0, inkAlpha = 1, outlinePx } = variation;
  const { lighter, alpha = 1, scale = 1, tickPx = { x: 0, y: 0 }, glassOver } = variation;
  const glass = glassOver !== undefined && { fill: ['#101018b0', '#101018b0'], ink: '#fff' };
  const { fontPx, font, words, fill, ink, box } = { ...styleOf(seed, lighter), ...glass };
  context.translate(box.x + shiftPx + (box.width * (1 - scale)) / 2, box.y + shiftPx + (box.height * (1 - scale)) / 2);
  context.scale(scale, scale);
  const gradient = context.createLinearGradient(0, 0, 0, box.height);
  for (const [stop, colour] of fill.entries()) gradient.addColorStop(stop, colour);
  Object.assign(context, { filter, fillStyle: gradient, globalAlpha: alpha });
  context.roundRect(0, 0, box.width, box.height, 6);
  context.fill();
  Object.assign(context, {
    font,
    fillStyle: ink,
    strokeStyle: ink,
    textBaseline: 'middle',
    globalAlpha: alpha * inkAlpha,
  });
  context.fillText(words[word], fontPx * 2.5, box.height / 2);
  context.lineWidth = outlinePx ?? 1;
  if (outlinePx) context.strokeText(words[word], fontPx * 2.5, box.height / 2);
  context.translate(fontPx * 0.8 + tickPx.x, 5 + tickRow * fontPx + tickPx.y);
  context.lineWidth = fontPx / 8;
  context.beginPath();
  for (const [x, y] of [
    [0, 0.4],
    [0.25, 0.7],
    [0.7, 0.1],
  ])
    context.lineTo(x * fontPx, y * fontPx);
  context.stroke();
}

export function scene(seed: number, variation: Variation = {}): Image {
  return draw(SIZE.width, SIZE.height, (context) => {
    paintClutter(context, new Random(variation.glassOver ?? seed, 1), variation.glassOver === undefined ? 30 : 150);
    context.beginPath();
    context.save();
    paintControl(context, seed, variation);
    context.restore();
    if (variation.badge) paintBadge(context, seed, variation.badge);
  });
}

export function controlOf(seed: number) {
  const { box, marginPx } = styleOf(seed);
  const [width, height] = [box.width + 2 * marginPx, box.height + 2 * marginPx];
  const region = { x: box.x - marginPx, y: box.y - marginPx, width, height };
  return { region, image: cropImage(scene(seed), region) };
}

export function shaded(image: Image, gain: number, offset = 0): Image {
  const data = new Uint8ClampedArray(image.data);
  for (let at = 0; at < data.length; at++) if (at % 4 < 3) data[at] = data[at] * gain + offset;
  return { ...image, data: new Uint8Array(data) };
}

function sharpOf({ data, width, height }: Image) {
  return sharp(data, { raw: { width, height, channels: 4 } });
}

/** With colour at half resolution, as most encoders store it. */
export async function jpeg(image: Image, quality: number) {
  return decodeImage(await sharpOf(image).jpeg({ quality }).toBuffer());
}

export function resampled(image: Image, scale: number) {
  const size = { width: Math.round(image.width * scale), height: Math.round(image.height * scale) };
  return resizeImage(resizeImage(image, size), image);
}

async function lanczos(image: Image, scale: number) {
  const small = await sharpOf(image)
    .resize(Math.round(image.width * scale))
    .png()
    .toBuffer();
  return decodeImage(await sharp(small).resize(image.width, image.height, { fit: 'fill' }).png().toBuffer());
}

type Changes = Record<string, (seed: number) => Image | Promise<Image>>;

export const SAME_CONTROL: Changes = {
  'JPEG at quality 75': (seed) => jpeg(scene(seed), 75),
  'JPEG at quality 40': (seed) => jpeg(scene(seed), 40),
  'resampled through 2/3': (seed) => resampled(scene(seed), 2 / 3),
  'resampled through 1/2 by Lanczos': (seed) => lanczos(scene(seed), 0.5),
  'resampled through 3/4, then JPEG': (seed) => jpeg(resampled(scene(seed), 0.75), 70),
  'moved by 0.4 px': (seed) => scene(seed, { shiftPx: 0.4 }),
  'heavier anti-aliasing': (seed) => scene(seed, { outlinePx: 0.25 }),
  '7% darker': (seed) => shaded(scene(seed), 0.93),
  '10 levels brighter': (seed) => shaded(scene(seed), 1, 10),
};

export const OTHER_CONTROL: Changes = {
  greyed: (seed) => scene(seed, { filter: 'grayscale(1)' }),
  'caption faded': (seed) => scene(seed, { inkAlpha: 0.45 }),
  'another hue': (seed) => scene(seed, { filter: 'hue-rotate(120deg)' }),
  'dimmed by 25%': (seed) => shaded(scene(seed), 0.75),
  'another word': (seed) => scene(seed, { word: 1 }),
  'another word, resampled, then JPEG': (seed) => jpeg(resampled(scene(seed, { word: 1 }), 2 / 3), 70),
  'one character changed': (seed) => scene(seed, { word: 2 }),
  'tick moved': (seed) => scene(seed, { tickRow: 1 }),
};
