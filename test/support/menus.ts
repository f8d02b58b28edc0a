// Plain game menus, drawn from a list of their parts.
import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Image } from '../../src/core/image.ts';
import { face, familyOf } from './number-boxes.ts';

export const MENU = { width: 640, height: 400 };
export type Part = (context: SKRSContext2D) => void;

export const box =
  (x: number, y: number, width: number, height: number, fillStyle: string): Part =>
  (context) => {
    Object.assign(context, { fillStyle }).beginPath();
    context.roundRect(x, y, width, height, width < MENU.width ? 6 : 0);
    context.fill();
  };

/** Centred on the point, with a line for each `\n`. */
export const words =
  (
    text: string,
    x: number,
    y: number,
    { ink = '#fff', px = 22, font = face('roboto', 700), align = 'center' } = {},
  ): Part =>
  (context) => {
    Object.assign(context, {
      fillStyle: ink,
      font: `${px}px ${familyOf(font)}`,
      textAlign: align,
      textBaseline: 'middle',
    });
    const lines = text.split('\n');
    for (const [at, line] of lines.entries()) context.fillText(line, x, y + (at - (lines.length - 1) / 2) * 1.2 * px);
  };

export const button =
  (text: string, x: number, y: number, { ground = '#2b8a3e', ...style } = {} as Record<string, string>): Part =>
  (context) => {
    const height = 20 + 26 * text.split('\n').length;
    box(x - 90, y - height / 2, 180, height, ground)(context);
    words(text, x, y, style)(context);
  };

export const veil = (alpha: number): Part => box(0, 0, MENU.width, MENU.height, `rgba(0,0,0,${alpha})`);
export const DISABLED = { ground: '#5c5f66', ink: '#989ba1' };

export function drawMenu(...parts: Part[]): Image {
  const context = createCanvas(MENU.width, MENU.height).getContext('2d');
  for (const part of [box(0, 0, MENU.width, MENU.height, '#263850'), ...parts]) part(context);
  return { ...MENU, data: new Uint8Array(context.getImageData(0, 0, MENU.width, MENU.height).data) };
}
