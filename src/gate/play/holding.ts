// Which picture a script is left with, while the play waits for it to act.
import { pointsOf, type Trail } from '../../core/actions.ts';
import { contains, growRect, intersect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage } from '../../core/image.ts';
import { lookDistance, lookOf } from '../../vision/controls/look.ts';
import { activityGrid, changedShare } from '../../vision/motion/activity.ts';
import type { Footage } from './footage.ts';
import type { Move } from './steps.ts';

/** A press is timed when Reelbot hears of it, so a frame from just before may already show its effect. */
const EARLY_MS = 60;
/** A hover effect reaches this far beyond a control, and has been drawn after this long. */
const [HOVER_PX, HOVER_MS] = [32, 300];
/** A pointer that pauses for this long has stopped, and sets out anew. */
const REST_MS = 250;
/** More of the picture than a hover effect changes. */
const NEW_SCREEN = 0.08;
const BLANK_REACH_PX = 20;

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

/**
 * A frame from before the pointer set out, since a script's pointer is elsewhere until it acts and causes no hover
 * effect. If the game changed by itself after that, the person acted on the change, and it is a later one.
 */
export async function frameToHold(footage: Footage, move: Move, before: Move | undefined): Promise<number> {
  const [last, [at]] = [lastFrameBefore(footage, move), pointsOf(move.gesture)];
  const earliest = before ? footage.frameAt(before.toMs) + 1 : 0;
  if (!move.trail || !at) return last;
  const box = await targetBox(footage, last, at);
  const { setOutMs, arrivedMs } = journeyOf(move.trail, box);
  const [setOut, arrived, hovered] = [setOutMs + EARLY_MS, arrivedMs + EARLY_MS, arrivedMs - HOVER_MS].map((beforeMs) =>
    Math.min(last, footage.frameAt(move.fromMs - beforeMs)),
  );
  // It was there since the step before, as the script's pointer is.
  if (arrived < earliest) return last;
  // Both the control that it left and the one that it came to may change.
  const hoveredShare = (2 * box.width * box.height) / (footage.size.width * footage.size.height);
  const differs = async (from: number, to: number, onTarget: boolean): Promise<boolean> => {
    const [a, b] = [await footage.picture(from), await footage.picture(to)];
    if (changedShare(activityGrid(a), activityGrid(b)) > NEW_SCREEN + hoveredShare) return true;
    return onTarget && lookDistance(lookOf(cropImage(a, box)), lookOf(cropImage(b, box))) > 1;
  };
  if ((await differs(hovered, last, true)) || (await differs(arrived, hovered, false))) return last;
  return setOut < earliest || (await differs(setOut, arrived, true)) ? arrived : setOut;
}
