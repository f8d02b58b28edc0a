import { median } from '../../../core/statistics.ts';
import { balanced, best, type Example } from './draft.ts';
import { learnInk } from './ink-map.ts';
import { type Learned, learn } from './learn.ts';
import { firstDrafts } from './pose.ts';

const TRIAL_CROPS = 60;
const MAX_LOOKS = 3;
/** Digits that fit worse than this are probably on busy art. */
const CLEAN_FIT = 0.96;

/** A look, and the examples that are its to explain. */
export interface Lesson {
  learned: Learned;
  examples: Example[];
}

const usualFit = ({ kept }: Learned): number => median(kept.map(({ fit }) => fit));

/** Tries the likely starts and inks on a few crops, then learns the winner from all. */
function learnLook(examples: readonly Example[]): Learned | null {
  const few = balanced(examples, TRIAL_CROPS, (example) => example.run);
  const trials = firstDrafts(examples).map((draft) => learn(draft, few, 2));
  if (trials.length === 0) return null;
  let winner = best(trials, (trial) => trial.quality);
  if (usualFit(winner) < CLEAN_FIT) {
    const ink = learnInk(winner.draft, winner.kept);
    const inked = learn({ pose: winner.draft.pose, ink, forms: winner.priors }, few, 2);
    if (inked.quality > winner.quality * 1.05) winner = inked;
  }
  const learned = learn({ ...winner.draft, forms: winner.priors }, examples, 3);
  return learned.kept.length > 0 ? learned : null;
}

/** Learns one look, then more from the examples left over, as long as those agree with one another. */
export function learnLooks(examples: readonly Example[]): Lesson[] {
  const lessons: Lesson[] = [];
  let left = [...examples];
  while (lessons.length < MAX_LOOKS && left.length > 0) {
    const learned = learnLook(left);
    if (!learned) break;
    lessons.push({ learned, examples: left });
    left = [];
  }
  return lessons;
}
