import type { Rect } from '../core/geometry.ts';
import { createImage, cropImage, type Image } from '../core/image.ts';
import { resizeImage } from '../core/resample.ts';
import type { Ocr, OcrText } from './ocr.ts';

const WORD_HEIGHT = 32;
const PANEL_WIDTH = 900;
const PAPER_MARGIN = 12;
/** With less than this between paper and ink, in levels, a box is empty. */
const LEAST_CONTRAST = 36;
const [SINGLE_LINE, SINGLE_BLOCK] = ['7', '6'];

/** Each pixel's distance from the commonest colour, in all four channels, with 255 for full ink. Null if there is no ink. */
function inkOf(image: Image): Image | null {
  const { data } = image;
  const count = data.length / 4;
  const paper = [0, 1, 2].map((channel) => levelAt(0.5, count, (pixel) => data[pixel * 4 + channel]));
  const away = new Uint8Array(count);
  for (let pixel = 0, at = 0; pixel < count; pixel++, at += 4) {
    const [red, green, blue] = [data[at] - paper[0], data[at + 1] - paper[1], data[at + 2] - paper[2]];
    away[pixel] = Math.sqrt(0.3 * red * red + 0.55 * green * green + 0.15 * blue * blue);
  }
  const full = levelAt(0.998, count, (pixel) => away[pixel]);
  if (full < LEAST_CONTRAST) return null;
  const ink = createImage(image);
  const pixels = new Uint32Array(ink.data.buffer);
  for (let pixel = 0; pixel < count; pixel++)
    pixels[pixel] = Math.round(255 * Math.max(0, Math.min(1, (away[pixel] / full - 0.2) / 0.65))) * 0x01010101;
  return ink;
}

/** The level that `share` of the pixels are at or under. */
function levelAt(share: number, count: number, levelOf: (pixel: number) => number): number {
  const counts = new Uint32Array(256);
  for (let pixel = 0; pixel < count; pixel++) counts[levelOf(pixel)]++;
  let below = 0;
  return counts.findIndex((here) => {
    below += here;
    return below >= share * count;
  });
}

function inkBounds({ data, width, height }: Image): Rect {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[(y * width + x) * 4] < 64) continue;
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Black on white with a margin, as a PGM file. */
function printed(ink: Image, scale: number): Buffer {
  const [width, height] = [ink.width, ink.height].map((side) => Math.max(1, Math.round(side * scale)));
  const { data } = resizeImage(ink, { width, height });
  const [pageWidth, pageHeight] = [width + 2 * PAPER_MARGIN, height + 2 * PAPER_MARGIN];
  const page = Buffer.alloc(pageWidth * pageHeight, 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      page[(y + PAPER_MARGIN) * pageWidth + x + PAPER_MARGIN] -= data[(y * width + x) * 4];
  }
  return Buffer.concat([Buffer.from(`P5\n${pageWidth} ${pageHeight}\n255\n`), page]);
}

/** No list of characters is given, since Tesseract would then turn any word into digits. */
export async function readWord(ocr: Ocr, image: Image): Promise<OcrText> {
  const ink = inkOf(image);
  if (!ink) return { text: '', confidence: 0 };
  const word = cropImage(ink, inkBounds(ink));
  const scale = Math.min(WORD_HEIGHT / word.height, PANEL_WIDTH / word.width);
  const [line] = await ocr.readPage(printed(word, scale), SINGLE_LINE);
  return line ?? { text: '', confidence: 0 };
}

export async function readLines(ocr: Ocr, image: Image): Promise<OcrText[]> {
  const ink = inkOf(image);
  return ink ? ocr.readPage(printed(ink, Math.max(1, Math.min(3, PANEL_WIDTH / ink.width))), SINGLE_BLOCK) : [];
}
