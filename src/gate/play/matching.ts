// Whether a script's action is the one that the play shows.
import { type Gesture, pointsOf } from '../../core/actions.ts';
import { growRect, holds, type Point } from '../../core/geometry.ts';
import { cropImage } from '../../core/image.ts';
import { typedBy } from '../../core/keys.ts';
import { isWellInside } from '../../vision/controls/outline.ts';
import { match, matchAll, Template } from '../../vision/match/index.ts';
import { isSameKey } from '../score/action-values.ts';
import type { Footage } from './footage.ts';
import { targetBox } from './holding.ts';

/** Rounding moves a click by the first, and on blank ground no hand is surer than the second. */
const [SAME_SPOT_PX, NEAR_PX] = [2, 24];
/** A smaller outline is likely a part of a drawing. */
const LEAST_CONTROL_PX = 20;
/** A press between these may be a tap or a hold, so that a slow hand does not matter. */
const [LONGEST_TAP_MS, SURE_HOLD_MS] = [250, 1000];
const [LEAST_BUTTON_WIDTH, FRAME_PX] = [40, 6];

/** Whether `other` is on the control that `at` is on in this frame, or near it on blank ground. */
export async function isOnSameControl(footage: Footage, frame: number, at: Point, other: Point): Promise<boolean> {
  const apart = Math.hypot(at.x - other.x, at.y - other.y);
  if (apart <= SAME_SPOT_PX) return true;
  const own = await footage.controlAt(frame, at);
  const isTiny = own !== null && Math.min(own.box.width, own.box.height) < LEAST_CONTROL_PX;
  if (!(own ? isWellInside(own, other) || (isTiny && apart <= NEAR_PX / 2) : apart <= NEAR_PX)) return false;
  // A button on a row or on the ground is a control of its own.
  const theirs = await footage.controlAt(frame, other);
  return !theirs?.isCaptioned || theirs.box.width < LEAST_BUTTON_WIDTH || holds(growRect(theirs.box, FRAME_PX), at);
}

/** For a control that has been scrolled: whether it shows once in each of two frames, and `other` is on it in the second. */
export async function isOnMovedControl(
  footage: Footage,
  [frame, at]: [number, Point],
  [otherFrame, other]: [number, Point],
): Promise<boolean> {
  const control = await footage.controlAt(frame, at);
  if (!control?.isCaptioned) return false;
  const template = new Template(cropImage(await footage.picture(frame), control.box));
  const [then, now] = [
    matchAll(template, await footage.picture(frame)),
    matchAll(template, await footage.picture(otherFrame)),
  ];
  return then.length === 1 && now.length === 1 && holds(now[0].region, other);
}

/** Whether the control at a point of one frame is still there in another, with the same caption or drawing. */
export async function isStillThere(footage: Footage, frame: number, at: Point, later: number): Promise<boolean> {
  const box = await targetBox(footage, frame, at);
  const template = new Template(cropImage(await footage.picture(frame), box));
  return match(template, await footage.picture(later), { region: growRect(box, FRAME_PX) }).found;
}

type Manner = Partial<Omit<Gesture & { kind: 'click' }, 'kind'>>;

function isHeldAlike({ holdMs: shown = 0 }: Manner, { holdMs: made = 0 }: Manner): boolean {
  return shown >= SURE_HOLD_MS ? made > LONGEST_TAP_MS : made < SURE_HOLD_MS || shown > LONGEST_TAP_MS;
}

/** Whether two gestures are done in the same way, wherever that is. */
export function isSameManner(shown: Gesture, made: Gesture): boolean {
  if ('key' in shown && 'key' in made) {
    const isHeldDown = shown.kind === 'key' && made.kind === 'keyDown';
    return (
      (isHeldDown || (shown.kind === made.kind && isHeldAlike(shown as Manner, made as Manner))) &&
      isSameKey(shown, made)
    );
  }
  if (shown.kind === 'key' && made.kind === 'type')
    return shown.holdMs < SURE_HOLD_MS && typedBy(shown.key, shown.modifiers) === made.text;
  // Nothing is known of a person's hidden key but that it typed something.
  if (shown.kind === 'type' && shown.secret === '')
    return made.kind === 'type' || (made.kind === 'key' && typedBy(made.key, made.modifiers)?.trim() !== undefined);
  if (shown.kind === 'type' && made.kind === 'type') return shown.text === made.text && shown.secret === made.secret;
  const [a, b] = [shown, made] as Manner[];
  const modifiersOf = ({ modifiers = [] }: Manner): string => modifiers.toSorted().join();
  if (shown.kind !== made.kind || (a.button ?? 'left') !== (b.button ?? 'left') || modifiersOf(a) !== modifiersOf(b))
    return false;
  if (shown.kind === 'scroll' && made.kind === 'scroll')
    return (shown.dx ?? 0) * (made.dx ?? 0) + shown.dy * made.dy > 0;
  return shown.kind !== 'click' || ((a.count ?? 1) === (b.count ?? 1) && isHeldAlike(a, b));
}

/** A list scrolls under any of its rows, so a scroll's place need only be within this share of the picture. */
const SAME_LIST_SHARE = 0.3;

/** `frames` are those in which the control is outlined. A hover effect may hide its edges in one, and motion in another. */
export async function isSamePlace(footage: Footage, frames: number[], shown: Gesture, made: Gesture): Promise<boolean> {
  const others = pointsOf(made);
  for (const [index, at] of pointsOf(shown).entries()) {
    const other = others[index];
    if (shown.kind === 'scroll') return Math.abs(at.x - other.x) <= SAME_LIST_SHARE * footage.size.width;
    let isSame = false;
    for (const frame of new Set(frames)) isSame ||= await isOnSameControl(footage, frame, at, other);
    if (!isSame) return false;
  }
  return true;
}
