import type { Rect } from '../../core/geometry.ts';
import { copyPixels, createImage, cropImage, type Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { holesIn } from './holes.ts';
import type { Ocr, OcrText } from './ocr.ts';

const WORD_HEIGHT = 32;
const PANEL_WIDTH = 900;
const PAPER_MARGIN = 12;
/** With less than this between paper and ink, in levels, a box is empty. */
const LEAST_CONTRAST = 36;
const [SINGLE_LINE, SINGLE_BLOCK] = ['7', '6'];
const FAINT_INK = 100;
const SOLID_INK = 150;
/** Ink is sharpened between these levels once it is enlarged, which keeps the gap in a small 6 open. */
const [PAPER_LEVEL, INK_LEVEL] = [80, 230];
/** Ways to print a word, tried in turn until one is read as a number with this confidence. */
const ATTEMPTS = [
  { gap: 8, scale: 1 },
  { gap: 14, scale: 0.8 },
  { gap: 0, scale: 1.25 },
];
const SURE = 0.85;
/** A 9's hole is above this share of the text's height, which a comma adds to. */
const UPPER_HOLE = 0.42;

/** A line's words, each with its place in the picture. */
export type OcrLine = (OcrText & { region: Rect })[];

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
    pixels[pixel] = Math.round(255 * Math.min(1, away[pixel] / full)) * 0x01010101;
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
      if (data[(y * width + x) * 4] < FAINT_INK) continue;
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), Math.max(bottom, y + 1)];
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function scaled(ink: Image, scale: number): Image {
  const [width, height] = [ink.width, ink.height].map((side) => Math.max(1, Math.round(side * scale)));
  return resizeImage(ink, { width, height });
}

function sharpened(level: number): number {
  return Math.round(255 * Math.max(0, Math.min(1, (level - PAPER_LEVEL) / (INK_LEVEL - PAPER_LEVEL))));
}

/** Black on white with a margin, as a PGM file. */
function printed({ data, width, height }: Image): Buffer {
  const [pageWidth, pageHeight] = [width + 2 * PAPER_MARGIN, height + 2 * PAPER_MARGIN];
  const page = Buffer.alloc(pageWidth * pageHeight, 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      page[(y + PAPER_MARGIN) * pageWidth + x + PAPER_MARGIN] -= sharpened(data[(y * width + x) * 4]);
  }
  return Buffer.concat([Buffer.from(`P5\n${pageWidth} ${pageHeight}\n255\n`), page]);
}

/** The runs of columns that hold ink, each of which is at least one character. */
function piecesOf({ data, width, height }: Image): Rect[] {
  const pieces: Rect[] = [];
  for (let x = 0; x < width; x++) {
    let most = 0;
    for (let y = 0; y < height; y++) most = Math.max(most, data[(y * width + x) * 4]);
    if (most < SOLID_INK) continue;
    const last = pieces.at(-1);
    if (last && last.x + last.width === x) last.width++;
    else pieces.push({ x, y: 0, width: 1, height });
  }
  return pieces;
}

/** Tesseract reads a close-set 11 as 1, or as n, so the pieces are moved apart. */
function spacedOut(word: Image, pieces: Rect[], gap: number): Image {
  const cuts = pieces.slice(1).map(({ x }, at) => Math.round((x + pieces[at].x + pieces[at].width) / 2));
  const spaced = createImage({ width: word.width + gap * cuts.length, height: word.height });
  for (const [at, x] of [0, ...cuts].entries())
    copyPixels(word, { x, y: 0, width: (cuts[at] ?? word.width) - x, height: word.height }, spaced, {
      x: x + at * gap,
      y: 0,
    });
  return spaced;
}

/** Tesseract often takes a 6 or a 9 for an 8, which has two holes to their one. */
function withEightsChecked(text: string, word: Image, pieces: Rect[]): string {
  if (text.length !== pieces.length) return text;
  return text.replace(/8/g, (eight, at: number) => {
    const holes = holesIn(word, pieces[at], SOLID_INK);
    // A thin 8 can leak, but faint ink still closes it.
    if (holes.length !== 1 || holesIn(word, pieces[at], FAINT_INK).length !== 1) return eight;
    return holes[0] < UPPER_HOLE * word.height ? '9' : '6';
  });
}

/**
 * Reads a number, or what stands in its place, without spaces. No list of characters is given, since Tesseract would then turn any word into
 * digits. A reading with fewer characters than the ink has pieces has dropped one, and gets a confidence of 0.
 */
export async function readFigure(ocr: Ocr, image: Image): Promise<OcrText> {
  const ink = inkOf(image);
  if (!ink) return { text: '', confidence: 0 };
  const small = cropImage(ink, inkBounds(ink));
  const word = scaled(small, Math.min(WORD_HEIGHT / small.height, PANEL_WIDTH / small.width));
  const pieces = piecesOf(word);
  const attempts: OcrText[] = [];
  for (const { gap, scale } of ATTEMPTS) {
    const [line] = await ocr.readPage(printed(scaled(spacedOut(word, pieces, gap), scale)), SINGLE_LINE);
    const text = withEightsChecked(line?.text.replace(/\s/g, '') ?? '', word, pieces);
    const confidence = line && text.length >= pieces.length ? line.confidence / 100 : 0;
    attempts.push({ text, confidence });
    if (confidence >= SURE && /^[\d,.:]+$/.test(text)) return { text, confidence };
  }
  const merit = ({ text, confidence }: OcrText): number => confidence * (/^[\d,.:]+$/.test(text) ? 2 : 1);
  return attempts.reduce((best, next) => (merit(next) > merit(best) ? next : best));
}

export async function readLines(ocr: Ocr, image: Image): Promise<OcrLine[]> {
  const ink = inkOf(image);
  if (!ink) return [];
  const scale = Math.max(1, Math.min(3, PANEL_WIDTH / ink.width));
  const back = (length: number): number => Math.round((length - PAPER_MARGIN) / scale);
  const lines = await ocr.readPage(printed(scaled(ink, scale)), SINGLE_BLOCK);
  return lines.map(({ words }) =>
    words.map(({ text, confidence, bbox: { x0, y0, x1, y1 } }) => ({
      text,
      confidence: confidence / 100,
      region: { x: back(x0), y: back(y0), width: back(x1) - back(x0), height: back(y1) - back(y0) },
    })),
  );
}
