import type { Reading } from '../core/bot.ts';
import type { Frame } from '../core/frame.ts';
import type { Rect } from '../core/geometry.ts';
import type { DigitReader, Suffixes } from '../vision/digits/index.ts';
import type { Ocr } from '../vision/text/ocr.ts';
import { LastAnswers } from './last-answers.ts';

/** A box that shows a number. */
export interface NumberField {
  name: string;
  /** Fields of one group share a font and a kind of box. */
  group: string;
  region: Rect;
  /** True if it falls by one each second, down to 0. */
  countdown: boolean;
  /** What this game's suffixes are worth, such as `{ aa: 1e15 }`, where the usual ones do not serve. */
  suffixes?: Suffixes;
}

export interface NumberReading extends Reading<number> {
  /** The second number of `4967/16650`, whose value is the first. */
  outOf?: number | null;
  /** True when the box looks covered or empty, as against holding digits that fit badly. */
  obscured: boolean;
}

export function notCaptured(region: Rect): Reading<never> {
  return { value: null, reason: 'the region was not captured', region, score: 0 };
}

function parseOcrNumber(text: string): number | null {
  const match = /^(?:(\d{1,2}):(?=\d\d$))?(\d+)$/.exec(text);
  return match && Number(match[1] ?? 0) * 60 + Number(match[2]);
}

export class NumberReader {
  readonly #digits: DigitReader;
  readonly #ocr: Ocr;
  readonly #readings: LastAnswers<NumberReading>;
  readonly #guesses: LastAnswers<Promise<number | null>>;

  constructor(digits: DigitReader, ocr: Ocr, reuseAnswers: boolean) {
    this.#digits = digits;
    this.#ocr = ocr;
    this.#readings = new LastAnswers(reuseAnswers);
    this.#guesses = new LastAnswers(reuseAnswers);
  }

  /** The number in the taught font, or unread. */
  read(frame: Frame, { name, group, region, suffixes }: NumberField): NumberReading {
    const image = frame.crop(region);
    if (!image) return { ...notCaptured(region), obscured: true };
    return this.#readings.of(name, image, () => {
      if (!this.#digits.has(group))
        return { value: null, reason: `no ${group} was taught`, region, score: 0, obscured: true };
      const { text, value, outOf, score, threshold, obscured, candidates, ...read } = this.#digits.read(
        image,
        group,
        suffixes,
      );
      const reason =
        text !== null && value === null ? `the suffix of ${text} is not in the field's suffixes` : read.reason;
      return { value, text, outOf, reason, region, score, threshold, obscured, detail: { candidates } };
    });
  }

  /** What general OCR makes of the box. It is often wrong, so check it against what the number could be. */
  async guess(frame: Frame, { name, region }: NumberField): Promise<number | null> {
    const image = frame.crop(region);
    if (!image) return null;
    return this.#guesses.of(name, image, async () =>
      parseOcrNumber((await this.#ocr.readLine(image, '0123456789:')).text),
    );
  }
}
