import { median } from '../../../core/statistics.ts';
import { isDigit } from '../text.ts';
import { Aligner } from './align.ts';
import { balanced, type Example } from './draft.ts';
import type { Learned } from './learn.ts';

/** Turns a label into what the game draws for it. A label often gives the value 5 for a box that shows 05 or 0:05. */
export type Spelling = (label: string) => string;

const MAX_PADDING = 9;
const TRIAL_CROPS = 30;

const padded = (digits: number): Spelling => {
  return (label) => label.replace(/\d+/, (whole) => whole.padStart(digits, '0'));
};

const signed: Spelling = (label) => (isDigit(label[0]) ? `+${label}` : label);

export const asClock: Spelling = (label) => {
  // A label with leading zeros is written as it is drawn.
  if (!/^(0|[1-9]\d*)$/.test(label)) return label;
  return `${Math.floor(Number(label) / 60)}:${String(Number(label) % 60).padStart(2, '0')}`;
};

export function respelt<Item extends Example>(examples: readonly Item[], spelling: Spelling): Item[] {
  return examples.map((example) => ({ ...example, text: spelling(example.text) }));
}

/** Whether the characters that a spelling adds are really there, in nearly every crop that it changes. */
function isDrawn(learned: Learned, examples: readonly Example[], spelling: Spelling): boolean {
  const changed = examples.filter(({ text }) => spelling(text) !== text);
  const trial = respelt(
    balanced(changed, TRIAL_CROPS, (example) => example.run),
    spelling,
  );
  const aligner = new Aligner(learned.draft);
  const usual = median(learned.kept.map(({ fit }) => fit));
  const fitting = trial.filter((example) => {
    const aligned = aligner.align(example);
    if (!aligned || aligned.lead < 0) return false;
    const strongest = Math.max(...aligned.hits.map((hit) => hit.contrast));
    return aligned.hits.every(({ fit, contrast, index }) => {
      const { char, origin } = learned.draft.forms[index];
      const allowance = origin !== 'generic' ? 0.12 : char === ':' ? 0.5 : 0.25;
      return fit > usual - allowance && contrast > strongest * (isDigit(char) ? 0.5 : 0.2);
    });
  });
  return fitting.length > trial.length * 0.7;
}

/** The examples with the clock, leading zeros and plus sign that their crops show. Null if the labels already match. */
export function spellAsDrawn<Item extends Example>(learned: Learned, examples: readonly Item[]): Item[] | null {
  const paddings = Array.from({ length: MAX_PADDING - 1 }, (_, at) => padded(MAX_PADDING - at));
  let spelt: Item[] | null = null;
  for (const choices of [[asClock], paddings, [signed]]) {
    const current: readonly Item[] = spelt ?? examples;
    const spelling = choices.find((choice) => isDrawn(learned, current, choice));
    if (spelling) spelt = respelt(current, spelling);
  }
  return spelt;
}
