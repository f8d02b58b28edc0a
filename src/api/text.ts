import type { Image } from '../core/image.ts';
import type { Ocr, OcrText } from '../vision/text/ocr.ts';
import { type OcrLine, readFigure, readLines } from '../vision/text/ocr-text.ts';
import { LastAnswers } from './last-answers.ts';

export type { OcrLine, OcrText };

/** General OCR, for text that is read now and then. A `name` lets an unchanged picture be answered at no cost. */
export class TextReader {
  readonly #ocr: Ocr;
  readonly #figures: LastAnswers<Promise<OcrText>>;
  readonly #lines: LastAnswers<Promise<OcrLine[]>>;

  constructor(ocr: Ocr, reuseAnswers: boolean) {
    this.#ocr = ocr;
    this.#figures = new LastAnswers(reuseAnswers);
    this.#lines = new LastAnswers(reuseAnswers);
  }

  /** The text in a box that should hold one number, such as `1,234` or `12:05`. */
  figure(name: string, image: Image): Promise<OcrText> {
    return this.#figures.of(name, image, () => readFigure(this.#ocr, image));
  }

  /** Every line of a panel, from the top. */
  lines(name: string, image: Image): Promise<OcrLine[]> {
    return this.#lines.of(name, image, () => readLines(this.#ocr, image));
  }
}
