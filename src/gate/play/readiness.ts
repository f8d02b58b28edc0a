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
/** A game has drawn its answer to a key by then. */
const ANSWER_MS = 300;
/** In levels, for a cell of the picture. */
const CHANGED = 12;
/** With this share of its cells changed, a picture is of another screen. */
const OTHER_SCREEN = 0.15;

interface Measure<Look> {
  lookAt(image: Image): Look;
  /** Up to 1, the two look alike. */
  distance(a: Look, b: Look): number;
}

/** True if it looks alike in both frames, or only moves all the time as a pulsing button does. */
async function keepsItsLook<Look>(
  footage: Footage,
  from: number,
  to: number,
  measure: Measure<Look>,
): Promise<boolean> {
  const { lookAt, distance } = measure;
  const [first, last] = [lookAt(await footage.picture(from)), lookAt(await footage.picture(to))];
  const apart = distance(first, last);
  if (apart <= 1) return true;
  const steps: number[] = [];
  let before: Look | undefined;
  // The looks that it has passed between with no jump. Having gone there and back, it pulses, whatever covers it later.
  let turns: Look[] = [];
  for await (const image of footage.pictures(from, to)) {
    const look = lookAt(image);
    if (before) steps.push(distance(before, look));
    if ((steps.at(-1) ?? 0) > 1) turns = [];
    const reached = [first, last].find((end) => distance(look, end) <= Math.min(1, apart / 3));
    if (reached && reached !== turns.at(-1) && turns.push(reached) === 3) return true;
    before = look;
  }
  const usual = median(steps);
  return steps.length > 2 && apart <= 1 + PULSE_FRAMES * usual && steps.every((step) => step <= 1 + EVEN_STEPS * usual);
}

function changedCells(a: ActivityGrid, b: ActivityGrid): Set<number> {
  return new Set([...cellChanges(a, b)].flatMap((change, cell) => (change >= CHANGED ? cell : [])));
}

/** Those that change by themselves. One change of screen, as when a pop-up closes, does not make them so. */
function restlessCells(first: ActivityGrid, second: ActivityGrid, third: ActivityGrid): Set<number> {
  const spans = [changedCells(first, second), changedCells(second, third)];
  const calm = spans.filter(({ size }) => size <= OTHER_SCREEN * GRID_CELLS);
  return new Set((calm.length > 0 ? calm : spans).flatMap((cells) => [...cells]));
}

/** A key has no control, so the part of the picture that answered it stands in for one, on the same screen. */
async function answeringPart(footage: Footage, chosen: number, { toMs }: Move): Promise<Measure<ActivityGrid>> {
  const gridAt = async (frame: number): Promise<ActivityGrid> => activityGrid(await footage.picture(frame));
  const then = await gridAt(chosen);
  const gridBefore = (ms: number): Promise<ActivityGrid> => gridAt(footage.frameAt(footage.timeOf(chosen) - ms));
  const restless = restlessCells(await gridBefore(ANSWER_MS), await gridBefore(ANSWER_MS / 2), then);
  const answered = changedCells(then, await gridAt(footage.frameAt(toMs + ANSWER_MS)));
  const cells = [...answered].filter((cell) => !restless.has(cell));
  return {
    lookAt: activityGrid,
    distance(a, b) {
      const changed = changedCells(a, b);
      const inPart = cells.filter((cell) => changed.has(cell)).length / Math.max(1, cells.length);
      const overall = [...changed].filter((cell) => !restless.has(cell)).length / GRID_CELLS;
      return Math.max(2 * inPart, overall / OTHER_SCREEN);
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
