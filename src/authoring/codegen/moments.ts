// Each thing that a person did in one play, with how a script could find what they did it on.
import type { Found } from '../../api/script/state.ts';
import type { WordReader } from '../../api/words.ts';
import { pointsOf } from '../../core/actions.ts';
import { centreOf, growRect, holds, type Point, type Rect } from '../../core/geometry.ts';
import { cropImage } from '../../core/image.ts';
import type { Footage } from '../../gate/play/footage.ts';
import { frameToHold, targetBox } from '../../gate/play/holding.ts';
import { isOnSameControl } from '../../gate/play/matching.ts';
import { wasReady } from '../../gate/play/readiness.ts';
import type { PlayStep } from '../../gate/play/steps.ts';
import { type ControlLook, hasSamePattern, lookDistance, lookOf } from '../../vision/controls/look.ts';
import { pictureTarget } from './by-picture.ts';
import { textTarget } from './by-text.ts';
import { locate } from './locate.ts';
import { type Shot, shareChanged, shotAt, shotsBefore } from './stills.ts';
import { phraseOf, pixelsTo, type Target } from './target.ts';

/** What a pointer causes shows this soon after it comes, and a menu that it opens is this near. */
const [HOVER_MS, MENU_PX, UNDER_POINTER_PX] = [450, 200, 24];
/** A change of more than this is the game's own doing, wherever the pointer is. */
const MOST_HOVER_CHANGE = 0.15;

/** How far through the wait before a step its target is looked at. */
const WAIT_SHARES = [0.3, 0.6, 0.8, 0.9];

/** A glow stays within this distance between two looks. */
const ANOTHER_LOOK = 2;

export interface Moment {
  footage: Footage;
  played: PlayStep;
  /** Its step of the play, counted from 1. */
  number: number;
  /** When the step before began and ended, and when the frame that a script gets to act on was taken. */
  earlierMs: number;
  sinceMs: number;
  heldMs: number;
  /** One for each of its points. Null where only the point is known. */
  targets: (Target | null)[];
  /** Since when its first target had been there. */
  cameMs: number;
  /** Where the pointer was when that made the target show, as it does for a menu that opens on hover. */
  hover?: Point;
}

export const heldShot = ({ footage, heldMs }: Moment): Promise<Shot> => shotAt(footage, heldMs);

export const isAlike = (a: ControlLook, b: ControlLook): boolean => hasSamePattern(a, b) || lookDistance(a, b) <= 1;

export async function lookAt(footage: Footage, ms: number, box: Rect): Promise<ControlLook> {
  return lookOf(cropImage(await footage.picture(footage.frameAt(ms)), box));
}

/** Whether a click on this match is the person's click. */
export async function isChosen(moment: Moment, at: Point, found: Found | null): Promise<boolean> {
  const { footage, heldMs } = moment;
  return found !== null && !found.notATarget && isOnSameControl(footage, footage.frameAt(heldMs), at, found);
}

/** The time of the first frame from which a box has looked as it does at `toMs`. */
async function cameAt(footage: Footage, box: Rect, fromMs: number, toMs: number): Promise<number> {
  const [first, look] = [footage.frameAt(fromMs), await lookAt(footage, toMs, box)];
  const isThere = async (frame: number): Promise<boolean> =>
    isAlike(look, await lookAt(footage, footage.timeOf(frame), box));
  let [absent, present] = [first - 1, footage.frameAt(toMs)];
  for (let stride = 2; present - absent > 1; stride *= 2) {
    const frame = Math.max(present - stride, (absent + present + 1) >> 1, first);
    if (await isThere(frame)) present = frame;
    else absent = frame;
  }
  return footage.timeOf(present);
}

/** Where the pointer had just come when the target appeared, if that was all that happened. */
async function pointerBehind({ footage, played, cameMs, heldMs }: Moment, region: Rect): Promise<Point | null> {
  // The first point is where the last press left it.
  const [beforeMs, x, y] = played.trail?.slice(1).findLast(([ms]) => played.fromMs - ms <= cameMs + 100) ?? [];
  if (beforeMs === undefined || cameMs - (played.fromMs - beforeMs) > HOVER_MS) return null;
  const at = { x, y } as Point;
  if (cameMs <= footage.timeOf(0) || pixelsTo(at, region) > MENU_PX) return null;
  const changed = shareChanged(await shotAt(footage, cameMs - HOVER_MS), await shotAt(footage, heldMs));
  return changed <= MOST_HOVER_CHANGE ? at : null;
}

