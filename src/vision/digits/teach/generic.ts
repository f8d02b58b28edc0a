import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { createImage } from '../../../core/image.ts';
import { packageFile } from '../../../core/package-file.ts';
import type { Pose } from '../font.ts';
import { linearInk } from '../ink.ts';
import { DIGIT_HEIGHT, PAD, sharedStrip } from '../strip.ts';
import { type Form, scaleToUsualPeak, shapeAt, withUsualPeak } from './draft.ts';

/** The side of a generic glyph's square. Its middle is in the middle of column 16, and between rows 15 and 16. */
export const COVERAGE_SIDE = 32;
const USUAL_GAP = 1.5;
/** What a suffix of another script, such as 万, starts from. */
const ANY_WIDE_LETTER = 'H';

export interface Face {
  name: string;
  segments: boolean;
  forms: Form[];
  /** Letters drawn in the place of a digit that they resemble, at the strength of `forms`. */
  lookalikes: { digit: string; letter: string; shape: Float32Array }[];
}

/** As scripts/make-generic-digits.mjs writes it. */
interface Stored {
  chars: string;
  /** Suffixes and the slash, which a font has only if its labels do. */
  extras: string;
  lookalikes: string;
  faces: { name: string; segments: boolean; widths: number[]; pixels: string }[];
}

function formOf(char: string, inkWidth: number, coverage: Uint8Array): Form {
  const image = createImage({ width: COVERAGE_SIDE, height: COVERAGE_SIDE });
  for (const [pixel, value] of coverage.entries()) image.data[pixel * 4] = value;
  const pose: Pose = { boxHeight: 1, growsWithBox: false, digitHeight: DIGIT_HEIGHT, drop: 0, aspect: 1, slant: 0 };
  const strip = sharedStrip();
  strip.prepare(image, pose, linearInk(1, 0, 0));
  const shape = shapeAt(strip, PAD + COVERAGE_SIDE / 2, 0);
  return { char, origin: 'generic', shape, inkWidth, advance: inkWidth + USUAL_GAP, coverage };
}

let stored: Stored | undefined;
const facesByExtras = new Map<string, Face[]>();

function loadFaces({ chars, extras, lookalikes: pairs, faces }: Stored, wanted: string[]): Face[] {
  const area = COVERAGE_SIDE * COVERAGE_SIDE;
  return faces.map(({ name, segments, widths, pixels }) => {
    const all = inflateSync(Buffer.from(pixels, 'base64'));
    const square = (at: number): Uint8Array => all.subarray(at * area, (at + 1) * area);
    const drawn = [...chars].map((char, at) => formOf(char, widths[at], square(at)));
    const scale = scaleToUsualPeak(drawn);
    const scaled = (form: Form): Form => ({ ...form, shape: form.shape.map((value) => value * scale) });
    const lookalikes = (segments ? [] : pairs.split(' ')).map(([digit, letter], at) => {
      const { shape } = scaled(formOf(letter, 0, square(widths.length + at)));
      return { digit, letter, shape };
    });
    const added = wanted.map((char) => {
      const at = chars.length + extras.indexOf(extras.includes(char) ? char : ANY_WIDE_LETTER);
      return scaled(formOf(char, widths[at], square(at)));
    });
    return { name, segments, forms: [...withUsualPeak(drawn), ...added], lookalikes };
  });
}

/** Digits and signs of a few ordinary typefaces, in the same order in each, and then the other characters of `texts`. */
export function genericFaces(texts: readonly string[] = []): Face[] {
  stored ??= JSON.parse(readFileSync(packageFile('dist/vision/digits/teach/generic-digits.json'), 'utf8')) as Stored;
  const { chars } = stored;
  const wanted = [...new Set(texts.join(''))].filter((char) => !chars.includes(char)).sort();
  const faces = facesByExtras.get(wanted.join('')) ?? loadFaces(stored, wanted);
  facesByExtras.set(wanted.join(''), faces);
  return faces;
}
