// Labels from a reader that is often right and cannot tell when it is not. The crops' own shapes judge them.

import { groupBy } from '../../../core/lists.ts';
import type { Font } from '../font.ts';
import { DigitReader } from '../reader.ts';
import type { Sample } from './sample.ts';
import { teachFont } from './teach.ts';

const ROUNDS = 4;
const MOST_QUESTIONS = 8;
/** In this many labels, a character is known without any one of them. */
const WELL_KNOWN = 4;

/** What OCR read in a crop. */
export interface OcrGuess {
  sample: Sample;
  /** Null if it saw no number. */
  text: string | null;
  /** Whether it said the same each time that it looked. */
  isAgreed: boolean;
  /** What else it said. */
  others: string[];
  /** A person gave `text`. */
  isTyped: boolean;
}

export interface Settled {
  labelled: Sample[];
  /** The few crops whose labels would help most. */
  unsure: Sample[];
}

/** One for each crop, or null where it has none. */
type Labels = readonly (string | null)[];

const labelledAs = ({ sample }: OcrGuess, text: string | null): Sample[] =>
  text === null ? [] : [{ ...sample, text }];

/** A point is between thousands if three digits always follow it, and some numbers have none. */
function withoutThousandsPoints(guesses: readonly OcrGuess[]): readonly OcrGuess[] {
  const texts = guesses.flatMap(({ text }) => text ?? []);
  const pointed = texts.filter((text) => text.includes('.'));
  const isGrouping = pointed.length < texts.length && pointed.every((text) => /^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(text));
  return isGrouping
    ? guesses.map((one) => (one.isTyped ? one : { ...one, text: one.text?.replace('.', '') ?? null }))
    : guesses;
}

interface Verdict {
  text: string | null;
  isClear: boolean;
  /** The best reading and the runner-up, even where neither was accepted. */
  candidates: string[];
}

/** What a font that was taught from some labels makes of each crop. One that taught it is read without its own help. */
function verdictsOn(guesses: readonly OcrGuess[], labels: Labels, earlier?: Font): { font: Font; verdicts: Verdict[] } {
  const { font, report } = teachFont(
    guesses.flatMap((one, at) => labelledAs(one, labels[at])),
    earlier,
  );
  const reader = new DigitReader(font);
  const usualFit = Math.min(...font.groups.flatMap(({ looks }) => looks.map((look) => look.usualFit)));
  const heldOut = new Map(report.groups[0]?.readBack.failing.map(({ sample, read }) => [sample.image, read]));
  const isCommon = (char: string): boolean => labels.filter((label) => label?.includes(char)).length > WELL_KNOWN;
  const verdicts = guesses.map(({ sample: { image } }, at): Verdict => {
    const { text, score, candidates, obscured } = reader.read(image);
    // The other crops know all its characters and cannot read it, so it vouches only for itself.
    if (heldOut.get(image) === null && [...(labels[at] ?? '')].every(isCommon))
      return { text: null, isClear: false, candidates: [] };
    const guesses = obscured ? [] : candidates.map((one) => one.text);
    return { text: heldOut.get(image) ?? text, isClear: text !== null && score >= usualFit, candidates: guesses };
  });
  return { font, verdicts };
}

/** The crops whose label has the rarer of two names for one shape, which shows as a tie between those two. */
function outvoted(labels: Labels, verdicts: readonly Verdict[]): Set<number> {
  const ties = verdicts.flatMap(({ text, candidates: [first, second] }, crop) => {
    const label = labels[crop];
    if (text !== null || second === undefined || label?.length !== first.length) return [];
    const place = [...first].findIndex((char, at) => char !== second[at]);
    return [{ crop, pair: [first[place], second[place]].sort().join(''), name: label[place] }];
  });
  const votes = (pair: string, name: string): number =>
    ties.filter((tie) => tie.pair === pair && tie.name === name).length;
  const isRarer = ({ pair, name }: (typeof ties)[number]): boolean =>
    [...pair].some((other) => other !== name && votes(pair, other) > votes(pair, name));
  return new Set(ties.filter(isRarer).map(({ crop }) => crop));
}

/** A reading with a digit that no label has yet, if the witness saw that digit where its generic shape fits. */
function withNewDigits({ text, others }: OcrGuess, [reading]: readonly string[], known: string): string | null {
  const news = [...(reading ?? '')].flatMap((char, at) => (known.includes(char) ? [] : [at]));
  const backs = (said: string | null): boolean =>
    said?.length === reading.length && news.every((at) => said[at] === reading[at]);
  return news.length > 0 && [text, ...others].some(backs) ? reading : null;
}

function relabel(guesses: readonly OcrGuess[], labels: Labels, verdicts: readonly Verdict[]): Labels {
  const losers = outvoted(labels, verdicts);
  const known = labels.join('');
  return guesses.map((one, at) => {
    const { text, isClear, candidates } = verdicts[at];
    if (one.isTyped) return one.text;
    if (text === null) return losers.has(at) ? null : (labels[at] ?? withNewDigits(one, candidates, known));
    // Where the shapes outvote the witness, neither is taught from.
    return text === labels[at] || (isClear && [one.text, ...one.others].includes(text)) ? text : null;
  });
}

/** Crops with a digit that no label has yet come first, and no two have the same value. */
function questionsAbout(doubted: readonly OcrGuess[], labels: Labels): Sample[] {
  const known = labels.join('');
  const news = ({ text, others }: OcrGuess): number =>
    [...((text ?? '') + others.join(''))].filter((char) => !known.includes(char)).length;
  return [...groupBy(doubted, ({ text }) => text).values()]
    .map(([first]) => first)
    .sort((a, b) => news(b) - news(a))
    .slice(0, MOST_QUESTIONS)
    .map(({ sample }) => sample);
}

export function settleLabels(said: readonly OcrGuess[]): Settled {
  const guesses = withoutThousandsPoints(said);
  let labels: Labels = guesses.map(({ text, isAgreed }) => (isAgreed ? text : null));
  let { font, verdicts } = verdictsOn(guesses, labels);
  for (let round = 0; round < ROUNDS; round++) {
    const next = relabel(guesses, labels, verdicts);
    if (next.join() === labels.join()) break;
    labels = next;
    ({ font, verdicts } = verdictsOn(guesses, labels, font));
  }
  const doubted = guesses.filter(({ text, isTyped }, at) => {
    const verdict = verdicts[at];
    return !isTyped && (verdict.text === null ? text !== null : verdict.text !== labels[at] && !verdict.isClear);
  });
  // A label that the font does not bear out is not taught.
  const sure = labels.map((label, at) => (guesses[at].isTyped || verdicts[at].text === label ? label : null));
  return { labelled: guesses.flatMap((one, at) => labelledAs(one, sure[at])), unsure: questionsAbout(doubted, sure) };
}
