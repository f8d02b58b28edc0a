import type { Ink } from '../font.ts';
import { PAD, sharedStrip } from '../strip.ts';
import { type Aligned, type Draft, spread } from './draft.ts';
import { COVERAGE_SIDE } from './generic.ts';
import { LeastSquares } from './solve.ts';

const CROPS = 40;
const STEPS = 6;
/** Grey levels for each unit of log odds. */
const STEEPNESS = 48;
const MIDDLE = COVERAGE_SIDE / 2;
const TERM_DEGREES = [0, 1, 1, 1, 2, 2, 2, 2, 2, 2];

interface Pixel {
  terms: number[];
  isInk: boolean;
}

function pixelsOf(draft: Draft, { example: { image }, view, hits }: Aligned): Pixel[] {
  const strip = sharedStrip();
  strip.prepare(image, draft.pose, draft.ink, view);
  const pixels: Pixel[] = [];
  for (const hit of hits) {
    const { coverage, advance } = draft.forms[hit.index];
    const reach = Math.floor(advance / 2);
    for (let row = MIDDLE - 11; row < MIDDLE + 11; row++) {
      const below = (row + 0.5 - MIDDLE + hit.shift) * strip.stepY;
      const y = Math.floor(strip.centreY + below);
      for (let across = -reach + (row % 2); across <= reach; across += 2) {
        const x = Math.floor((hit.x + across - PAD + 0.5) * strip.stepX - draft.pose.slant * below);
        const covered = coverage[row * COVERAGE_SIDE + MIDDLE + across];
        if (x < 0 || y < 0 || x >= image.width || y >= image.height || (covered > 20 && covered < 200)) continue;
        const [r, g, b] = [0, 1, 2].map((channel) => image.data[(y * image.width + x) * 4 + channel] / 255);
        pixels.push({ terms: [1, r, g, b, r * r, g * g, b * b, r * g, g * b, b * r], isInk: covered > 20 });
      }
    }
  }
  return pixels;
}

/** Learns which colours are ink, by logistic regression on the pixels in and around aligned glyphs. */
export function learnInk(draft: Draft, aligned: readonly Aligned[]): Ink {
  const pixels = spread(
    spread(
      aligned.filter(({ view }) => !view.ink),
      CROPS,
    ).flatMap((one) => pixelsOf(draft, one)),
    8000,
  );
  const inkShare = (pixels.filter((pixel) => pixel.isInk).length + 1) / (pixels.length + 2);
  let weights = TERM_DEGREES.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const problem = new LeastSquares(weights.map(() => (pixels.length + 1) * 2e-5));
    for (const { terms, isInk } of pixels) {
      const odds = terms.reduce((sum, term, at) => sum + term * weights[at], 0);
      const chance = 1 / (1 + Math.exp(-odds));
      const doubt = Math.max(chance * (1 - chance), 1e-4);
      problem.add(terms, odds + (Number(isInk) - chance) / doubt, doubt / (2 * (isInk ? inkShare : 1 - inkShare)));
    }
    weights = problem.solve();
  }
  const scaled = weights.map((weight, at) => (weight * STEEPNESS) / 255 ** TERM_DEGREES[at] + (at === 0 ? 128 : 0));
  return scaled.map((weight) => Number(weight.toPrecision(5)));
}
