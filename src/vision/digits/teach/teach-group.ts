import { median } from '../../../core/statistics.ts';
import { Aligner } from './align.ts';
import { balanced, type Example } from './draft.ts';
import { learnInk } from './ink-map.ts';
import { clearest, type Learned, learn } from './learn.ts';
import { firstDrafts, type Start } from './pose.ts';
import { asClock, respelt, spellAsDrawn } from './spelling.ts';

const TRIAL_CROPS = 48;
const MAX_LOOKS = 4;
/** Digits that fit worse than this are probably on busy art. */
const CLEAN_FIT = 0.97;
/** Labels that lead by less than this have nothing to do with their crops. */
const LEAST_QUALITY = 0.15;

/** A look, and the examples that are its to explain, spelt as they are drawn. */
export interface LearnedVariant<Item extends Example = Example> {
  learned: Learned;
  examples: Item[];
}

const usualFit = ({ kept }: Learned): number => median(kept.map(({ fit }) => fit));
/** Every value gets a place, as a start may fail on a rare one alone, such as 11. */
const fewOf = (examples: readonly Example[]): Example[] => balanced(examples, TRIAL_CROPS, ({ text }) => text);
const distinctTexts = (examples: readonly Example[]): number => new Set(examples.map(({ text }) => text)).size;

/** Learns from a few crops with each likely start, and keeps the clearest. */
function trial(examples: readonly Example[], near?: Start): Learned | null {
  const few = fewOf(examples);
  const trials = firstDrafts(examples, near).map((draft) => learn(draft, few, 2));
  return trials.length > 0 ? clearest(trials) : null;
}

/** Labels of a minute or more match nothing if the box shows them as a clock. */
function firstLesson<Item extends Example>(examples: Item[], near?: Start): LearnedVariant<Item> | null {
  const plain = trial(examples, near);
  if (!plain) return null;
  const mayBeClock =
    examples.some(({ text }) => Number(text) >= 60) &&
    examples.every(({ text }) => +text < 6000 && asClock(text) !== text);
  if (mayBeClock && plain.kept.length < fewOf(examples).length * 0.8) {
    const asClocks = respelt(examples, asClock);
    const clock = trial(asClocks, near);
    if (clock && clock.quality > plain.quality * 1.2) return { learned: clock, examples: asClocks };
  }
  return { learned: plain, examples };
}

function learnLook<Item extends Example>(labelled: Item[], near?: Start): LearnedVariant<Item> | null {
  const first = firstLesson(labelled, near);
  if (!first || first.learned.kept.length === 0) return null;
  const drawn = spellAsDrawn(first.learned, first.examples);
  const examples = drawn ?? first.examples;
  let winner = (drawn && trial(drawn, first.learned.draft)) ?? first.learned;
  if (usualFit(winner) < CLEAN_FIT) {
    const ink = learnInk(winner.draft, winner.kept);
    const inked = learn({ pose: winner.draft.pose, ink, forms: winner.priors }, fewOf(examples), 2);
    if (inked.quality > winner.quality * 1.05) winner = inked;
  }
  const learned = learn({ ...winner.draft, forms: winner.priors }, examples, 3);
  return learned.quality > LEAST_QUALITY ? { learned, examples } : null;
}

/** The crops that a look can make nothing of. One that it reads well as another number only has a wrong label. */
function unexplained<Item extends Example>({ learned, examples }: LearnedVariant<Item>): Item[] {
  const kept = new Set(learned.kept.map(({ example }) => example));
  const aligner = new Aligner(learned.draft);
  const good = usualFit(learned) - 0.08;
  return examples.filter((example) => {
    if (kept.has(example)) return false;
    const aligned = aligner.align(example);
    return !aligned || Math.max(...aligned.hits.map((hit) => hit.fit), aligned.fit - aligned.lead) < good;
  });
}

/**
 * Learns one look, then more from the crops left over, as long as those agree with one another. With `starts`, each
 * look is learned from one of them, and none is searched for.
 */
export function learnLooks<Item extends Example>(examples: Item[], starts?: readonly Start[]): LearnedVariant<Item>[] {
  const first = examples.length > 0 ? learnLook(examples, starts?.[0]) : null;
  if (!first) return [];
  const lessons = [first];
  while (lessons.length < (starts?.length ?? MAX_LOOKS)) {
    const left = unexplained(lessons[lessons.length - 1]);
    const next =
      distinctTexts(left) >= 3 && left.length >= examples.length * 0.04
        ? learnLook(left, starts?.[lessons.length])
        : null;
    const kept = next?.learned.kept.map(({ example }) => example) ?? [];
    if (!next || distinctTexts(kept) < 3 || kept.length < left.length * 0.4) break;
    lessons.push(next);
  }
  return lessons;
}
