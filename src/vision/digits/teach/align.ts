import { closestRival } from '../decode.ts';
import { otherInks } from '../ink.ts';
import {
  AS_TAUGHT,
  GlyphSet,
  LINE,
  MAX_ZOOM_STEPS,
  PAD,
  type Strip,
  sharedStrip,
  type View,
  ZOOM_STEP,
} from '../strip.ts';
import { isDigit, isLetter, startsThousand } from '../text.ts';
import { type Aligned, best, type Draft, type Example, type Form, mean, templateOf } from './draft.ts';

const MAX_LENGTH = 24;
const WIDEST_GAP = 6;
const WIDEST_SEPARATOR = 15;
const APART = 24;
const NEAR_TIE = 0.05;
/** Another ink must fit this much better than the look's own. */
const RECOLOURING_GAIN = 0.06;

const totals = new Float32Array(MAX_LENGTH * LINE);
const cameFrom = new Int16Array(MAX_LENGTH * LINE);

/** Signs and points are small and fit clutter easily, so digits have more say. */
const say = (char: string): number => (isDigit(char) ? 1 : isLetter(char) ? 0.6 : 0.3);

/** Where the glyphs at `indexes`, which spell `text`, fit a scanned strip best in that order. */
export function placeText(
  strip: Strip,
  forms: readonly Form[],
  indexes: readonly number[],
  text: string,
): { score: number; xs: number[] } {
  const { scores } = strip;
  const end = strip.width - PAD;
  if (text.length > MAX_LENGTH) return { score: 0, xs: [] };
  let weights = 0;
  for (let at = 0; at < text.length; at++) {
    const weight = say(text[at]);
    const usual = at === 0 ? 0 : (forms[indexes[at - 1]].advance + forms[indexes[at]].advance) / 2;
    const nearest = Math.round(usual * 0.75);
    const farthest = Math.round(
      usual + (startsThousand(text, at) || (at === 1 && !isDigit(text[0])) ? WIDEST_SEPARATOR : WIDEST_GAP),
    );
    weights += weight;
    let source = PAD;
    for (let x = PAD; x < end; x++) {
      let before = at === 0 ? 0 : Number.NEGATIVE_INFINITY;
      if (at > 0 && x - nearest >= PAD) {
        const row = (at - 1) * LINE;
        // The best place before is the last one's, or the newest, unless the last has dropped out of reach.
        const first = source >= x - farthest ? x - nearest : Math.max(PAD, x - farthest);
        if (source < x - farthest) source = first;
        for (let from = first; from <= x - nearest; from++)
          if (totals[row + from] > totals[row + source]) source = from;
        before = totals[row + source];
        cameFrom[at * LINE + x] = source;
      }
      totals[at * LINE + x] = before + weight * scores[indexes[at] * LINE + x];
    }
  }
  const last = (text.length - 1) * LINE;
  const xs = [PAD];
  for (let x = PAD; x < end; x++) if (totals[last + x] > totals[last + xs[0]]) xs[0] = x;
  const score = totals[last + xs[0]] / weights;
  // Of two numbers in a box that both fit, the label is for the first.
  let earlier = PAD;
  for (let x = PAD; x < xs[0] - APART; x++) if (totals[last + x] > totals[last + earlier]) earlier = x;
  if (earlier < xs[0] - APART && totals[last + earlier] / weights > score - NEAR_TIE) xs[0] = earlier;
  if (!(score > 0)) return { score: 0, xs: [] };
  for (let at = text.length - 1; at > 0; at--) xs.unshift(cameFrom[at * LINE + xs[0]]);
  return { score, xs };
}

/** Finds the labelled characters of examples with a draft's glyphs. */
export class Aligner {
  readonly #draft: Draft;
  readonly #glyphSet: GlyphSet;

  constructor(draft: Draft, leastContrast = 0) {
    this.#draft = draft;
    this.#glyphSet = new GlyphSet(draft.forms.map(templateOf), leastContrast);
  }

  /** Leaves the shared strip holding the example, scanned. */
  scan(example: Example, view: View): Strip | null {
    const strip = sharedStrip();
    if (!strip.prepare(example.image, this.#draft.pose, this.#draft.ink, view)) return null;
    strip.scan(this.#glyphSet, 2);
    return strip;
  }

  align(example: Example, view: View = AS_TAUGHT): Aligned | null {
    const { forms } = this.#draft;
    const { text } = example;
    const strip = this.scan(example, view);
    if (!strip) return null;
    const indexes = [...text].map((char) => forms.findIndex((form) => form.char === char));
    const hits = placeText(strip, forms, indexes, text).xs.map((x, at) => strip.climb(indexes[at], x, 0, 1));
    const digits = hits.filter((_, at) => isDigit(text[at]));
    const contrast = mean(digits.map((hit) => hit.contrast));
    if (!(contrast > 0)) return null;

    const leads = hits.map((hit) => {
      const rival = closestRival(strip, forms, hit);
      return rival ? hit.fit - rival.fit : 0.3;
    });
    return {
      example,
      view,
      hits,
      fit: mean(digits.map((hit) => hit.fit)),
      leads,
      lead: Math.min(...leads),
    };
  }

  /** As `align`, but an example that fits worse than `enough` is also tried in other colours, and larger and smaller. */
  alignInAnyView(example: Example, enough: number, mayResize: boolean): Aligned | null {
    const first = this.align(example);
    if (first && first.fit >= enough) return first;
    const [usual, ...recoloured] = [
      first,
      ...otherInks(example.image).map((ink) => this.align(example, { ...AS_TAUGHT, ink })),
    ].map((one) => (one && mayResize ? this.#atBestSize(one, enough) : one));
    const other = best(recoloured, (one) => one?.fit ?? 0);
    return (other?.fit ?? 0) > (usual?.fit ?? 0) + RECOLOURING_GAIN ? other : usual;
  }

  #atBestSize(first: Aligned, enough: number): Aligned {
    if (first.fit >= enough) return first;
    const { example } = first;
    let winner = first;
    for (const step of [1 / ZOOM_STEP, ZOOM_STEP]) {
      let last = first;
      for (let steps = 0; steps < MAX_ZOOM_STEPS; steps++) {
        const { zoom, drop } = last.view;
        const shift = mean(last.hits.map((hit) => hit.shift));
        const next = this.align(example, { ...last.view, zoom: zoom * step, drop: drop + shift * zoom });
        if (!next || next.fit < last.fit + 0.005) break;
        last = next;
      }
      if (last.fit > winner.fit) winner = last;
    }
    return winner.fit > first.fit + 0.02 ? winner : first;
  }
}