/** Whether a script would have clicked it while it did not yet look as the person found it, as while it was disabled. */
async function isFooled(words: WordReader, moment: Moment, target: Target): Promise<boolean> {
  const { footage, played, earlierMs, sinceMs, heldMs } = moment;
  for (const ms of [earlierMs, ...WAIT_SHARES.map((share) => sinceMs + share * (heldMs - sinceMs))]) {
    const found = await locate(words, target, await shotAt(footage, ms));
    // What is still sliding in is not clicked.
    const isInPlace = found && !found.notATarget && pixelsTo(centreOf(target.region), found.region) === 0;
    if (isInPlace && !(await wasReady(footage, played, footage.frameAt(ms), footage.frameAt(heldMs)))) return true;
  }
  return false;
}

/** A picture is cut from the earliest of its shots, to be clear of the pointer. Where all are known to be, it must not be from a disabled look. */
async function sinceReady({ footage, played, heldMs }: Moment, shots: Shot[], at: Point): Promise<Shot[]> {
  if (!played.trail?.length) return shots;
  const box = await targetBox(footage, footage.frameAt(heldMs), at);
  const looks = shots.map(({ image }) => lookOf(cropImage(image, box)));
  return shots.slice(1 + looks.findLastIndex((look) => lookDistance(look, looks[looks.length - 1]) > ANOTHER_LOOK));
}

/** Words if they will do, or else a picture. A thing that was clicked before keeps its picture, which is among `earlier`. */
async function targetAt(
  words: WordReader,
  moment: Moment,
  shots: Shot[],
  at: Point,
  earlier: Set<Target>,
): Promise<Target | null> {
  const [shot, isDrop] = [shots[shots.length - 1], moment.targets.length > 0];
  async function* looks(): AsyncGenerator<Target> {
    const byText = await textTarget(words, shot, at);
    if (byText) yield byText;
    for (const target of earlier)
      if (phraseOf(target) === null && !target.doubt && (await isChosen(moment, at, await locate(words, target, shot))))
        yield target;
    const cut = pictureTarget(await sinceReady(moment, shots, at), at, { onlyThings: isDrop });
    if (!cut) return;
    yield cut;
    // A picture sees through a tint, which may be all that shows a button to be disabled.
    const exact = { ...cut, known: { ...cut.known, exact: true } };
    if (await locate(words, exact, shot)) yield exact;
  }
  let first: Target | null = null;
  for await (const look of looks()) {
    if (isDrop || !(await isFooled(words, moment, look))) return look;
    first ??= look;
  }
  return first;
}

export async function momentsOf(words: WordReader, footage: Footage, steps: readonly PlayStep[]): Promise<Moment[]> {
  const [moments, earlier] = [[] as Moment[], new Set<Target>()];
  for (const [index, played] of steps.entries()) {
    // The script is shown the same frame, so it cannot come to wait for a hover effect.
    const heldMs = footage.timeOf(await frameToHold(footage, played, steps[index - 1]));
    const { fromMs: earlierMs = 0, toMs: sinceMs = 0 } = steps[index - 1] ?? {};
    const moment: Moment = {
      footage,
      played,
      number: index + 1,
      earlierMs,
      sinceMs,
      heldMs,
      targets: [],
      cameMs: heldMs,
    };
    moments.push(moment);
    const points = pointsOf(played.gesture);
    if (played.gesture.kind === 'scroll') moment.targets.push(null);
    if (moment.targets.length === points.length) continue;
    const shots = await shotsBefore(footage, sinceMs, heldMs);
    for (const at of points) moment.targets.push(await targetAt(words, moment, shots, at, earlier));

    const [target] = moment.targets;
    if (!target) continue;
    const { region } = (await locate(words, target, shots[shots.length - 1])) ?? target;
    const isOnIt = (at: Point): boolean => holds(growRect(region, UNDER_POINTER_PX), at);
    const lastPress = steps.slice(0, index).findLast(({ gesture }) => pointsOf(gesture).some(isOnIt));
    moment.cameMs = await cameAt(footage, region, lastPress?.toMs ?? 0, heldMs);
    const pointer = moment.cameMs > sinceMs ? await pointerBehind(moment, region) : null;
    // A picture that came with the pointer is its preview, and the click is on the ground beneath.
    if (pointer && isOnIt(pointer) && phraseOf(target) === null) moment.targets[0] = null;
    else if (pointer) moment.hover = pointer;
    for (const kept of moment.targets) if (kept) earlier.add(kept);
  }
  return moments;
}
