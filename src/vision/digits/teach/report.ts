import type { Look } from '../font.ts';
import { DigitReader } from '../reader.ts';
import { DIGITS } from '../text.ts';
import { type Calibrated, FOLDS, foldOf } from './calibrate.ts';
import { type Example, spread } from './draft.ts';
import type { Sample } from './sample.ts';

/** A label that the font disagrees with. `read` is null where the crop is not readable as anything. */
export interface Suspect {
  field: string;
  where?: string;
  label: string | null;
  read: string | null;
}

export interface GroupReport {
  name: string;
  /** Crops with a number that were used, out of those offered. */
  samples: number;
  offered: number;
  /** How many times each of 0 to 9 was seen in them. */
  perDigit: number[];
  /** Digits never seen here, and taken from a group in the same typeface. */
  shared: string[];
  /** Digits that will be unread. */
  missing: string[];
  /** Each crop read with shapes learned without its run of look-alikes. A digit seen in one run cannot be tested. */
  crossValidated: { right: number; unread: number; wrong: number };
  suspects: Suspect[];
}

export interface TeachReport {
  groups: GroupReport[];
  /** Groups with no place in the font, and why. */
  untaught: { name: string; reason: string }[];
}

export type SampleExample = Example & { sample: Sample };

const readerOf = (looks: Look[]): DigitReader => new DigitReader({ taughtFrom: [], groups: [{ name: '', looks }] });

/** Shapes can be fitted to any labels, but only true ones are then read back. */
export function readsItsOwn({ look, kept }: Calibrated): boolean {
  const reader = readerOf([look]);
  const examples = spread(kept, 30).map(({ example }) => example);
  return examples.filter(({ image, text }) => reader.read(image).text === text).length > examples.length / 2;
}

function crossValidate(taught: readonly Calibrated[], examples: readonly Example[]): GroupReport['crossValidated'] {
  const readers = Array.from({ length: FOLDS }, (_, fold) => readerOf(taught.map(({ folds }) => folds[fold])));
  const tally = { right: 0, unread: 0, wrong: 0 };
  const isKnown = (char: string, fold: number): boolean =>
    taught.some(({ folds }) => folds[fold].glyphs.some((glyph) => glyph.char === char && glyph.origin !== 'generic'));
  for (const example of examples.filter((one) => [...one.text].every((char) => isKnown(char, foldOf(one))))) {
    const { text } = readers[foldOf(example)].read(example.image);
    tally[text === null ? 'unread' : text === example.text ? 'right' : 'wrong']++;
  }
  return tally;
}

export function reportOn(
  name: string,
  taught: readonly Calibrated[],
  examples: readonly SampleExample[],
  blanks: readonly Sample[],
): Omit<GroupReport, 'offered'> {
  const kept = taught.flatMap((one) => one.kept.map(({ example }) => example));
  const keptImages = new Set(kept.map(({ image }) => image));
  const reader = readerOf(taught.map(({ look }) => look));
  const suspect = ({ field, where, image }: Sample, label: string | null): Suspect[] => {
    const read = reader.read(image).text;
    return read === label ? [] : [{ field, where, label, read }];
  };
  const seen = kept.map(({ text }) => text).join('');
  const glyphs = taught.flatMap(({ look }) => look.glyphs);
  const isMissing = (digit: string): boolean => glyphs.every((one) => one.char !== digit || one.origin === 'generic');
  return {
    name,
    samples: kept.length,
    perDigit: [...DIGITS].map((digit) => seen.split(digit).length - 1),
    shared: [...DIGITS].filter((digit) => !seen.includes(digit) && !isMissing(digit)),
    missing: [...DIGITS].filter(isMissing),
    crossValidated: crossValidate(taught, kept),
    suspects: [
      ...examples.filter(({ image }) => !keptImages.has(image)).flatMap(({ sample, text }) => suspect(sample, text)),
      ...blanks.flatMap((sample) => suspect(sample, null)),
    ],
  };
}
