import type { Reading } from '../core/bot.ts';
import type { Frame } from '../core/frame.ts';
import type { Rect } from '../core/geometry.ts';
import type { Classifier } from '../vision/classes/index.ts';
import { LastAnswers } from './last-answers.ts';
import { notCaptured } from './numbers.ts';

/** A box that shows one of a few things: a card, a tile, a piece, a lit button. */
export interface ClassField {
  name: string;
  /** Fields of one group show the same things, framed alike. */
  group: string;
  region: Rect;
}

export class ClassReader {
  readonly #classifier: Classifier;
  readonly #readings: LastAnswers<Reading<string>>;

  constructor(classifier: Classifier, reuseAnswers: boolean) {
    this.#classifier = classifier;
    this.#readings = new LastAnswers(reuseAnswers);
  }

  /** The classes that were taught. */
  get names(): string[] {
    return this.#classifier.names;
  }

  /** The class in the box, or null for anything else. */
  read(frame: Frame, { name, region }: Omit<ClassField, 'group'>): Reading<string> {
    const image = frame.crop(region);
    if (!image) return notCaptured(region);
    return { ...this.#readings.of(name, image, () => ({ ...this.#classifier.classify(image), region })), region };
  }
}
