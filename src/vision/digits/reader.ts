import type { Image } from '../../core/image.ts';
import { type Attempt, LookReader } from './attempt.ts';
import type { Font } from './font.ts';
import { otherInks } from './ink.ts';
import { AS_TAUGHT, MAX_ZOOM_STEPS, ZOOM_STEP } from './strip.ts';
import { type ParsedNumber, parseNumber, type Suffixes } from './text.ts';

/** In strip pixels. From these, the scan finds a number that sits up to a third of its height off its line. */
const DROPS = [-3.5, 3.5];
/** A game that runs out of room may narrow its text and keep the height. */
const SQUEEZES = [0.85, 0.72];

export interface DigitReading extends ParsedNumber {
  /** As shown, less thousands separators: '0120', '-5', '12:05', '99.69q', '4967/16650'. Null when unread. */
  text: string | null;
  /** How well the worst digit fits, from 0 to 1. */
  score: number;
  /** The score that it had to beat, if any digit was found. */
  threshold?: number;
  /** Why it is unread. */
  reason?: string;
  /** Unread because the box looks covered, empty or unlike any taught box, as against digits that fit badly. */
  obscured: boolean;
  /** The best reading and the runner-up, whether or not either was accepted. */
  candidates: { text: string; score: number }[];
}

const stronger = (a: Attempt, b: Attempt): Attempt => (b.evidence > a.evidence ? b : a);

/** Steps to larger and smaller sizes for as long as the evidence does not fall. */
function followSize(reader: LookReader, image: Image, first: Attempt): Attempt {
  let best = first;
  for (const step of [1 / ZOOM_STEP, ZOOM_STEP]) {
    let last = first;
    for (let steps = 1; steps <= MAX_ZOOM_STEPS; steps++) {
      const { zoom, drop } = last.view;
      const next = reader.attempt(image, { ...last.view, zoom: zoom * step, drop: drop + last.shift * zoom });
      best = stronger(best, next);
      const isFading = next.evidence < last.evidence || (steps > 1 && next.evidence === 0);
      if (isFading && !reader.look.resizes) break;
      last = next;
    }
  }
  return best;
}

/** For a number that sits above or below its line. */
function onOtherLines(reader: LookReader, image: Image, first: Attempt): Attempt {
  const near = DROPS.map((drop) => reader.attempt(image, { ...first.view, drop })).reduce(stronger, first);
  if (near === first) return first;
  return stronger(near, reader.attempt(image, { ...near.view, drop: near.view.drop + near.shift }));
}

/** For text that a game has resized or moved inside its box, and for a box of another height. */
function attemptOtherViews(reader: LookReader, image: Image, first: Attempt): Attempt {
  const { boxHeight, growsWithBox } = reader.look.pose;
  let best = followSize(reader, image, first);
  if (best.refusal && image.height !== boxHeight) {
    const zoom = growsWithBox ? boxHeight / image.height : image.height / boxHeight;
    best = stronger(best, followSize(reader, image, reader.attempt(image, { ...first.view, zoom })));
  }
  if (best.refusal) best = stronger(best, onOtherLines(reader, image, first));
  if (!best.refusal || best.evidence === 0) return best;
  return SQUEEZES.map((squeeze) => reader.attempt(image, { ...first.view, squeeze })).reduce(stronger, best);
}

function bestAttempt(readers: readonly LookReader[], image: Image): Attempt {
  const firsts: Attempt[][] = [];
  for (const reader of readers) {
    const isPlain = ({ refusal, fit }: Attempt): boolean => !refusal && fit >= reader.look.usualFit;
    const attempts = [reader.attempt(image, AS_TAUGHT)];
    if (isPlain(attempts[0])) return attempts[0];
    if (reader.look.recolours)
      attempts.push(...otherInks(image).map((ink) => reader.attempt(image, { ...AS_TAUGHT, ink })));
    const strongest = attempts.reduce(stronger);
    if (isPlain(strongest)) return strongest;
    firsts.push(attempts);
  }
  return choose(
    readers.map((reader, at) => firsts[at].map((first) => attemptOtherViews(reader, image, first)).reduce(stronger)),
  );
}

/** The best of several looks' or groups' answers. Two that accept different numbers cancel out. */
function choose(attempts: Attempt[]): Attempt {
  const accepted = attempts.filter((attempt) => !attempt.refusal);
  if (accepted.length === 0) return attempts.reduce(stronger);
  const best = accepted.reduce(stronger);
  const other = accepted.find((attempt) => attempt.text !== best.text);
  if (!other) return best;
  const refusal = { reason: `it could be ${best.text} or ${other.text}`, obscured: false };
  return { ...best, runnerUp: { text: other.text, score: other.fit }, refusal };
}

function toReading({ text, fit, threshold, runnerUp, refusal }: Attempt, suffixes?: Suffixes): DigitReading {
  const candidates = text === '' ? [] : [{ text, score: fit }];
  if (runnerUp) candidates.push(runnerUp);
  if (refusal) return { text: null, value: null, score: fit, threshold, ...refusal, candidates };
  return { text, ...parseNumber(text, suffixes), score: fit, threshold, obscured: false, candidates };
}

/** Reads numbers in a taught font. An answer depends on the font and the pixels alone. */
export class DigitReader {
  readonly #groups = new Map<string, LookReader[]>();

  /** A `strictness` above 1 leaves more unread. At 10 nothing is read. */
  constructor(font: Font, { strictness = 1 }: { strictness?: number } = {}) {
    if (!(strictness > 0)) throw new RangeError(`Strictness must be above 0, and ${strictness} was given.`);
    for (const { name, looks } of font.groups) {
      const readers = looks.map((look) => new LookReader(look, strictness));
      this.#groups.set(name, readers);
    }
  }

  has(group: string): boolean {
    return this.#groups.has(group);
  }

  /** With no group, every group is tried. */
  read(image: Image, group?: string, suffixes?: Suffixes): DigitReading {
    if (group === undefined && this.#groups.size > 0) {
      return toReading(choose([...this.#groups.values()].map((readers) => bestAttempt(readers, image))), suffixes);
    }
    const readers = this.#groups.get(group ?? '');
    if (readers) return toReading(bestAttempt(readers, image), suffixes);
    return {
      text: null,
      value: null,
      score: 0,
      reason: `${group ?? 'it'} was never taught`,
      obscured: false,
      candidates: [],
    };
  }
}
