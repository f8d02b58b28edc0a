// Keeps a script's place in a play, and judges each of its actions.
import { isOtherLabel } from '../../api/script/pop-ups.ts';
import { objectionsTo } from '../../api/targets.ts';
import type { Action, Gesture, Modifier } from '../../core/actions.ts';
import { pointsOf, tapsOf } from '../../core/actions.ts';
import type { Bot, ScriptProgress } from '../../core/bot.ts';
import { PatchFrame } from '../../core/frame.ts';
import type { Point } from '../../core/geometry.ts';
import { findKey, MODIFIERS } from '../../core/keys.ts';
import { activityGrid, changedShare } from '../../vision/motion/activity.ts';
import type { Footage } from './footage.ts';
import { frameInMotion, frameToHold, lastFrameBefore } from './holding.ts';
import { isOnMovedControl, isSameManner, isSamePlace, isStillThere } from './matching.ts';
import { wasReady } from './readiness.ts';
import type { Move, Play, PlayStep } from './steps.ts';

/** A game takes the next key while it still draws the last, for about this long. */
const DRAWING_A_KEY_MS = 500;
/** Past this, further taps would land on another screen. */
const SAME_SCREEN = 0.3;
const HOVERING_PX = 40;
/** The sparks of a tap have died down by then. */
const RESTING_MS = 1000;

export interface DueMove {
  move: Move;
  step: PlayStep;
  /** The step's, counted from 1. */
  number: number;
}

export type Judgement =
  /** `tapped` is how many of its taps were made, if not all. */
  | { kind: 'made'; move: Move; tapped?: number }
  /** It is no step, and does no harm: a further tap of a run, a move of the pointer, or letting go of a key. */
  | { kind: 'allowed' }
  /** The play shows a pop-up first, which the script has yet to be shown. */
  | { kind: 'postponed' }
  | { kind: 'wrong'; due: DueMove | null; isEarly: boolean };

const wasRefused = ({ result }: Move): boolean => result?.status === 'blocked' || result?.status === 'expired';
const repeats = ({ isRun, gesture }: PlayStep): boolean => isRun === true || gesture.kind === 'scroll';

/** A person's input comes one press at a time. */
function pressesOf(gesture: Gesture): Gesture[] {
  if (gesture.kind === 'click') return Array(gesture.taps?.times ?? gesture.count ?? 1).fill({ ...gesture, count: 1 });
  if (gesture.kind !== 'type') return [gesture];
  return [...gesture.text.normalize('NFC').replaceAll('\r\n', '\n')].map((text) => ({ kind: 'type', text }));
}

export class Follower {
  readonly #footage: Footage;
  readonly #bot: Bot;
  readonly #by: Play['by'];
  readonly #moves: DueMove[];
  readonly #holds = new Map<number, number>();
  readonly #inMotion = new Map<number, number | null>();
  readonly #modifiersDown = new Set<Modifier>();
  #next = 0;
  /** The last move that the script made, outside its interrupts. */
  #last: number | null = null;
  #postponedAt: number | null = null;
  #hoveredAt: number | null = null;

  constructor(footage: Footage, bot: Bot, { by, steps }: Play) {
    this.#footage = footage;
    this.#bot = bot;
    this.#by = by;
    this.#moves = steps.flatMap((step, at) => step.moves.map((move) => ({ move, step, number: at + 1 })));
  }

  /** The next move that the script may not leave out. */
  get due(): DueMove | null {
    return this.#moves[this.#requiredFrom(this.#next)] ?? null;
  }

