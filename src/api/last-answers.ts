import { type Image, samePixels } from '../core/image.ts';

interface Memory<Answer> {
  last: { image: Image; answer: Answer };
  /** Replay hands over the same image whenever a picture comes round again, as a timer's do. */
  earlier: WeakMap<Image, Answer>;
}

/** Keeps the answers for each key, and gives one again only for the very same pixels. */
export class LastAnswers<Answer> {
  readonly #memories = new Map<string, Memory<Answer>>();
  readonly #enabled: boolean;
  readonly #mostKeys: number;

  /** With `mostKeys`, the key that was first seen longest ago is forgotten. */
  constructor(enabled: boolean, mostKeys: number = Number.POSITIVE_INFINITY) {
    this.#enabled = enabled;
    this.#mostKeys = mostKeys;
  }

  of(key: string, image: Image, work: () => Answer): Answer {
    if (!this.#enabled) return work();
    const memory = this.#memories.get(key);
    if (memory?.last.image === image) return memory.last.answer;
    const earlier = memory?.earlier ?? new WeakMap<Image, Answer>();
    const answer = memory && samePixels(memory.last.image, image) ? memory.last.answer : (earlier.get(image) ?? work());
    earlier.set(image, answer);
    this.#memories.set(key, { last: { image, answer }, earlier });
    if (this.#memories.size > this.#mostKeys) this.#memories.delete(this.#memories.keys().next().value ?? key);
    return answer;
  }
}
