// Which of a person's clicks only got a pop-up out of the way. In doubt a click stays a step, since a step that does not come fails loudly.
import type { WordReader } from '../../api/words.ts';
import { pointsOf } from '../../core/actions.ts';
import { median } from '../../core/statistics.ts';
import { targetBox } from '../../gate/play/holding.ts';
import { activityGrid } from '../../vision/motion/activity.ts';
import { landmarks } from './by-text.ts';
import { type Answer, answerOn } from './closers.ts';
import { locate } from './locate.ts';
import { heldShot, isAlike, isChosen, lookAt, type Moment } from './moments.ts';
import { type Shot, shareChanged, shotAt } from './stills.ts';
import { phraseOf, type Target } from './target.ts';

/** A panel has faded in or out by then. */
const FADE_MS = 700;
/** What comes within the first of these was opened by the last press. What comes after the second was not. */
const [AT_ONCE_MS, UNPROMPTED_MS] = [400, 1500];
/** Under a veil, this share of the picture or more is darker by one factor, which is at least the second. */
const [VEILED_SHARE, LEAST_DIMMING] = [0.4, 1.15];
/** Closing a banner changes less of the picture than this. */
const LARGEST_BANNER = 0.6;

export interface PopUp {
  sign: Target;
  closer: Target;
  /** Each time that it was closed. */
  moments: Moment[];
}

/** Something that lay over the game, and that a click took away. */
export interface Overlay {
  answer: Answer | null;
  /** How long after the last input it came. Infinite if it was there before any. */
  afterInputMs: number;
  /** The game was then as it had been before it came. */
  restores: boolean;
  /** The largest words that went with it. */
  signs: Target[];
}

function wasVeiled(covered: Shot, clear: Shot): boolean {
  const [dim, bright] = [covered, clear].map(({ image }) => Buffer.from(activityGrid(image), 'base64'));
  const cells = Array.from({ length: dim.length / 3 }, (_, cell) => [3 * cell, 3 * cell + 1, 3 * cell + 2]);
  const factor = median(
    cells.map((cell) => Math.max(...cell.map((at) => bright[at])) / Math.max(1, ...cell.map((at) => dim[at]))),
  );
  const fitting = cells.filter((cell) => cell.every((at) => Math.abs(bright[at] / factor - dim[at]) <= 3));
  return factor >= LEAST_DIMMING && fitting.length >= VEILED_SHARE * cells.length;
}

export async function overlayClosedBy(words: WordReader, moments: Moment[], index: number): Promise<Overlay | null> {
  const { footage, played, targets, cameMs, heldMs } = moments[index];
  const [target] = targets;
  if (!target || played.gesture.kind !== 'click' || played.isRun) return null;
  const closedMs = Math.min(played.toMs + FADE_MS, moments[index + 1]?.played.fromMs ?? Number.POSITIVE_INFINITY);
  const button = await targetBox(footage, footage.frameAt(heldMs), played.gesture);
  if (isAlike(await lookAt(footage, heldMs, button), await lookAt(footage, closedMs, button))) return null;

  const [covered, clear] = [await heldShot(moments[index]), await shotAt(footage, closedMs)];
  const before = moments.slice(0, index).findLast((moment) => moment.played.fromMs < cameMs);
  const changed = shareChanged(covered, clear);
  const restores = cameMs > FADE_MS && shareChanged(await shotAt(footage, cameMs - FADE_MS), clear) <= changed / 2;
  if (!restores && !wasVeiled(covered, clear) && (before || changed > LARGEST_BANNER)) return null;
  return {
    answer: answerOn(phraseOf(target), covered.image, button),
    afterInputMs: before ? cameMs - before.played.toMs : Number.POSITIVE_INFINITY,
    restores,
    signs: await landmarks(words, covered, clear, button),
  };
}

export const wasOpenedByInput = ({ afterInputMs }: Overlay): boolean => afterInputMs <= AT_ONCE_MS;

/** It came of itself, offered nothing to take, and left the game as it was. */
export const wasOnlyInTheWay = ({ answer, afterInputMs, restores }: Overlay): boolean =>
  restores && answer !== 'takes' && afterInputMs >= UNPROMPTED_MS;

export async function cameUnasked(
  words: WordReader,
  overlay: Overlay,
  moment: Moment,
  next?: Moment,
): Promise<boolean> {
  const { answer, afterInputMs, restores } = overlay;
  if (answer === 'declines') return !wasOpenedByInput(overlay);
  if (answer === 'takes' || !next || afterInputMs < UNPROMPTED_MS) return false;
  if (answer === 'acknowledges') return true;
  // The person could have gone on, had it not come.
  const [wanted] = next.targets;
  const before = await shotAt(moment.footage, moment.cameMs - FADE_MS);
  return restores && Boolean(wanted) && (await locate(words, wanted as Target, before)) !== null;
}

const points = ({ played }: Moment): boolean => pointsOf(played.gesture).length > 0;

/** The first of these that shows at none of the steps, where it would hold the script up. */
async function signAmong(words: WordReader, signs: Target[], steps: Moment[]): Promise<Target | undefined> {
  const left = new Set(signs);
  for (const step of steps.filter(points)) {
    const shot = await heldShot(step);
    for (const sign of left) if (await locate(words, sign, shot)) left.delete(sign);
  }
  return [...left][0];
}

/** Whether this click closes a pop-up that is known already. */
export async function closes(words: WordReader, { sign, closer }: PopUp, moment: Moment): Promise<boolean> {
  const [{ gesture }, shot] = [moment.played, await heldShot(moment)];
  if (gesture.kind !== 'click' || !(await locate(words, sign, shot))) return false;
  return isChosen(moment, gesture, await locate(words, closer, shot));
}

/** One that the person played on beneath cannot be an interrupt, which would close it sooner. It is only `optional`. */
export async function popUpsIn(words: WordReader, moments: Moment[]): Promise<{ popUps: PopUp[]; optional: Moment[] }> {
  const [overlays, unasked, optional] = [new Map<Moment, Overlay>(), [] as Moment[], [] as Moment[]];
  for (const [index, moment] of moments.entries()) {
    const overlay = await overlayClosedBy(words, moments, index);
    if (overlay) overlays.set(moment, overlay);
    if (!overlay || !(await cameUnasked(words, overlay, moment, moments[index + 1]))) continue;
    const wasLeftUp = moments.slice(0, index).some((other) => points(other) && other.played.fromMs > moment.cameMs);
    (wasLeftUp ? optional : unasked).push(moment);
  }
  const popUps: PopUp[] = [];
  for (const moment of unasked) {
    if (popUps.some((popUp) => popUp.moments.includes(moment))) continue;
    const closer = moment.targets[0] as Target;
    const sign = await signAmong(
      words,
      [...(overlays.get(moment)?.signs ?? []), closer],
      moments.filter((other) => !overlays.has(other)),
    );
    if (!sign) continue;
    const popUp: PopUp = { sign, closer, moments: [] };
    for (const other of overlays.keys()) if (await closes(words, popUp, other)) popUp.moments.push(other);
    if (popUp.moments.length > 0) popUps.push(popUp);
  }
  return { popUps, optional };
}
