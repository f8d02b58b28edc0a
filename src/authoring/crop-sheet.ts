import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Canvas } from '@napi-rs/canvas';
import { fontPath } from '../arena/font-files.ts';
import type { Image } from '../core/image.ts';
import { writeDurably } from '../files/durable.ts';

const SHEET_WIDTH = 1200;
const CROP_HEIGHT = 48;
const LINE_HEIGHT = 26;
const CHARACTER_WIDTH = 11;
const GAP = 12;

export interface SheetSection {
  heading: string;
  crops: { image: Image; caption: string }[];
}

interface Item {
  x: number;
  y: number;
  caption: string;
  crop?: { image: Image; width: number };
}

function layOut(sections: readonly SheetSection[], cropHeight: number): { items: Item[]; height: number } {
  const items: Item[] = [];
  const rowHeight = cropHeight + LINE_HEIGHT + GAP;
  let y = GAP;
  for (const { heading, crops } of sections) {
    items.push({ x: GAP, y, caption: heading });
    y += LINE_HEIGHT;
    let x = GAP;
    for (const { image, caption } of crops) {
      const width = Math.round((image.width * cropHeight) / image.height);
      const room = Math.max(width, caption.length * CHARACTER_WIDTH);
      if (x > GAP && x + room > SHEET_WIDTH - GAP) [x, y] = [GAP, y + rowHeight];
      items.push({ x, y, caption, crop: { image, width } });
      x += room + GAP;
    }
    y += rowHeight;
  }
  return { items, height: y };
}

/** One picture of many crops, each with a caption under it, for a person to check at a glance. */
export async function writeCropSheet(
  path: string,
  sections: readonly SheetSection[],
  cropHeight: number = CROP_HEIGHT,
): Promise<void> {
  // Loaded late, as it takes a sixth of a second and most commands draw nothing.
  const { createCanvas, GlobalFonts, ImageData } = await import('@napi-rs/canvas');
  const canvasOf = ({ width, height, data }: Image): Canvas => {
    const canvas = createCanvas(width, height);
    canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
    return canvas;
  };
  GlobalFonts.registerFromPath(fontPath('robotoMono'), 'caption');
  const { items, height } = layOut(sections, cropHeight);
  const sheet = createCanvas(SHEET_WIDTH, height);
  const context = sheet.getContext('2d');
  context.fillStyle = '#f4f4f4';
  context.fillRect(0, 0, SHEET_WIDTH, height);
  Object.assign(context, { fillStyle: '#111111', font: '18px caption', textBaseline: 'top' });
  for (const { x, y, caption, crop } of items) {
    if (crop) context.drawImage(canvasOf(crop.image), x, y, crop.width, cropHeight);
    context.fillText(caption, x, crop ? y + cropHeight + 4 : y);
  }
  mkdirSync(dirname(path), { recursive: true });
  writeDurably(path, await sheet.encode('png'));
}
