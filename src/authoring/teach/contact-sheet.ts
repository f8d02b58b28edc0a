import { type Canvas, createCanvas, GlobalFonts, ImageData } from '@napi-rs/canvas';
import { fontPath } from '../../arena/font-files.ts';
import type { Image } from '../../core/image.ts';
import { writeDurably } from '../../files/durable.ts';
import { DigitReader, groupBy, loadFont, numberValue, type Sample, spread } from '../../vision/digits/index.ts';

const SHEET_WIDTH = 1200;
const CROP_HEIGHT = 48;
const LINE_HEIGHT = 26;
const GAP = 12;
const VALUES_A_GROUP = 60;

interface Item {
  x: number;
  y: number;
  caption: string;
  crop?: { image: Image; width: number };
}

/** One crop for each value in a group, captioned with what the saved font reads there. */
function readings(reader: DigitReader, group: string, samples: readonly Sample[]): { image: Image; text: string }[] {
  const read = [...groupBy(samples, ({ text }) => text).values()].flatMap((same) => {
    const { image } = same[same.length >> 1];
    const { text } = reader.read(image, group);
    return text === null ? [] : [{ image, text }];
  });
  read.sort((a, b) => numberValue(a.text) - numberValue(b.text));
  return spread(read, VALUES_A_GROUP);
}

function layOut(samples: readonly Sample[], reader: DigitReader): { items: Item[]; height: number } {
  const items: Item[] = [];
  const rowHeight = CROP_HEIGHT + LINE_HEIGHT + GAP;
  let y = GAP;
  for (const [group, members] of groupBy(samples, (sample) => sample.group ?? sample.field)) {
    items.push({ x: GAP, y, caption: group });
    y += LINE_HEIGHT;
    let x = GAP;
    for (const { image, text } of readings(reader, group, members)) {
      const width = Math.round((image.width * CROP_HEIGHT) / image.height);
      if (x > GAP && x + width > SHEET_WIDTH - GAP) [x, y] = [GAP, y + rowHeight];
      items.push({ x, y, caption: text, crop: { image, width } });
      x += Math.max(width, text.length * 11) + GAP;
    }
    y += rowHeight;
  }
  return { items, height: y };
}

function canvasOf({ width, height, data }: Image): Canvas {
  const canvas = createCanvas(width, height);
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return canvas;
}

/** A picture in which a person can check, at a glance, a font that was taught with no labels. */
export async function writeContactSheet(path: string, samples: readonly Sample[], fontDir: string): Promise<void> {
  GlobalFonts.registerFromPath(fontPath('robotoMono'), 'caption');
  const { items, height } = layOut(samples, new DigitReader(loadFont(fontDir)));
  const sheet = createCanvas(SHEET_WIDTH, height);
  const context = sheet.getContext('2d');
  context.fillStyle = '#f4f4f4';
  context.fillRect(0, 0, SHEET_WIDTH, height);
  Object.assign(context, { fillStyle: '#111111', font: '18px caption', textBaseline: 'top' });
  for (const { x, y, caption, crop } of items) {
    if (crop) context.drawImage(canvasOf(crop.image), x, y, crop.width, CROP_HEIGHT);
    context.fillText(caption, x, crop ? y + CROP_HEIGHT + 4 : y);
  }
  writeDurably(path, await sheet.encode('png'));
}
