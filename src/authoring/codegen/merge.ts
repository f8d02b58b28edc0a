// Lines several plays up, to find the steps that they share.
import type { WordReader } from '../../api/words.ts';
import { type Gesture, pointsOf } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import { isOnSameControl, isSameManner } from '../../gate/play/matching.ts';
import { fromLandmarks } from './by-text.ts';
import { locate } from './locate.ts';
import { heldShot, isChosen, type Moment } from './moments.ts';
import { orElse, phraseOf, type Target } from './target.ts';

/** One step of a script, and each time that a play shows it. */
export interface SharedStep {
  moments: Moment[];
  targets: (Target | null)[];
}

/** How sure it is that two actions are one step: by one locator, by a place that neither can name, or only by a guess. */
const [SAME_THING, SAME_PLACE, GUESS] = [4, 2, 1];

interface Agreement {
  target: Target | null;
  weight: number;
}

const pointIn = ({ played }: Moment, index: number): Point => pointsOf(played.gesture)[index];

/** Two clicks and a run of taps are one thing done, and so are two texts typed, though a script can type only one. */
function isLike(a: Gesture, b: Gesture): boolean {
  if (a.kind === 'type' && b.kind === 'type') return true;
  return a.kind === 'click' && b.kind === 'click'
    ? isSameManner({ ...a, count: 1 }, { ...b, count: 1 })
    : isSameManner(a, b);
}

async function findsAll(words: WordReader, target: Target, moments: Moment[], index: number): Promise<boolean> {
  for (const moment of moments)
    if (!(await isChosen(moment, pointIn(moment, index), await locate(words, target, await heldShot(moment)))))
      return false;
  return true;
}

async function agreementOn(
  words: WordReader,
  step: SharedStep,
  moment: Moment,
  index: number,
): Promise<Agreement | null> {
  const [[first], own, other] = [step.moments, step.targets[index], moment.targets[index]];
  if (moment.played.gesture.kind === 'scroll') return { target: null, weight: SAME_PLACE };
  if (own && (await findsAll(words, own, [moment], index))) return { target: own, weight: SAME_THING };
  if (other && (await findsAll(words, other, step.moments, index))) return { target: other, weight: SAME_THING };
  const { footage, heldMs } = moment;
  if (await isOnSameControl(footage, footage.frameAt(heldMs), pointIn(moment, index), pointIn(first, index))) {
    if (!own || !other || phraseOf(own) === null || phraseOf(other) === null)
      return { target: null, weight: own || other ? GUESS : SAME_PLACE };
    // Other words are another look of one button, unless either shows in the other's play.
    const areTwo =
      (await locate(words, own, await heldShot(moment))) ?? (await locate(words, other, await heldShot(first)));
    return areTwo ? null : { target: orElse(own, other), weight: GUESS };
  }
  for (const target of own || other ? [] : await fromLandmarks(words, await heldShot(first), pointIn(first, index)))
    if (await findsAll(words, target, [...step.moments, moment], index)) return { target, weight: GUESS };
  return null;
}

async function pairing(
  words: WordReader,
  step: SharedStep,
  moment: Moment,
): Promise<[SharedStep, weight: number] | null> {
  if (!isLike(step.moments[0].played.gesture, moment.played.gesture)) return null;
  const agreements: Agreement[] = [];
  for (const index of step.targets.keys()) {
    const agreement = await agreementOn(words, step, moment, index);
    if (!agreement) return null;
    agreements.push(agreement);
  }
  const shared = { moments: [...step.moments, moment], targets: agreements.map(({ target }) => target) };
  return [shared, Math.min(SAME_THING, ...agreements.map(({ weight }) => weight))];
}

export const alone = (moment: Moment): SharedStep => ({ moments: [moment], targets: moment.targets });

/** The steps so far and those of one more play, in the order that lets the most of them be shared. */
export async function withPlay(words: WordReader, steps: SharedStep[], play: Moment[]): Promise<SharedStep[]> {
  type Best = { weight: number; steps: SharedStep[] };
  const and = ({ weight, steps }: Best, step: SharedStep, more = 0): Best => ({
    weight: weight + more,
    steps: [...steps, step],
  });
  let row: Best[] = [{ weight: 0, steps: [] }];
  for (const [at, step] of steps.entries()) row.push(and(row[at], step));
  for (const moment of play) {
    const next = [and(row[0], alone(moment))];
    for (const [at, step] of steps.entries()) {
      const paired = await pairing(words, step, moment);
      const ways = [and(row[at + 1], alone(moment)), and(next[at], step), ...(paired ? [and(row[at], ...paired)] : [])];
      next.push(ways.reduce((best, way) => (way.weight > best.weight ? way : best)));
    }
    row = next;
  }
  return row[steps.length].steps;
}
