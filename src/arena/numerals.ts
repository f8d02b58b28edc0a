import type { Rect } from '../core/geometry.ts';
import { Random } from '../core/random.ts';
import { downwards } from './draw.ts';
import { type FontName, familyOf } from './fonts.ts';
import type { Context } from './scene.ts';

export interface DigitStyle {
  font: FontName;
  /** The height of the digits themselves, not of the font. */
  heightPx: number;
  align?: 'right';
  /** Below 0, digits touch. */
  spacingPx?: number;
  outline?: { colour: string; widthPx: number };
  shadow?: { colour: string; x: number; y: number; blur: number };
  /** How strongly the unlit bars of a seven-segment display show. */
  unlitAlpha?: number;
  /** Each number lands at its own fraction of a pixel. */
  subpixel?: boolean;
}

export interface NumberFormat {
  /** Seconds, shown as mm:ss. */
  clock?: boolean;
  /** Leading zeros make up this many digits. */
  digits?: number;
  separator?: string;
  /** A plus sign shows as well as a minus. */
  signed?: boolean;
  prefix?: string;
  unit?: string;
}

const MEASURING_SIZE_PX = 200;
const SIDE_MARGIN_PX = 3;
const RIGHT_MARGIN_PX = 10;

export function formatNumber(value: number, format: NumberFormat = {}): string {
  const padded = (part: number, digits: number): string => String(part).padStart(digits, '0');
  const size = Math.abs(value);
  const body = format.clock
    ? `${padded(Math.floor(size / 60), 2)}:${padded(size % 60, 2)}`
    : padded(size, format.digits ?? 1).replace(/\B(?=(\d{3})+$)/g, format.separator ?? '');
  const sign = value < 0 ? '-' : format.signed ? '+' : '';
  return `${sign}${format.prefix ?? ''}${body}${format.unit ?? ''}`;
}

/** Roughly where the middle of a lone digit falls. Whatever ends on this line hides part of any number. */
export function digitsMiddleX(
  box: Rect,
  { align, heightPx }: DigitStyle,
  { prefix = '', unit = '' }: NumberFormat = {},
): number {
  const halfLetterPx = heightPx * 0.35;
  if (align === 'right') return Math.round(box.x + box.width - RIGHT_MARGIN_PX - halfLetterPx * (1 + 2 * unit.length));
  return Math.round(box.x + box.width / 2 + halfLetterPx * (prefix.length - unit.length));
}

/** Sets the font, and returns how far the top of a digit is above the baseline. */
function chooseFont(context: Context, { font, heightPx, spacingPx = 0 }: DigitStyle): number {
  context.font = `${MEASURING_SIZE_PX}px ${familyOf(font)}`;
  const { actualBoundingBoxAscent: above, actualBoundingBoxDescent: below } = context.measureText('8');
  const scale = heightPx / (above + below);
  context.font = `${Math.round(MEASURING_SIZE_PX * scale)}px ${familyOf(font)}`;
  context.letterSpacing = `${spacingPx}px`;
  context.textAlign = 'left';
  return above * scale;
}

function shiftByFraction(context: Context, text: string, box: Rect): void {
  const random = new Random(box.x, box.y, ...[...text].map((letter) => letter.charCodeAt(0)));
  // Engines snap upright text to whole pixels. A slant too slight to see turns that off.
  context.transform(1, 0.001, 0.001, 1, random.between(-1.5, 1.5), random.between(-1.5, 1.5));
}

function drawUnlitBars(context: Context, room: number, alpha: number): void {
  const cell = context.measureText('8').width;
  const cells = Math.floor(room / cell);
  context.globalAlpha = alpha;
  context.fillText('8'.repeat(cells), -cells * cell, 0);
  context.globalAlpha = 1;
}

/** Draws a number in its box, narrowed if it would not fit. */
export function drawNumeral(context: Context, text: string, box: Rect, style: DigitStyle, ink: string[]): void {
  const abovePx = chooseFont(context, style);
  const toRight = style.align === 'right';
  const room = box.width - SIDE_MARGIN_PX - (toRight ? RIGHT_MARGIN_PX : SIDE_MARGIN_PX);
  const natural = context.measureText(text).width - (style.spacingPx ?? 0);
  const anchorX = toRight ? box.x + box.width - RIGHT_MARGIN_PX : box.x + box.width / 2;
  context.translate(anchorX, Math.round(box.y + (box.height - style.heightPx) / 2 + abovePx));
  if (style.subpixel) shiftByFraction(context, text, box);
  context.fillStyle = downwards(context, { y: -abovePx, height: style.heightPx }, ink);
  if (style.unlitAlpha) drawUnlitBars(context, room, style.unlitAlpha);
  if (natural > room) context.scale(room / natural, 1);
  const left = toRight ? -natural : -Math.round(natural / 2);
  if (style.outline) {
    Object.assign(context, {
      strokeStyle: style.outline.colour,
      lineWidth: 2 * style.outline.widthPx,
      lineJoin: 'round',
    });
    context.strokeText(text, left, 0);
  }
  if (style.shadow) {
    const { colour, x, y, blur } = style.shadow;
    Object.assign(context, { shadowColor: colour, shadowOffsetX: x, shadowOffsetY: y, shadowBlur: blur });
  }
  context.fillText(text, left, 0);
}
