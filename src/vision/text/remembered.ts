import { createHash } from 'node:crypto';
import type { Image } from '../../core/image.ts';

/** Keeps a network's latest answers by the pixels that it was shown, since most of a screen stays while the rest changes. */
export class Remembered<Answer> {
  readonly #answers = new Map<string, Answer>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** `how` is all else that the answer depends on. */
  of(image: Image, how: string, work: () => Answer): Answer {
    if (this.#most === 0) return work();
    const key = createHash('sha1').update(`${image.width} ${how} `).update(image.data).digest('base64');
    const answer = this.#answers.get(key) ?? work();
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    if (this.#answers.size > this.#most) this.#answers.delete(this.#answers.keys().next().value ?? key);
    return answer;
  }
}
