import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import type { Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import type { Sample } from '../../src/vision/digits/index.ts';

export interface BoxStyle {
  /** A package path such as `barlow/files/barlow-latin-600-normal`, less `@fontsource/` and `.woff2`, or a file. */
  font: string;
  heightPx: number;
  /** How many digits the box has room for. */
  room: number;
  ink: string;
  background: string;
  /** How strongly random blobs show through the background, from 0 to 1. */
  clutter?: number;
  outline?: string;
  shadow?: boolean;
  align?: 'left' | 'center' | 'right';
  spacingPx?: number;
  slant?: number;
  prefix?: string;
  unit?: string;
  border?: string;
}

export interface Mishap {
  /** Resizes the text inside its box. */
  zoom?: number;
  /** Paints over a span of the text, given as shares of its width. With no colour, the background shows there. */
  cover?: { from: number; to: number; colour?: string };
}

export const face = (name: string, weight: number, style = 'normal') =>
  `${name}/files/${name}-latin-${weight}-${style}`;

export const PLAIN: BoxStyle = {
  font: face('barlow', 600),
  heightPx: 18,
  room: 4,
  ink: '#ffffff',
  background: '#1d3b6e',
};

const families = new Map<string, string>();

export function familyOf(font: string) {
  if (!families.has(font)) {
    const path = font.endsWith('.woff2') ? font : createRequire(import.meta.url).resolve(`@fontsource/${font}.woff2`);
    families.set(font, `box${families.size}`);
    GlobalFonts.registerFromPath(path, families.get(font));
  }
  return families.get(font);
}

const ruler = createCanvas(1, 1).getContext('2d');

function measure({ font, heightPx }: BoxStyle) {
  ruler.font = `200px ${familyOf(font)}`;
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = ruler.measureText('8');
  const scale = heightPx / (above + below);
  return {
    sizePx: 200 * scale,
    baseline: ((above - below) / 2) * scale,
    widthOf: (text: string) => ruler.measureText(text).width * scale,
  };
}

function paintBackground(context: SKRSContext2D, style: BoxStyle, random: Random) {
  const { width, height } = context.canvas;
  context.fillStyle = style.background;
  context.fillRect(0, 0, width, height);
  context.globalAlpha = style.clutter ?? 0;
  for (let blob = 0; style.clutter && blob < 4 * (width / height); blob++) {
    context.fillStyle = `hsl(${random.integer(0, 359)}, 60%, ${random.integer(10, 85)}%)`;
    context.beginPath();
    const [across, down] = [random.between(0.05, 0.5) * height, random.between(0.1, 0.8) * height];
    context.ellipse(random.next() * width, random.next() * height, across, down, random.next() * 3, 0, 7);
    context.fill();
  }
  context.globalAlpha = 1;
  context.fillStyle = style.border ?? 'transparent';
  context.fillRect(width - 3, 0, 2, height);
}

function paintText(context: SKRSContext2D, text: string, style: BoxStyle) {
  const { heightPx, outline, shadow, ink } = style;
  if (outline) {
    Object.assign(context, { strokeStyle: outline, lineWidth: Math.max(2, heightPx / 6), lineJoin: 'round' });
    context.strokeText(text, 0, 0);
  }
  const offset = shadow ? heightPx / 12 : 0;
  if (shadow)
    Object.assign(context, { shadowColor: '#000', shadowOffsetX: offset, shadowOffsetY: offset, shadowBlur: 2 });
  context.fillStyle = ink;
  context.fillText(text, 0, 0);
}

/** A box with a number in it, at a random fraction of a pixel. */
export function drawBox(text: string, style: BoxStyle, random: Random, { zoom = 1, cover }: Mishap = {}): Image {
  const { heightPx, room, prefix = '', unit = '', align = 'center', spacingPx = 0, slant = 0 } = style;
  const { sizePx, baseline, widthOf } = measure(style);
  const margin = heightPx / 2;
  const width = Math.round(widthOf(prefix + '0'.repeat(room) + unit) + 2 * margin);
  const height = Math.round(heightPx * 1.7);
  const context = createCanvas(width, height).getContext('2d');
  paintBackground(context, style, random);
  const bare = context.getImageData(0, 0, width, height);
  const shown = prefix + text + unit;
  const textWidth = (widthOf(shown) + spacingPx * (shown.length - 1)) * zoom;
  const left = { left: margin, center: (width - textWidth) / 2, right: width - margin - textWidth }[align];
  context.save();
  context.setTransform(zoom, 0.001, -slant * zoom, zoom, left + random.next(), height / 2 + random.between(-0.5, 0.5));
  context.translate(0, baseline);
  context.font = `${sizePx}px ${familyOf(style.font)}`;
  context.letterSpacing = `${spacingPx}px`;
  paintText(context, shown, style);
  context.restore();
  if (cover) {
    const [from, to] = [cover.from, cover.to].map((share) => Math.round(left + share * textWidth));
    const [x, span] = [Math.max(0, from), Math.min(width, to) - Math.max(0, from)];
    context.putImageData(bare, 0, 0, x, 0, span, height);
    context.fillStyle = cover.colour ?? 'transparent';
    context.fillRect(x, 0, span, height);
  }
  return { width, height, data: new Uint8Array(context.getImageData(0, 0, width, height).data) };
}

/** How far a share of the text's width is from the nearest place between two of its digits, in digit heights. */
export function distanceFromGap(text: string, style: BoxStyle, share: number) {
  const { prefix = '', unit = '', spacingPx = 0, heightPx } = style;
  const { widthOf } = measure(style);
  const endOf = (part: string) => widthOf(part) + spacingPx * (part.length - 1);
  const gaps = [...text.slice(1)].map((_, at) => endOf(prefix + text.slice(0, at + 1)) + spacingPx / 2);
  return Math.min(...gaps.map((gap) => Math.abs(gap - share * endOf(prefix + text + unit)))) / heightPx;
}

/** A number of one to `longest` digits, made only of `digits`. */
export function randomNumber(random: Random, longest: number, digits = '0123456789') {
  const text = Array.from({ length: random.integer(1, longest) }, () => random.pick([...digits])).join('');
  return text.replace(/^0+(?=\d)/, '');
}

export function samplesOf(texts: string[], style: BoxStyle, field = 'box'): Sample[] {
  const random = new Random(texts.length);
  return texts.map((text, at) => ({ field, text, image: drawBox(text, style, random), where: `crop ${at}` }));
}

export function numbersOf(count: number, digits?: string) {
  const random = new Random(count);
  return Array.from({ length: count }, () => randomNumber(random, 3, digits));
}
