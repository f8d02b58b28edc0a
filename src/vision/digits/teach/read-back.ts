import { groupBy } from '../../../core/lists.ts';
import type { Sample } from './sample.ts';

/** Labels that people type have a few slips, so all need not be read back. */
const LEAST_RIGHT_SHARE = 0.8;
const FEW_CROPS = 2;
/** A value that fails in this many labelled places, and in all of them, is no slip. */
const PLACES_OF_A_LOST_VALUE = 3;

export interface Answer {
  sample: Sample;
  read: string | null;
  isRight: boolean;
}

/** How every labelled crop fared, whether or not teaching could use it, when read by what was learned without it. */
export interface ReadBack {
  right: number;
  unread: number;
  wrong: number;
  /** Why what was taught cannot be used, if so. */
  fault: string | null;
  failing: Answer[];
}

const count = (answers: readonly Answer[], test: (answer: Answer) => boolean): number => answers.filter(test).length;

function faultOf(answers: readonly Answer[]): string | null {
  const shown = answers.filter(({ sample, isRight }) => sample.text !== null || !isRight);
  const right = count(shown, ({ isRight }) => isRight);
  const allowed = Math.max(Math.min(FEW_CROPS, shown.length / 3), (1 - LEAST_RIGHT_SHARE) * shown.length);
  if (shown.length - right > allowed) return `it reads back only ${right} of ${shown.length} crops`;
  const lost = [...groupBy(answers, ({ sample }) => sample.text)]
    .filter(([, own]) => own.every(({ isRight }) => !isRight))
    .filter(([, own]) => new Set(own.map(({ sample }) => sample.row ?? sample)).size >= PLACES_OF_A_LOST_VALUE)
    .map(([text]) => text ?? 'none');
  return lost.length > 0 ? `it never reads back ${lost.join(', ')}` : null;
}

export function readBack(answers: readonly Answer[]): ReadBack {
  const failing = answers.filter(({ isRight }) => !isRight);
  const unread = count(failing, ({ read }) => read === null);
  return {
    right: answers.length - failing.length,
    unread,
    wrong: failing.length - unread,
    fault: faultOf(answers),
    failing,
  };
}
