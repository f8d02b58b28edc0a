// Digits read the usual way with OpenCV: one grey picture of each, slid over the box.
import type { Image } from '../../src/core/image.ts';
import { greyMat, type OpenCv } from '../../test/support/opencv.ts';

const LEAST_SCORE = 0.8;
const MOST_OVERLAP = 0.35;

type Mat = InstanceType<OpenCv['Mat']>;

export interface Crop {
  image: Image;
  group: string;
  truth: number | null;
}

export class GlyphReader {
  readonly #cv: OpenCv;
  readonly #groups = new Map<string, Map<string, Mat>>();
  readonly #scores: Mat;

  constructor(cv: OpenCv, taught: Crop[]) {
    this.#cv = cv;
    this.#scores = new cv.Mat();
    for (const crop of taught) if (crop.truth !== null) this.#learn(crop);
  }

  read({ image, group }: Omit<Crop, 'truth'>): number | null {
    const grey = greyMat(this.#cv, image);
    const hits: { digit: string; score: number; left: number; right: number }[] = [];
    for (const [digit, glyph] of this.#groups.get(group) ?? []) {
      this.#cv.matchTemplate(grey, glyph, this.#scores, this.#cv.TM_CCOEFF_NORMED);
      const [{ data32F: scores, cols }, width] = [this.#scores, glyph.cols];
      for (let at = 0; at < scores.length; at++) {
        if (scores[at] > LEAST_SCORE)
          hits.push({ digit, score: scores[at], left: at % cols, right: (at % cols) + width });
      }
    }
    grey.delete();
    const kept: typeof hits = [];
    for (const hit of hits.sort((a, b) => b.score - a.score)) {
      const overlap = ({ left, right }: typeof hit) => Math.min(right, hit.right) - Math.max(left, hit.left);
      if (kept.every((other) => overlap(other) < MOST_OVERLAP * (hit.right - hit.left))) kept.push(hit);
    }
    const digits = kept.sort((a, b) => a.left - b.left).map(({ digit }) => digit);
    return digits.length > 0 ? Number(digits.join('')) : null;
  }

  /** Keeps the first picture of each digit, from boxes whose ink falls into as many blobs as they have digits. */
  #learn({ image, group, truth }: Crop): void {
    const cv = this.#cv;
    const glyphs = this.#groups.get(group) ?? new Map<string, Mat>();
    this.#groups.set(group, glyphs);
    const digits = [...String(truth)];
    if (digits.every((digit) => glyphs.has(digit))) return;
    const [grey, ink, contours, hierarchy] = [greyMat(cv, image), new cv.Mat(), new cv.MatVector(), new cv.Mat()];
    cv.threshold(grey, ink, 0, 255, cv.THRESH_BINARY + cv.THRESH_OTSU);
    cv.findContours(ink, contours, hierarchy, cv.RETR_EXTERNAL, cv.CHAIN_APPROX_SIMPLE);
    const blobs = Array.from({ length: contours.size() }, (_, at) => cv.boundingRect(contours.get(at)))
      .filter(({ x, y, width, height }) => height > image.height / 4 && x > 0 && y > 0 && x + width < image.width)
      .sort((a, b) => a.x - b.x);
    for (const [at, { x, y, width, height }] of blobs.length === digits.length ? blobs.entries() : []) {
      if (!glyphs.has(digits[at])) glyphs.set(digits[at], grey.roi(new cv.Rect(x - 1, y - 1, width + 2, height + 2)));
    }
    for (const spent of [ink, contours, hierarchy]) spent.delete();
  }
}
