// Whether the game was ready for an action that a script made sooner than the play did.
import { pointsOf } from '../../core/actions.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { median } from '../../core/statistics.ts';
import { lookDistance, lookOf } from '../../vision/controls/look.ts';
import { type ActivityGrid, activityGrid, cellChanges, GRID_CELLS } from '../../vision/motion/activity.ts';
import type { Footage } from './footage.ts';
import { targetBox } from './holding.ts';
import type { Move } from './steps.ts';

/** A pulse goes from end to end in about this many frames, and none of its steps is far larger than the others. */
const [PULSE_FRAMES, EVEN_STEPS] = [10, 3];
/** As shares of how far two looks are apart: a pulse comes this much nearer to the second, and then goes this far back. */
const [NEARER, BACK] = [0.7, 0.9];
/** A game has drawn its answer to a key by then. */
const ANSWER_MS = 300;
/** In levels, for a cell of the picture. A slow glow moves by only the second within a moment. */
const [CHANGED, STIRRED] = [12, 3];
/** With this share of its cells changed, a picture is of another screen. */
const OTHER_SCREEN = 0.15;

/** With this share of the part that answers a key changed, something else stands there, unless that part is as small as a caret. */
const [REPLACED, LEAST_FIELD_CELLS] = [0.8, 4];

interface Measure<Look> {
  lookAt(image: Image): Look;
  /** Up to 1, the two look alike. */
  distance(a: Look, b: Look): number;
}

/** The looks up to the first jump, such as a pop-up or the enabling of a button makes, and the usual step between them. */
function evenRunOf<Look>(looks: Look[], distance: Measure<Look>['distance']): { looks: Look[]; usual: number | null } {
  const steps = looks.slice(1).map((look, at) => distance(looks[at], look));
  const limit = 1 + EVEN_STEPS * median(steps);
  const jump = steps.findIndex((step) => step > limit);
  const even = jump < 0 ? steps : steps.slice(0, jump);
  return { looks: looks.slice(0, even.length + 1), usual: even.length > 2 ? median(even) : null };
}

/** True if it looks alike in both frames, or only moves all the time as a pulsing button does, whatever covered it between. */
async function keepsItsLook<Look>(
  footage: Footage,
  from: number,
  to: number,
  { lookAt, distance }: Measure<Look>,
): Promise<boolean> {
  const [first, last] = [lookAt(await footage.picture(from)), lookAt(await footage.picture(to))];
  const apart = distance(first, last);
  if (apart <= 1) return true;
  const looksIn = async (first: number, last: number): Promise<Look[]> => {
    const looks: Look[] = [];
    for await (const image of footage.pictures(first, last)) looks.push(lookAt(image));
    return looks;
  };
  const early = evenRunOf(await looksIn(from, Math.min(to, from + 2 * PULSE_FRAMES)), distance);
  const late = evenRunOf((await looksIn(Math.max(from, to - 2 * PULSE_FRAMES), to)).reverse(), distance);
  // A fade goes one way, and a pulse comes back.
  const inOrder = [...early.looks, ...late.looks.slice(0, to - from + 1 - early.looks.length).reverse()];
  const nearAt = inOrder.findIndex((look) => distance(look, last) <= Math.min(1, NEARER * apart));
  const isBack = (look: Look): boolean => distance(look, first) <= apart / 3 || distance(look, last) >= BACK * apart;
  if (nearAt >= 0 && inOrder.slice(nearAt).some(isBack)) return true;
  const usuals = [early.usual, late.usual].filter((usual) => usual !== null);
  const usual = usuals.length > 0 ? Math.min(...usuals) : 0;
  const meet = early.looks.some((a) => late.looks.some((b) => distance(a, b) <= 1 + usual));
  return meet && apart <= 1 + PULSE_FRAMES * usual;
}

function changedCells(a: ActivityGrid, b: ActivityGrid, levels = CHANGED): Set<number> {
  return new Set([...cellChanges(a, b)].flatMap((change, cell) => (change >= levels ? cell : [])));
}

/** Those that change by themselves. One change of screen, as when a pop-up closes, does not make them so. */
function restlessCells(grids: ActivityGrid[]): Set<number> {
  const spansAt = (levels: number): Set<number>[] =>
    grids.slice(1).map((grid, at) => changedCells(grids[at], grid, levels));
  const calm = [...spansAt(STIRRED), ...spansAt(CHANGED)].filter(({ size }) => size <= OTHER_SCREEN * GRID_CELLS);
  return new Set((calm.length > 0 ? calm : spansAt(CHANGED)).flatMap((cells) => [...cells]));
}

/** A key has no control, so the part of the picture that answered it stands in for one, on the same screen. */
async function answeringPart(footage: Footage, chosen: number, { toMs }: Move): Promise<Measure<ActivityGrid>> {
  const gridAt = async (frame: number): Promise<ActivityGrid> => activityGrid(await footage.picture(frame));
  const then = await gridAt(chosen);
  const gridBefore = (ms: number): Promise<ActivityGrid> => gridAt(footage.frameAt(footage.timeOf(chosen) - ms));
  const restless = restlessCells([await gridBefore(ANSWER_MS), await gridBefore(ANSWER_MS / 2), then]);
  const answered = changedCells(then, await gridAt(footage.frameAt(toMs + ANSWER_MS)));
  const cells = [...answered].filter((cell) => !restless.has(cell));
  return {
    lookAt: activityGrid,
    distance(a, b) {
      const changed = changedCells(a, b);
      const inPart = cells.filter((cell) => changed.has(cell)).length / Math.max(1, cells.length);
      const overall = [...changed].filter((cell) => !restless.has(cell)).length / GRID_CELLS;
      // A spinner where a field is to come must not make its coming look like one more step of a pulse.
      const isReplaced = cells.length >= LEAST_FIELD_CELLS && inPart >= REPLACED;
      return isReplaced ? 2 * PULSE_FRAMES : Math.max(2 * inPart, overall / OTHER_SCREEN);
    },
  };
}

/** Whether, in the frame `now`, a move's target already looked as it did in the frame `chosen`. */
export async function wasReady(footage: Footage, move: Move, now: number, chosen: number): Promise<boolean> {
  if (now >= chosen) return true;
  const points = pointsOf(move.gesture);
  if (points.length === 0) return keepsItsLook(footage, now, chosen, await answeringPart(footage, chosen, move));
  for (const at of points) {
    const box = await targetBox(footage, chosen, at);
    const measure = { lookAt: (image: Image) => lookOf(cropImage(image, box)), distance: lookDistance };
    if (!(await keepsItsLook(footage, now, chosen, measure))) return false;
  }
  return true;
}
