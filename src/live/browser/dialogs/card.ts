import { fileURLToPath } from 'node:url';
import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import { type Patch, patchOf } from '../../../core/frame.ts';
import type { Size } from '../../../core/geometry.ts';
import { packageFile } from '../../../core/package-file.ts';

const FONT = 'dialog';
/** The bundled face has Latin letters only. Each system has some of these for the rest. */
const OTHER_FONTS = 'Arial, "DejaVu Sans", "Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC"';
/** Of the game's size, so that a card is the same picture at any scale. */
const SHARE = { width: 0.7, height: 0.3, top: 0.02 };
const MOST_LINES = 3;
const LONGEST_MESSAGE = 400;

function linesOf(message: string, context: SKRSContext2D, width: number): string[] {
  const lines = [''];
  const text = message.slice(0, LONGEST_MESSAGE).replace(/\s+/g, ' ');
  for (const { segment } of new Intl.Segmenter('en', { granularity: 'word' }).segment(text)) {
    const line = lines[lines.length - 1];
    if (line && context.measureText(line + segment).width > width) lines.push(segment.trimStart());
    else lines[lines.length - 1] += segment;
  }
  return lines.slice(0, MOST_LINES);
}

/** A dialog's message, at the top of the game as a browser shows it. It has no buttons, since none can be clicked. */
export function cardFor(message: string, game: Size): Patch {
  if (!GlobalFonts.has(FONT)) GlobalFonts.registerFromPath(fileURLToPath(packageFile('dist/fonts/barlow.woff2')), FONT);
  const [width, height] = [Math.ceil(game.width * SHARE.width), Math.ceil(game.height * SHARE.height)];
  const linePx = Math.min(height / (MOST_LINES + 1), width / 12);
  const context = createCanvas(width, height).getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.lineWidth = linePx / 5;
  context.strokeRect(0, 0, width, height);
  context.fillStyle = 'black';
  context.font = `${0.75 * linePx}px ${FONT}, ${OTHER_FONTS}`;
  for (const [at, line] of linesOf(message, context, width - linePx).entries())
    context.fillText(line, linePx / 2, (at + 1.25) * linePx);
  const data = new Uint8Array(context.getImageData(0, 0, width, height).data);
  const rect = { x: Math.floor((game.width - width) / 2), y: Math.floor(game.height * SHARE.top), width, height };
  return patchOf(rect, { width, height, data });
}
