// What a script must wait for before a step, where that step's own targets would not make it wait.
import type { WordReader } from '../../api/words.ts';
import { wasReady } from '../../gate/play/readiness.ts';
import { landmarks } from './by-text.ts';
import { locate } from './locate.ts';
import { heldShot, type Moment } from './moments.ts';
import { type Shot, shareChanged, shotAt, shotsBefore } from './stills.ts';
import type { Target } from './target.ts';

/** Less than the first of these shares of the picture is a counter or a highlight. More than the second is another screen. */
const [SMALL_CHANGE, NEW_SCREEN] = [0.05, 0.12];
const STILL_MS = 600;
const PAUSE_MS = 700;
/** A script is ready for its next action this soon after the last. */
const SCRIPT_PACE_MS = 200;
/** A target must keep still before it is pressed, so one that the step before takes away within this is safe. */
const DRAWING_MS = 250;
const SLEEP_STEP_MS = 250;
/** A target that a press makes go has gone by then. */
const GOING_MS = 1000;

/** Words to see, stillness, or as a last resort so many milliseconds. */
export type Pause = Target | 'still' | number;

/** A step as one play shows it, and the step before it there. */
export interface Turn {
  moment: Moment;
  before: Moment | undefined;
}

function keptStill(shots: readonly Shot[]): boolean {
  const last = shots[shots.length - 1];
  const earlier = shots.findLast(({ ms }) => ms <= last.ms - STILL_MS);
  return earlier !== undefined && shots.every((shot) => shot.ms < earlier.ms || shareChanged(shot, last) === 0);
}

/** The first of these that every shot shows. */
async function sharedBy(words: WordReader, signs: Target[], shots: Shot[]): Promise<Target | undefined> {
  const left = new Set(signs);
  for (const shot of shots) for (const sign of left) if (!(await locate(words, sign, shot))) left.delete(sign);
  return [...left][0];
}

/** Whether its targets were there before the step before and right after it, so that a script can get to it too soon. */
export async function isEarly(
  words: WordReader,
  targets: (Target | null)[],
  { moment, before }: Turn,
): Promise<boolean> {
  const known = targets.filter((target) => target !== null);
  if (!before) return known.length === 0;
  for (const ms of known.length > 0 ? [before.heldMs, Math.min(moment.heldMs, moment.sinceMs + DRAWING_MS)] : []) {
    const shot = await shotAt(moment.footage, ms);
    for (const target of known) {
      const found = await locate(words, target, shot);
      if (!found || found.notATarget) return false;
    }
  }
  return true;
}

/** How long after the step before its place looked as it did when the person chose it. 0 if a script cannot be too soon. */
async function readyAfterMs({ footage, played, sinceMs, heldMs }: Moment): Promise<number> {
  const isReadyAt = (ms: number): Promise<boolean> =>
    wasReady(footage, played, footage.frameAt(sinceMs + ms), footage.frameAt(heldMs));
  if (await isReadyAt(SCRIPT_PACE_MS)) return 0;
  let ms = 2 * SLEEP_STEP_MS;
  while (!(await isReadyAt(ms))) ms += Math.max(SLEEP_STEP_MS, Math.round(ms / 4));
  return ms;
}

/** Whether the step before led off its screen. New words on the same screen are its content, which another game may not have. */
async function leftScreen(words: WordReader, before: Moment, from: Shot, to: Shot): Promise<boolean> {
  const [target] = before.targets;
  return target ? (await locate(words, target, to)) === null : shareChanged(from, to) > NEW_SCREEN;
}

export interface Context {
  /** What the script acts on next, and so needs in any case. */
  next: Target | null;
  /** Which words are no sign of a screen. */
  isPopUp(sign: Target): boolean;
}

async function signOfScreen(words: WordReader, turns: Turn[], { next, isPopUp }: Context): Promise<Target | undefined> {
  const [{ before }, shots] = [turns[0], await Promise.all(turns.map(({ moment }) => heldShot(moment)))];
  const last = before ? await heldShot(before) : null;
  if (next && !(last && (await locate(words, next, last))) && (await sharedBy(words, [next], shots))) return next;
  if (before && last && turns.length === 1 && !(await leftScreen(words, before, last, shots[0]))) return undefined;
  const signs = (await landmarks(words, shots[0], last)).filter((sign) => !isPopUp(sign));
  return sharedBy(words, signs, shots);
}

export async function pauseBefore(
  words: WordReader,
  targets: (Target | null)[],
  turns: Turn[],
  context: Context,
): Promise<Pause | undefined> {
  const [{ moment, before }] = turns;
  if (!(await isEarly(words, targets, turns[0]))) return undefined;
  const changed = before ? shareChanged(await heldShot(before), await heldShot(moment)) : 1;
  const hasPaused = !before || moment.played.fromMs - before.played.toMs >= PAUSE_MS;
  const sign = changed > SMALL_CHANGE && hasPaused && (await signOfScreen(words, turns, context));
  if (sign) return sign;
  let [readyMs, isStill] = [0, true];
  for (const { moment } of turns) {
    readyMs = Math.max(readyMs, await readyAfterMs(moment));
    isStill &&= keptStill(await shotsBefore(moment.footage, moment.sinceMs, moment.heldMs));
  }
  // A picture that keeps still while the game loads would end a wait for stillness too soon.
  if (readyMs > STILL_MS || (readyMs > 0 && !isStill))
    return Math.ceil((1.5 * readyMs) / SLEEP_STEP_MS) * SLEEP_STEP_MS;
  return isStill && (readyMs > 0 || (hasPaused && changed > (targets[0] ? SMALL_CHANGE : 0))) ? 'still' : undefined;
}

/** Whether a press made its target go, and stay gone until `untilMs`. */
export async function makesGo(
  words: WordReader,
  target: Target,
  { footage, played }: Moment,
  untilMs: number,
): Promise<boolean> {
  for (const ms of [played.toMs + GOING_MS, untilMs])
    if (await locate(words, target, await shotAt(footage, ms))) return false;
  return !played.isRun;
}

/** The heading that several plays end on. One play cannot show that the next game will have its words. */
export async function endingOf(
  words: WordReader,
  lasts: Moment[],
  { isPopUp }: Pick<Context, 'isPopUp'>,
): Promise<Target | null> {
  if (lasts.length < 2) return null;
  const ends = await Promise.all(lasts.map(({ footage }) => shotAt(footage, footage.recording.durationMs)));
  const signs = (await landmarks(words, ends[0], await heldShot(lasts[0]))).filter((sign) => !isPopUp(sign));
  return (await sharedBy(words, signs, ends)) ?? null;
}
