import type { FontVariant } from '../font.ts';
import { DigitReader } from '../reader.ts';
import { DIGITS, isMoreThanFigure, numberValue, parseNumber, suffixesOf } from '../text.ts';
import { type Calibrated, FOLDS, foldOf } from './calibrate.ts';
import { type Example, spread } from './draft.ts';
import { type Answer, type ReadBack, readBack } from './read-back.ts';
import type { Sample } from './sample.ts';

/** A label that the font disagrees with. `read` is null where the crop is not readable as anything. */
export interface DisputedLabel {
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
  /** Each crop that was used, read with shapes learned without its run of look-alikes. A digit seen in one run cannot be tested. */
  crossValidated: { right: number; unread: number; wrong: number };
  readBack: ReadBack;
  suspects: DisputedLabel[];
  /** Those that are read as text, and give no value. */
  unknownSuffixes: string[];
}

export interface TeachReport {
  groups: GroupReport[];
  /** Groups with no place in the font, and why. */
  untaught: { name: string; reason: string; readBack?: ReadBack }[];
}

export type SampleExample = Example & { sample: Sample };

const readerOf = (looks: FontVariant[]): DigitReader =>
  new DigitReader({ taughtFrom: [], groups: [{ name: '', looks }] });

/** Shapes can be fitted to any labels, but only true ones are then read back. */
export function readsItsOwn({ look, kept }: Calibrated): boolean {
  const reader = readerOf([look]);
  const examples = spread(kept, 30).map(({ example }) => example);
  return examples.filter(({ image, text }) => reader.read(image).text === text).length > examples.length / 2;
}

/** A label may leave out the zeros, plus or colon that its crop shows. If it has any, they must be read. */
function meetsLabel(read: string | null, label: string): boolean {
  if (read === null || read === label) return read !== null;
  return !isMoreThanFigure(read) && String(numberValue(read)) === label;
}

const knows = (looks: readonly FontVariant[], text: string): boolean =>
  [...text].every((char) =>
    looks.some(({ glyphs }) => glyphs.some((one) => one.char === char && one.origin !== 'generic')),
  );

/** Reads each example without its fold. One with a character that only that fold shows is read by the whole font. */
function answersTo(
  taught: readonly Calibrated[],
  examples: readonly SampleExample[],
): (Answer & { isHeldOut: boolean })[] {
  const folds = Array.from({ length: FOLDS }, (_, fold) => taught.map(({ folds }) => folds[fold]));
  const [whole, ...readers] = [taught.map(({ look }) => look), ...folds].map(readerOf);
  return examples.map((example) => {
    const isHeldOut = knows(folds[foldOf(example)], example.text);
    const read = (isHeldOut ? readers[foldOf(example)] : whole).read(example.image).text;
    return { sample: example.sample, read, isRight: meetsLabel(read, example.text), isHeldOut };
  });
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
  const answers = answersTo(taught, examples);
  const wasKept = ({ sample }: Answer): boolean => keptImages.has(sample.image);
  const blankAnswers = blanks.map((sample): Answer => {
    const read = reader.read(sample.image).text;
    return { sample, read, isRight: read === null };
  });
  const { right, unread, wrong } = readBack(answers.filter((answer) => answer.isHeldOut && wasKept(answer)));
  const all = readBack([...answers, ...blankAnswers]);
  const seen = kept.map(({ text }) => text).join('');
  const glyphs = taught.flatMap(({ look }) => look.glyphs);
  const isMissing = (digit: string): boolean => glyphs.every((one) => one.char !== digit || one.origin === 'generic');
  return {
    name,
    samples: kept.length,
    perDigit: [...DIGITS].map((digit) => seen.split(digit).length - 1),
    shared: [...DIGITS].filter((digit) => !seen.includes(digit) && !isMissing(digit)),
    missing: [...DIGITS].filter(isMissing),
    crossValidated: { right, unread, wrong },
    readBack: all,
    suspects: all.failing
      .filter((answer) => !wasKept(answer))
      .map(({ sample: { field, where, text }, read }) => ({ field, where, label: text, read })),
    unknownSuffixes: [...new Set(kept.flatMap(({ text }) => suffixesOf(text)))].filter(
      (one) => parseNumber(`1${one}`).value === null,
    ),
  };
}
