import type { Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Classes } from './classes-file.ts';
import { distance, doubleOf, type Envelope, envelopeOf, halved, type Thumbnail } from './thumbnail.ts';

/** The runner-up must be this many times as far off as the winner. */
const MARGIN = 1.5;
const FARTHEST = 255;
/** In halves of a thumbnail's pixel. */
const REACH = [0, -1, 1, -2, 2, -3, 3, -4, 4];
const MOVES = REACH.flatMap((down) => REACH.map((right) => [right, down]));

export interface Classification {
  /** Null for anything that was not taught, or that was taught as `none`. */
  value: string | null;
  /** 1 for a taught picture, and 0.5 at its class's limit. */
  score: number;
  threshold: number;
  reason?: string;
}

/** Tells which of the taught classes a crop shows. An answer depends on the classes and the pixels alone. */
export class Classifier {
  readonly #size: Size;
  readonly #classes: { name: string | null; limit: number; envelopes: Envelope[] }[];

  constructor({ size, classes }: Pick<Classes, 'size' | 'classes'>) {
    this.#size = size;
    this.#classes = classes.map(({ name, limit, slack, examples }) => ({
      name,
      limit,
      envelopes: examples.map((example) => envelopeOf(example, size, slack)),
    }));
  }

  get names(): string[] {
    return this.#classes.flatMap(({ name }) => name ?? []);
  }

  classify(image: Image): Classification {
    const double = doubleOf(image, this.#size);
    let distances = this.#distances([halved(double)]);
    if (!distances.some((apart, at) => apart <= this.#classes[at].limit / 2))
      distances = this.#distances(MOVES.map(([right, down]) => halved(double, right, down)));
    const [first, second] = this.#classes
      .map((one, at) => ({ ...one, apart: distances[at] }))
      .sort((a, b) => a.apart - b.apart);
    const measure = { score: first.limit / (first.limit + first.apart), threshold: 0.5 };
    const unread = (reason: string): Classification => ({ value: null, ...measure, reason });
    if (first.apart > first.limit) return unread(`it is like no taught class, and nearest to ${first.name ?? 'none'}`);
    if (second && second.apart <= MARGIN * first.apart)
      return unread(`it could be ${first.name ?? 'none'} or ${second.name ?? 'none'}`);
    return first.name === null ? unread('it is like what was labelled none') : { value: first.name, ...measure };
  }

  /** A class that is too far off to rival the nearest so far gets only a lower bound. */
  #distances(thumbnails: Thumbnail[]): number[] {
    let enough = FARTHEST;
    return this.#classes.map(({ envelopes }) => {
      let least = enough;
      for (const thumbnail of thumbnails)
        for (const envelope of envelopes) least = distance(thumbnail, envelope, this.#size, least);
      enough = Math.min(enough, MARGIN * least + 1);
      return least;
    });
  }
}
