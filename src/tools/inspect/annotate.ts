import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { createCanvas, GlobalFonts, ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import { fontPath } from '../../arena/font-files.ts';
import { describeGesture, type Gesture, pointsOf } from '../../core/actions.ts';
import type { Readings } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import { type Rect, type Size, scaleRect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { writeDurably } from '../../files/durable.ts';
import { prepareOutput } from '../../files/outputs.ts';
import { encodePng } from '../../vision/image-file.ts';

const [READ, UNREAD, INPUT] = ['#35e07a', '#ffb020', '#ff3df0'];

/** Where each image's annotated copy goes: `target` itself for one image and a .png name, or else a file in that folder. */
export function annotatedPaths(files: string[], target: string, force = false): string[] {
  const isFile = /\.png$/i.test(target);
  if (isFile && files.length > 1)
    throw new InputError('--annotate', `one file cannot hold ${files.length} pictures`, 'Name a folder.');
  if (isFile && existsSync(target) && existsSync(files[0]) && realpathSync(target) === realpathSync(files[0]))
    throw new InputError('--annotate', 'this would replace the picture itself', 'Name another file.');
  if (isFile) {
    prepareOutput(target, force);
    return [target];
  }
  const names = files.map((file) => parse(file).name);
  return names.map((name, at) => join(target, `${name}${names.indexOf(name) < at ? `-${at + 1}` : ''}.annotated.png`));
}

function drawMark(context: SKRSContext2D, box: Rect, caption: string, colour: string, textPx: number): void {
  context.strokeStyle = colour;
  context.lineWidth = 2;
  context.strokeRect(box.x, box.y, box.width, box.height);
  const [width, height] = [context.measureText(caption).width + 8, textPx + 4];
  const x = Math.max(0, Math.min(box.x, context.canvas.width - width));
  const y = box.y >= height ? box.y - height : Math.min(box.y + box.height, context.canvas.height - height);
  context.fillStyle = colour;
  context.fillRect(x, y, width, height);
  context.fillStyle = '#000000';
  context.fillText(caption, x + 4, y + textPx - 1);
}

/** A ring where the pointer ends, a line along a drag, and words for all but a plain click. Keys line the bottom edge. */
function drawGestures(context: SKRSContext2D, gestures: Gesture[], size: Size, textPx: number): void {
  const { width, height } = context.canvas;
  let keyRow = 0;
  for (const gesture of gestures) {
    const points = pointsOf(gesture).map(({ x, y }) => ({
      x: (x * width) / size.width,
      y: (y * height) / size.height,
    }));
    const end = points.at(-1);
    context.strokeStyle = INPUT;
    context.lineWidth = 4;
    context.beginPath();
    if (end) context.arc(end.x, end.y, 1.5 * textPx, 0, 2 * Math.PI);
    if (end) context.moveTo(end.x, end.y);
    if (points.length > 1) context.lineTo(points[0].x, points[0].y);
    context.stroke();
    const words = describeGesture(gesture);
    const place = end ? { x: end.x, y: end.y - 2 * textPx } : { x: 0, y: height - keyRow++ * (textPx + 6) };
    if (!/^click \S+$/.test(words)) drawMark(context, { ...place, width: 0, height: 0 }, words, INPUT, textPx);
  }
}

/** The picture with a captioned box round each reading and a mark for each gesture. All are in pixels of `size`. */
export function annotate(image: Image, readings: Readings, size: Size, gestures: Gesture[] = []): Image {
  if (!GlobalFonts.has('annotation')) GlobalFonts.registerFromPath(fontPath('barlow'), 'annotation');
  const canvas = createCanvas(image.width, image.height);
  const context = canvas.getContext('2d');
  context.putImageData(new ImageData(new Uint8ClampedArray(image.data), image.width, image.height), 0, 0);
  const textPx = Math.max(11, Math.round(Math.max(image.width, image.height) / 110));
  context.font = `${textPx}px annotation`;
  const unreadFirst = Object.entries(readings).sort(
    ([, a], [, b]) => Number(a.value !== null) - Number(b.value !== null),
  );
  for (const [name, { value, score, region }] of unreadFirst) {
    const caption = `${name}: ${value ?? 'unread'} (${score.toFixed(2)})`;
    drawMark(context, scaleRect(region, size, image, true), caption, value === null ? UNREAD : READ, textPx);
  }
  drawGestures(context, gestures, size, textPx);
  return { width: image.width, height: image.height, data: Uint8Array.from(canvas.data()) };
}

export async function writeAnnotated(path: string, image: Image, readings: Readings, size: Size): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  writeDurably(path, await encodePng(annotate(image, readings, size)));
}
