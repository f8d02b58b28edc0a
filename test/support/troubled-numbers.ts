import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Image } from '../../src/core/image.ts';
import { face, familyOf } from './number-boxes.ts';

export interface Print {
  font: string;
  sizePx: number;
  ink: string;
  ground: string;
  outline?: string;
}

/** Paints over or beside a number, whose digits span `left` to `right` and `top` to `foot`. */
export type Trouble = (
  context: SKRSContext2D,
  at: { left: number; right: number; top: number; foot: number; height: number },
) => void;

/** Each is drawn round the origin, one unit high. Most can be taken for a digit. */
export const ICONS: Record<string, (context: SKRSContext2D) => void> = {
  coin: (context) => context.arc(0, 0, 0.5, 0, 7),
  ring(context) {
    context.arc(0, 0, 0.5, 0, 7);
    context.arc(0, 0, 0.3, 7, 0, true);
  },
  person(context) {
    context.arc(0, -0.32, 0.18, 0, 7);
    context.rect(-0.22, -0.08, 0.44, 0.58);
  },
  bolt(context) {
    for (const [x, y] of [
      [0.2, -0.5],
      [-0.3, 0.1],
      [0, 0.1],
      [-0.2, 0.5],
      [0.3, -0.1],
      [0, -0.1],
    ])
      context.lineTo(x, y);
  },
  flask(context) {
    context.arc(0, 0.17, 0.33, 0, 7);
    context.rect(-0.1, -0.5, 0.2, 0.5);
  },
};

export const icon =
  (name: string, side: 'before' | 'after', colour: string, size = 1.15, gap = 0.25): Trouble =>
  (context, { left, right, top, height }) => {
    const away = (gap + size * (name === 'coin' || name === 'ring' ? 0.5 : 0.3)) * height;
    context.translate(side === 'before' ? left - away : right + away, top + height / 2);
    context.scale(size * height, size * height);
    context.fillStyle = colour;
    ICONS[name](context);
    context.fill();
  };

/** A panel that hides `share` of the number from one side. */
export const panel =
  (side: 'left' | 'right' | 'top' | 'foot', share: number, colour: string): Trouble =>
  (context, { left, right, top, foot, height }) => {
    const [across, down, far] = [share * (right - left), share * height, 999];
    context.fillStyle = colour;
    if (side === 'left') context.fillRect(0, 0, left + across, far);
    if (side === 'right') context.fillRect(right - across, 0, far, far);
    if (side === 'top') context.fillRect(0, 0, far, top + down);
    if (side === 'foot') context.fillRect(0, foot - down, far, far);
  };

/** A round sprite, with its middle at `share` of the number's width. */
export const sprite =
  (share: number, colour: string): Trouble =>
  (context, { left, right, foot, height }) => {
    context.fillStyle = colour;
    context.arc(left + share * (right - left), foot - 0.3 * height, 0.55 * height, 0, 7);
    context.fill();
  };

export function drawNumber(text: string, { font, sizePx, ink, ground, outline }: Print, trouble?: Trouble): Image {
  const ruler = createCanvas(1, 1).getContext('2d');
  ruler.font = `${sizePx}px ${familyOf(font)}`;
  const [length, height] = [ruler.measureText(text).width, ruler.measureText('8').actualBoundingBoxAscent];
  const context = createCanvas(Math.ceil(length + 4 * height), Math.ceil(1.9 * height)).getContext('2d');
  const { width, height: boxHeight } = context.canvas;
  const [left, foot] = [2 * height, Math.round(1.45 * height)];
  context.fillStyle = ground;
  context.fillRect(0, 0, width, boxHeight);
  Object.assign(context, {
    font: ruler.font,
    fillStyle: ink,
    strokeStyle: outline ?? ink,
    lineWidth: height / 5,
    lineJoin: 'round',
  });
  if (outline) context.strokeText(text, left, foot);
  context.fillText(text, left, foot);
  trouble?.(context, { left, right: left + length, top: foot - height, foot, height });
  return { width, height: boxHeight, data: new Uint8Array(context.getImageData(0, 0, width, boxHeight).data) };
}

/** White up to the slash, and another colour from there on. */
export function drawInTwoInks(text: string, afterSlash: string, ground: string): Image {
  const context = createCanvas(110, 26).getContext('2d');
  const [first] = text.split('/');
  Object.assign(context, { fillStyle: ground, font: `20px ${familyOf(face('nunito', 600))}` }).fillRect(0, 0, 110, 26);
  Object.assign(context, { fillStyle: '#fff' }).fillText(first, 6, 20);
  Object.assign(context, { fillStyle: afterSlash }).fillText(
    text.slice(first.length),
    6 + context.measureText(first).width,
    20,
  );
  return { width: 110, height: 26, data: new Uint8Array(context.getImageData(0, 0, 110, 26).data) };
}
