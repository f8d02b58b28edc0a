import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { PSM, Worker } from 'tesseract.js';
import { InputError } from '../../core/errors.ts';
import type { Image } from '../../core/image.ts';
import { packageFile } from '../../core/package-file.ts';
import { resizeImage } from '../../core/resample.ts';
import { lumaOf } from '../luma.ts';
import type { Character } from './characters.ts';
import { builtInLanguage, type Language } from './languages.ts';
import { isUnspaced } from './line.ts';

const LINE_HEIGHT = 64;
const PAPER_MARGIN = 16;
const [SINGLE_LINE, RAW_LINE] = ['7', '13'] as PSM[];

export interface OcrText {
  text: string;
  /** From 0 to 1. Tesseract is often sure of a wrong answer, so never trust this alone. */
  confidence: number;
}

interface Placed {
  text: string;
  /** From 0 to 100. */
  confidence: number;
  bbox: { x0: number; y0: number; x1: number; y1: number };
}

/** As tesseract.js gives it. That package is not installed with Reelbot, so its types cannot be named here. */
export interface OcrLine extends Placed {
  words: (Placed & { symbols: Placed[] })[];
}

/** Tesseract wants large black text with white around it. The commonest brightness is taken as the paper. */
function asPrintedLine(image: Image, hasMargin = false): Buffer {
  const width = Math.max(1, Math.round((image.width * LINE_HEIGHT) / image.height));
  const luma = lumaOf(resizeImage(image, { width, height: LINE_HEIGHT }));
  // Bold ideographs fill most of a line's middle rows, so only with its margin is the paper the commonest.
  const rows = (hasMargin ? luma.slice() : luma.slice((width * LINE_HEIGHT) / 4, (3 * width * LINE_HEIGHT) / 4)).sort();
  const [darkest, paper, lightest] = [0.02, 0.5, 0.98].map((share) => rows[Math.floor(share * rows.length)]);
  const ink = lightest - paper > paper - darkest ? lightest : darkest;
  const [pageWidth, pageHeight] = [width + 2 * PAPER_MARGIN, LINE_HEIGHT + 2 * PAPER_MARGIN];
  const page = Buffer.alloc(pageWidth * pageHeight, 255);
  for (let at = 0; at < luma.length && ink !== paper; at++) {
    const inkShare = Math.max(0, Math.min(1, ((luma[at] - paper) / (ink - paper) - 0.25) * 2));
    page[(Math.floor(at / width) + PAPER_MARGIN) * pageWidth + (at % width) + PAPER_MARGIN] = 255 - 255 * inkShare;
  }
  return Buffer.concat([Buffer.from(`P5\n${pageWidth} ${pageHeight}\n255\n`), page]);
}

async function startWorker({ code, file }: Language): Promise<Worker> {
  const engine = fileURLToPath(packageFile('dist/tesseract'));
  const { createWorker, OEM }: typeof import('tesseract.js') = createRequire(import.meta.url)(join(engine, 'main.cjs'));
  // Given language data that it cannot load, tesseract.js never answers, and its thread cannot be ended.
  try {
    gunzipSync(readFileSync(file));
  } catch {
    throw new InputError(file, 'it is missing or damaged', 'Install the packages again, with `npm ci`.');
  }
  // The LSTM engine alone keeps nothing from one picture to the next, so the order of crops cannot matter.
  return createWorker(code, OEM.LSTM_ONLY, {
    langPath: dirname(file),
    workerPath: join(engine, 'worker.cjs'),
    cacheMethod: 'none',
    // Without a handler a bad picture ends the process. The call that caused it still rejects.
    errorHandler: () => {},
  });
}

/** Tesseract, offline. Its worker starts on first use and must be closed. */
export class Ocr {
  readonly #language: Language;
  #worker: Promise<Worker> | undefined;

  constructor(language: Language = builtInLanguage('eng')) {
    this.#language = language;
  }

  /** Starting takes about a second, which a live run should spend before its first frame. */
  async warmUp(): Promise<void> {
    await this.#started();
  }

  /** Reads one line of text made of the given characters. */
  async readLine(image: Image, characters: string): Promise<OcrText> {
    const worker = await this.#started();
    const options = {
      tessedit_pageseg_mode: SINGLE_LINE,
      tessedit_char_whitelist: characters,
      user_defined_dpi: '300',
    };
    const { data } = await worker.recognize(asPrintedLine(image), options as object);
    return { text: data.text.trim(), confidence: data.confidence / 100 };
  }

  /** Reads a picture file of black text on white, line by line. `layout` is one of Tesseract's page segmentation modes. */
  async readPage(page: Buffer, layout: string): Promise<OcrLine[]> {
    const options = { tessedit_pageseg_mode: layout, user_defined_dpi: '300', tessedit_do_invert: '0' };
    const { data } = await (await this.#started()).recognize(page, options as object, { text: false, blocks: true });
    return (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines));
  }

  /** Reads a picture of one line, as the network would. A `squeeze` over 1 draws it out first. */
  async readCharacters(line: Image, squeeze: number): Promise<Character[]> {
    const seen = resizeImage(line, { width: Math.ceil(line.width * squeeze), height: line.height });
    const wordsBy = async (layout: string): Promise<OcrLine['words']> =>
      (await this.readPage(asPrintedLine(seen, true), layout)).flatMap((one) => one.words);
    const laidOut = await wordsBy(SINGLE_LINE);
    // Its search for lines takes a few dense ideographs for a picture.
    const words = laidOut.length > 0 ? laidOut : await wordsBy(RAW_LINE);
    const symbols = words.flatMap((word) => word.symbols.map((symbol, at) => ({ ...symbol, startsWord: at === 0 })));
    return symbols.map(({ text, confidence, bbox, startsWord }, at) => ({
      char: text,
      x: (((bbox.x0 + bbox.x1) / 2 - PAPER_MARGIN) * line.height) / LINE_HEIGHT / squeeze,
      chance: confidence / 100,
      // It sees a space between most ideographs.
      spaceBefore: Number(startsWord && !isUnspaced(text)),
      gap:
        startsWord && at > 0 && !isUnspaced(text)
          ? Math.max(0, bbox.x0 - symbols[at - 1].bbox.x1) / LINE_HEIGHT / squeeze
          : 0,
    }));
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    // A worker that failed to start has told its caller already.
    await (await worker?.catch(() => undefined))?.terminate();
  }

  #started(): Promise<Worker> {
    this.#worker ??= startWorker(this.#language);
    return this.#worker;
  }
}
