import { type Image, samePixels } from '../core/image.ts';

/** Keeps the last answer for each key, and gives it again only for the very same pixels. */
export class LastAnswers<Answer> {
  readonly #last = new Map<string, { image: Image; answer: Answer }>();
  readonly #enabled: boolean;

  constructor(enabled: boolean) {
    this.#enabled = enabled;
  }

  of(key: string, image: Image, work: () => Answer): Answer {
    const last = this.#last.get(key);
    const answer = last && samePixels(last.image, image) ? last.answer : work();
    if (this.#enabled) this.#last.set(key, { image, answer });
    return answer;
  }
}
