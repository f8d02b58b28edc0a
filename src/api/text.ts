import type { Image } from '../core/image.ts';
import type { Ocr, OcrText } from '../vision/ocr.ts';
import { readLines, readWord } from '../vision/ocr-text.ts';
import { LastAnswers } from './last-answers.ts';

export type { OcrText };

/** General OCR, for text that is read now and then. A `name` lets an unchanged picture be answered at no cost. */
export class TextReader {
  readonly #ocr: Ocr;
  readonly #words: LastAnswers<Promise<OcrText>>;
  readonly #lines: LastAnswers<Promise<OcrText[]>>;

  constructor(ocr: Ocr, reuseAnswers: boolean) {
    this.#ocr = ocr;
    this.#words = new LastAnswers(reuseAnswers);
    this.#lines = new LastAnswers(reuseAnswers);
  }

  /** The one short piece of text in a box, such as a number. */
  word(name: string, image: Image): Promise<OcrText> {
    return this.#words.of(name, image, () => readWord(this.#ocr, image));
  }

  /** Every line of a panel, from the top. */
  lines(name: string, image: Image): Promise<OcrText[]> {
    return this.#lines.of(name, image, () => readLines(this.#ocr, image));
  }
}