  /** The last frame that the script has earned. */
  async lastFrame(): Promise<number> {
    let at = this.#next;
    while (at < this.#moves.length && wasRefused(this.#moves[at].move)) at++;
    return at < this.#moves.length ? this.heldFor(this.#moves[at]) : this.#footage.recording.frameCount - 1;
  }

  async heldFor(due: DueMove): Promise<number> {
    const at = this.#moves.indexOf(due);
    return this.#hoveredAt === at ? lastFrameBefore(this.#footage, due.move) : this.#chosenIn(at);
  }

  /** The frame in which the person chose this move, before any hover effect. */
  async #chosenIn(at: number): Promise<number> {
    if (!this.#holds.has(at))
      this.#holds.set(at, await frameToHold(this.#footage, this.#moves[at].move, this.#moves[at - 1]?.move));
    return this.#holds.get(at) as number;
  }

  /** The frame to show by turns with the held one, if the next target is on the move. */
  async frameInMotion(): Promise<number | null> {
    const [at, due] = [this.#next, this.#moves[this.#next]];
    if (due && !this.#inMotion.has(at))
      this.#inMotion.set(
        at,
        await frameInMotion(this.#footage, due.move, this.#moves[at - 1]?.move, await this.heldFor(due)),
      );
    return this.#inMotion.get(at) ?? null;
  }

  /** If the script's last move was a tap of a run, the frame before the first of those taps, unless they changed the thing for good. */
  async frameBeforeRun(): Promise<number | null> {
    const { step, move } = this.#moves[this.#next - 1] ?? {};
    if (!step?.isRun) return null;
    const first = this.#next - 1 - step.moves.indexOf(move);
    const [before, restMs] = [await this.heldFor(this.#moves[first]), step.toMs + RESTING_MS];
    const showsRest = restMs <= this.#footage.recording.durationMs;
    const [at] = pointsOf(step.gesture);
    return showsRest && !(await isStillThere(this.#footage, before, at, this.#footage.frameAt(restMs))) ? null : before;
  }

  /** The first move that is left once the script has ended. A pop-up that came after that is no longer its concern. */
  async leftUndone(): Promise<DueMove | null> {
    return this.#moves[await this.#pastPopUps(this.#next)] ?? null;
  }

  /** `shown` is the frame that the script acted on. */
  async judge(action: Action, shown: number, progress: ScriptProgress): Promise<Judgement> {
    if (this.#by === 'run') return this.#judgePress(action, shown, progress);
    if (await this.#isNoStep(action)) return { kind: 'allowed' };
    if (action.kind === 'type' && action.secret) return this.#judgeSecret(action, shown, progress);
    const held = [...new Set([...this.#modifiersDown, ...(('modifiers' in action && action.modifiers) || [])])];
    let judgement: Judgement = { kind: 'allowed' };
    for (const [at, press] of pressesOf(action).entries()) {
      if (tapsOf(action) && judgement.kind === 'made' && (await this.#endsRunOfTaps()))
        return { ...judgement, tapped: at };
      // Nobody looks between the keys of a word.
      const now: number = judgement.kind === 'made' ? await this.lastFrame() : shown;
      const one = await this.#judgePress({ ...press, modifiers: held } as Gesture, now, progress);
      if (one.kind === 'postponed' && judgement.kind === 'made')
        return { kind: 'wrong', due: this.due, isEarly: false };
      if (one.kind === 'wrong' || one.kind === 'postponed') return one;
      if (one.kind === 'made') judgement = one;
      else if (tapsOf(action)) break;
    }
    return judgement;
  }

  /** The script is shown what followed the person's last tap before it taps on, as it would be live. */
  async #endsRunOfTaps(): Promise<boolean> {
    const { step, move } = this.#moves[this.#next - 1];
    return (step.isRun && move === step.moves.at(-1)) || this.#closesPopUp(this.#next);
  }

  /** A replay does not know a secret's text, so it stands for whatever the person typed there. */
  async #judgeSecret(gesture: Gesture, shown: number, progress: ScriptProgress): Promise<Judgement> {
    const at = this.#requiredFrom(this.#next);
    const due = this.#moves[at];
    if (due?.step.gesture.kind !== 'type') return this.#judgePress(gesture, shown, progress);
    if (!(await this.#isReady(at, shown))) return { kind: 'wrong', due, isEarly: true };
    return this.#made(
      this.#moves.findLastIndex(({ step }) => step === due.step),
      progress.isInterrupted,
    );
  }

  async #isNoStep(gesture: Gesture): Promise<boolean> {
    if (gesture.kind === 'move') await this.#showHoverAt(gesture);
    if (gesture.kind !== 'keyDown' && gesture.kind !== 'keyUp') return gesture.kind === 'move';
    const modifier = MODIFIERS.find((name) => findKey(gesture.key)?.code.startsWith(name));
    if (modifier) this.#modifiersDown[gesture.kind === 'keyDown' ? 'add' : 'delete'](modifier);
    return modifier !== undefined || gesture.kind === 'keyUp';
  }

  /** A script that moves its pointer to where the person's went has earned what that showed. */
  async #showHoverAt({ x, y }: Point): Promise<void> {
    const move = this.#moves[this.#next]?.move;
    const places = move ? [...pointsOf(move.gesture), ...(move.trail?.map(([, x, y]) => ({ x, y })) ?? [])] : [];
    if (places.some((place) => Math.hypot(place.x - x, place.y - y) <= HOVERING_PX)) this.#hoveredAt = this.#next;
  }

  async #judgePress(gesture: Gesture, shown: number, { isInterrupted }: ScriptProgress): Promise<Judgement> {
    const required = this.#requiredFrom(this.#next);
    let isEarly = false;
    for (const at of new Set([this.#next, required])) {
      if (at >= this.#moves.length || !(await this.#fits(at, gesture))) continue;
      if (await this.#isReady(at, shown)) return this.#made(at, isInterrupted);
      isEarly = true;
    }
    // A scroll that comes too soon moves nothing, so its step stays due. `scrollUntil` then scrolls again.
    if (isEarly && gesture.kind === 'scroll') return { kind: 'allowed' };
    if (await this.#isFoundWithoutScrolling(required, gesture, shown)) return this.#made(required + 1, isInterrupted);
    if (await this.#goesOnWithRun(gesture, shown)) return { kind: 'allowed' };
    if (!isInterrupted && this.#postponedAt !== required && (await this.#closesPopUp(required))) {
      // Live, there may be no pop-up to hold back an action that comes too soon.
      const meant = await this.#pastPopUps(required);
      if (this.#moves[meant] && (await this.#fits(meant, gesture)) && !(await this.#isReady(meant, shown)))
        return gesture.kind === 'scroll'
          ? { kind: 'allowed' }
          : { kind: 'wrong', due: this.#moves[meant], isEarly: true };
      [this.#next, this.#postponedAt] = [required, required];
      return { kind: 'postponed' };
    }
    return { kind: 'wrong', due: this.#moves[required] ?? null, isEarly };
  }

  #made(at: number, isInterrupted: boolean): Judgement {
    this.#next = at + 1;
    if (!isInterrupted) this.#last = at;
    return { kind: 'made', move: this.#moves[at].move };
  }

  #requiredFrom(from: number): number {
    let at = from;
    while (at < this.#moves.length && (wasRefused(this.#moves[at].move) || this.#isRestOfRun(at))) at++;
    return at;
  }

  async #pastPopUps(from: number): Promise<number> {
    let at = this.#requiredFrom(from);
    while (await this.#closesPopUp(at)) at = this.#requiredFrom(at + 1);
    return at;
  }

  /** Also the taps or scrolls that a person took up again after closing a pop-up. */
  #isRestOfRun(at: number): boolean {
    const { step, move } = this.#moves[at];
    // Hidden keys include any Shift and Backspace, so their number is not that of the characters.
    const isHidden = move.gesture.kind === 'type' && move.gesture.secret === '';
    if ((step.isRun || isHidden) && move !== step.moves[0]) return true;
    const last = this.#last === null ? null : this.#moves[this.#last];
    if (!last || this.#by === 'run' || !repeats(last.step) || this.#moves[this.#next - 1].step === last.step)
      return false;
    const [[a], [b]] = [pointsOf(last.move.gesture), pointsOf(move.gesture)];
    const isNear = move.gesture.kind === 'scroll' || (b && Math.hypot(a.x - b.x, a.y - b.y) <= HOVERING_PX);
    return isSameManner(last.move.gesture, move.gesture) && isNear;
  }

  async #fits(at: number, gesture: Gesture): Promise<boolean> {
    const { step, move } = this.#moves[at];
    // A run is outlined once, before its first tap has changed the thing.
    const first = step.isRun ? this.#moves[at - step.moves.indexOf(move)] : this.#moves[at];
    if (!isSameManner(first.move.gesture, gesture)) return false;
    const frames = [await this.heldFor(first), lastFrameBefore(this.#footage, first.move)];
    return isSamePlace(this.#footage, frames, first.move.gesture, gesture);
  }

  async #isReady(at: number, shown: number): Promise<boolean> {
    const [{ step, move }, before] = [this.#moves[at], this.#moves[at - 1]?.move];
    if (move !== step.moves[0]) return true;
    const isKeyAfterKey = before && [before, move].every(({ gesture }) => pointsOf(gesture).length === 0);
    const now = Math.max(shown, isKeyAfterKey ? this.#footage.frameAt(before.toMs + DRAWING_A_KEY_MS) : 0);
    return wasReady(this.#footage, { ...move, toMs: step.toMs }, now, await this.#chosenIn(at));
  }

  async #isFoundWithoutScrolling(at: number, gesture: Gesture, shown: number): Promise<boolean> {
    const [scroll, then] = this.#moves.slice(at);
    if (scroll?.move.gesture.kind !== 'scroll' || then?.move.gesture.kind !== 'click' || gesture.kind !== 'click')
      return false;
    const chosen: [number, Point] = [await this.heldFor(then), then.move.gesture];
    return isSameManner(then.move.gesture, gesture) && isOnMovedControl(this.#footage, chosen, [shown, gesture]);
  }

  async #goesOnWithRun(gesture: Gesture, shown: number): Promise<boolean> {
    const last = this.#last === null || this.#by === 'run' ? null : this.#moves[this.#last];
    if (!last || !repeats(last.step) || !(await this.#fits(this.#last as number, gesture))) return false;
    if (gesture.kind === 'scroll') return true;
    const grids = [lastFrameBefore(this.#footage, last.move), shown].map(async (frame) =>
      activityGrid(await this.#footage.picture(frame)),
    );
    return changedShare(await grids[0], await grids[1]) <= SAME_SCREEN;
  }

  /** Whether one of the script's interrupts shows when this move is made. */
  async #closesPopUp(at: number): Promise<boolean> {
    const { script, seeField } = this.#bot;
    if (at >= this.#moves.length || !script?.interrupts.length || !seeField) return false;
    const frame = PatchFrame.of(await this.#footage.picture(await this.heldFor(this.#moves[at])));
    for (const name of script.interrupts) {
      const reading = await seeField(name, frame);
      if (reading.value !== null && !isOtherLabel(name, objectionsTo(reading))) return true;
    }
    return false;
  }
}
