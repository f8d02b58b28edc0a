// Which picture a script is left with, while the play waits for it to act.
import { pointsOf, type Trail } from '../../core/actions.ts';
import { contains, growRect, intersect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { type ControlLook, hasSamePattern, lookDistance, lookOf } from '../../vision/controls/look.ts';
import { activityGrid, cellChanges, cellsIn } from '../../vision/motion/activity.ts';
import type { Footage } from './footage.ts';
import type { Move } from './steps.ts';

/** A press is timed when Reelbot hears of it, so a frame from just before may already show its effect. */
const EARLY_MS = 60;
/** A hover effect reaches this far beyond a control, and has been drawn after this long. */
const [HOVER_PX, HOVER_MS] = [32, 300];
/** A pointer that pauses for this long has stopped, and sets out anew. */
const REST_MS = 250;
/** What follows a pointer, such as a tower's range, stays within this share of the picture from it. */
const POINTER_REACH = 0.25;
/** Of the rest of the picture, more than a tooltip or a counter changes. In levels, a cell changes by the second. */
const [NEW_SCREEN, CHANGED] = [0.08, 8];
const BLANK_REACH_PX = 20;
/** A target is on the move if it changed, by these levels, in each of these spans. A slide into place is over sooner. */
const [MOVED, MOVING_SPANS, SPAN_MS] = [24, 3, 200];

export function lastFrameBefore(footage: Footage, { fromMs, result }: Move): number {
  return footage.frameAt(result ? fromMs : fromMs - EARLY_MS);
}

/** The control at a point, or else the ground round it. */
export async function targetBox(footage: Footage, frame: number, at: Point): Promise<Rect> {
  const around = growRect({ x: Math.round(at.x), y: Math.round(at.y), width: 0, height: 0 }, BLANK_REACH_PX);
  const whole = wholeOf(footage.size);
  return (await footage.controlAt(frame, at))?.box ?? intersect(around, whole) ?? whole;
}

/** How long before the press the pointer last set out, and when it came within reach of the target. */
function journeyOf(trail: Trail, target: Rect): { setOutMs: number; arrivedMs: number } {
  const entryTo = (box: Rect): number =>
    trail.findLastIndex(([, x, y]) => !contains(box, { x, y, width: 1, height: 1 })) + 1;
  // From a neighbouring control, it is within reach all along.
  const arrival = entryTo(growRect(target, HOVER_PX)) || entryTo(target);
  const arrivedMs = trail[arrival]?.[0] ?? 0;
  let setOutMs = arrivedMs;
  for (let at = arrival - 1; at >= 0 && trail[at][0] - setOutMs < REST_MS; at--) [setOutMs] = trail[at];
  return { setOutMs, arrivedMs };
}

/** Whether much has changed between two frames, far from where the pointer was in each. */
async function changesElsewhere(footage: Footage, from: number, to: number, pointers: Point[]): Promise<boolean> {
  const whole = wholeOf(footage.size);
  const reachPx = Math.round(POINTER_REACH * Math.max(whole.width, whole.height));
  const near = pointers.flatMap((at) => intersect(growRect({ ...at, width: 1, height: 1 }, reachPx), whole) ?? []);
  const nearCells = new Set(near.flatMap((box) => cellsIn(box, whole)));
  const changes = cellChanges(activityGrid(await footage.picture(from)), activityGrid(await footage.picture(to)));
  const far = changes.filter((_, cell) => !nearCells.has(cell));
  return far.filter((change) => change >= CHANGED).length > NEW_SCREEN * far.length;
}

/**
 * A frame from before the pointer set out, since a script's pointer is elsewhere until it acts and causes no hover
 * effect. If the game changed by itself after that, the person acted on the change, and it is a later one.
 */
export async function frameToHold(footage: Footage, move: Move, before: Move | undefined): Promise<number> {
  const [last, [at]] = [lastFrameBefore(footage, move), pointsOf(move.gesture)];
  const earliest = before ? footage.frameAt(before.toMs) + 1 : 0;
  if (!move.trail?.length || !at) return last;
  const box = await targetBox(footage, last, at);
  const { setOutMs, arrivedMs } = journeyOf(move.trail, box);
  const [setOut, arrived, hovered] = [setOutMs + EARLY_MS, arrivedMs + EARLY_MS, arrivedMs - HOVER_MS].map((beforeMs) =>
    Math.min(last, footage.frameAt(move.fromMs - beforeMs)),
  );
  // It was there since the step before, as the script's pointer is.
  if (arrived < earliest) return last;
  const lookIn = async (frame: number): Promise<ControlLook> => lookOf(cropImage(await footage.picture(frame), box));
  const start = Math.max(earliest, setOut);
  const [atStart, onArrival, underPointer, atLast] = [
    await lookIn(start),
    await lookIn(arrived),
    await lookIn(hovered),
    await lookIn(last),
  ];
  const [[, x, y]] = move.trail;
  const changesAfter = (frame: number): Promise<boolean> => changesElsewhere(footage, frame, last, [{ x, y }, at]);
  if (lookDistance(underPointer, atLast) > 1) return last;
  if (await changesAfter(start))
    return (await changesAfter(arrived)) || !hasSamePattern(onArrival, atLast) ? last : arrived;
  const cameMeanwhile = lookDistance(atStart, onArrival) > 1 && hasSamePattern(onArrival, atLast);
  return cameMeanwhile || setOut < earliest ? arrived : setOut;
}

/**
 * If the target was on the move until it was pressed, a frame from just before `held`. The two are then shown by turns, since
 * one picture would bring to rest what never rests in the game.
 */
export async function frameInMotion(
  footage: Footage,
  move: Move,
  before: Move | undefined,
  held: number,
): Promise<number | null> {
  const [at] = pointsOf(move.gesture);
  if (!at || held !== lastFrameBefore(footage, move)) return null;
  const frames = [held];
  while (frames.length <= MOVING_SPANS) frames.push(footage.frameAt(footage.timeOf(frames.at(-1) ?? 0) - SPAN_MS));
  if (frames[MOVING_SPANS] <= (before ? footage.frameAt(before.toMs) : 0)) return null;
  const box = await targetBox(footage, held, at);
  let later: Image | undefined;
  for (const frame of frames) {
    const crop = cropImage(await footage.picture(frame), box);
    if (later?.data.every((level, at) => Math.abs(level - crop.data[at]) < MOVED)) return null;
    later = crop;
  }
  return frames[1];
}
