import { type Action, type ActionResult, tapsOf, usualLengthMs } from '../../core/actions.ts';
import type { Bot, Input, ScriptProgress, Stop } from '../../core/bot.ts';
import { PatchFrame } from '../../core/frame.ts';
import type { CaptureRequest, Observer, Step, World } from '../../core/loop.ts';
import type { StoredFrame } from '../../recording/frame-decoder.ts';
import type { Entry, StoredInput } from '../../recording/recording.ts';
import type { Follower, Judgement } from './follower.ts';
import type { Footage } from './footage.ts';
import { type Move, type TaskFailure, taskFailuresIn } from './steps.ts';
import { TaskCredit } from './task-credit.ts';

/** A held picture has shown a script all that it can after this long, so the clock jumps to the script's next deadline. */
const PATIENCE_MS = 3000;
const SPARKS_MS = 1000;
/** Ends a script that polls for ever for what the play never shows. */
const MOST_HELD_FRAMES = 1200;

/** Why the replay ended. */
export type PlayEnd = { kind: 'stopped' | 'waiting' | 'lapped' } | (Judgement & { kind: 'wrong'; action: Action });

/**
 * Gives a script a play's frames in their own time, as far as its actions have earned them, and then holds the picture.
 * An action that the play shows gets its result, and the frames go on from there.
 */
export class PlayWorld implements World, Observer {
  end: PlayEnd | null = null;
  progress: ScriptProgress | null = null;
  /** The script's line for each move that it has made. */
  readonly lines: Map<Move, string | null> = new Map();
  /** The frame on show, counted from 0. */
  shown = -1;
  /** Whether the last input was that frame in its own time, and not held. */
  isFresh = false;
  /** Whether the script was left with a held picture when it ended. */
  isHolding = false;
  readonly credit: TaskCredit;
  readonly taskFailures: TaskFailure[] = [];
  readonly #footage: Footage;
  readonly #follower: Follower;
  readonly #script: NonNullable<Bot['script']>;
  readonly #entries: Generator<Entry>;
  readonly #isRun: boolean;
  #actions: Action[] = [];
  #picture: { ms: number; stored: StoredFrame; frame?: PatchFrame } | undefined;
  #nowMs = 0;
  /** Added to the journal's times. */
  #offsetMs = 0;
  #held: { sinceMs: number; frames: number } | null = null;
  /** A live run's results, which come when the journal has them, each for the script's action with this id. */
  readonly #awaited: { result: ActionResult; id: number }[] = [];
  /** What the script was waiting to do when it last acted. Undefined until it has. */
  #lastWant: string | null | undefined;

  constructor(footage: Footage, follower: Follower, script: NonNullable<Bot['script']>, isRun: boolean) {
    this.#footage = footage;
    this.#follower = follower;
    this.#script = script;
    this.#isRun = isRun;
    this.credit = new TaskCredit(isRun && footage.recording.start !== null);
    this.#entries = footage.recording.entries();
  }

  async next({ atMs }: CaptureRequest): Promise<Input | null> {
    this.isFresh = false;
    if (!this.#isRun && this.credit.isBetweenTasks && this.#hasLapped) this.end ??= { kind: 'lapped' };
    const action = this.#actions.shift();
    const result = action && !this.end ? await this.#answer(action) : null;
    if (this.end) return null;
    const input = result ?? (await this.#recorded()) ?? this.#lateResult() ?? (await this.#heldFrame(atMs));
    this.#nowMs = input?.ms ?? this.#nowMs;
    return input;
  }

  perform(effect: Action | Stop): void {
    if (effect.kind === 'stop') this.end ??= { kind: 'stopped' };
    else this.#actions.push(effect);
  }

  onStep({ state, effects }: Step): void {
    this.taskFailures.push(...taskFailuresIn(effects));
    this.progress = this.#script.progress(state);
    this.credit.follow(this.progress);
  }

  close(): void {
    this.#entries.return(undefined);
  }

  /** An endless script is done once the play has no more to ask of it. */
  get #hasLapped(): boolean {
    const { rounds = 0, end } = this.progress ?? {};
    const hasDoneTasks = this.credit.hasEndedOne && (this.#isRun || this.credit.isBetweenTasks);
    return this.#follower.due === null && (rounds > 0 || hasDoneTasks) && !end;
  }

  async #answer(action: Action): Promise<Input | null> {
    const [{ id }, pressedMs] = [action, this.#nowMs];
    const judgement = await this.#follower.judge(action, this.shown, this.progress as ScriptProgress);
    this.#lastWant = this.progress?.want ?? null;
    if (judgement.kind === 'made') this.lines.set(judgement.move, this.progress?.line ?? null);
    if (judgement.kind === 'wrong') {
      this.end = this.#hasLapped ? { kind: 'lapped' } : { ...judgement, action };
      return null;
    }
    if (judgement.kind === 'postponed') {
      this.#cutTo(await this.#follower.lastFrame(), pressedMs);
      return { kind: 'actionResult', ms: pressedMs, id, status: 'blocked', reason: 'a pop-up came first' };
    }
    const ms = pressedMs + usualLengthMs(action);
    if (judgement.kind === 'made') this.credit.noteStep(this.progress as ScriptProgress);
    if (judgement.kind === 'made') await this.#cutPast(judgement.move, action, ms);
    else this.#offsetMs += ms - pressedMs;
    this.#held &&= { ...this.#held, sinceMs: ms };
    // Taps in a play take no time, as the footage has been cut past them.
    const taps = tapsOf(action) && { tapped: (judgement as { tapped?: number }).tapped, pressedMs: 0 };
    const isAwaited = this.#awaited.some((awaited) => awaited.id === id);
    return isAwaited ? null : { kind: 'actionResult', ms, id, status: 'done', pressedMs, ...taps };
  }

  async #cutPast({ fromMs, toMs, result }: Move, { id, kind }: Action, endMs: number): Promise<void> {
    // A script that holds a key down goes on looking meanwhile.
    const frame = this.#footage.frameAt(kind === 'keyDown' ? fromMs : toMs);
    this.#cutTo(Math.min(frame, await this.#follower.lastFrame()), result ? this.#nowMs : endMs);
    if (result) this.#awaited.push({ result, id });
    [this.#held, this.isHolding] = [null, false];
  }

  /** Makes this frame the one that came at `ms`. */
  #cutTo(frame: number, ms: number): void {
    while (this.shown < frame && this.#read());
    this.#offsetMs = ms - (this.#picture?.ms ?? 0);
  }

  #read(): StoredInput | null {
    for (let entry = this.#entries.next().value; entry; entry = this.#entries.next().value) {
      if (entry.kind !== 'input') continue;
      const { input } = entry;
      // The operator's stop is where the footage ends, and says nothing of the script.
      if (input.kind === 'command' && input.command.name === 'stop') break;
      if (input.kind === 'frame')
        [this.shown, this.#picture] = [this.shown + 1, { ms: input.ms, stored: input.stored }];
      return input;
    }
    this.close();
    return null;
  }

  async #recorded(): Promise<Input | null> {
    const lastFrame = await this.#follower.lastFrame();
    while (this.shown < lastFrame) {
      const input = this.#read();
      if (!input) break;
      const ms = Math.max(this.#nowMs, input.ms + this.#offsetMs);
      if (input.kind === 'frame') {
        this.isFresh = true;
        return { kind: 'frame', ms, ageMs: input.ageMs, frame: await this.#frame() };
      }
      if (!this.#isRun || input.kind.startsWith('user')) continue;
      if (input.kind !== 'actionResult') return { ...input, ms };
      const at = this.#awaited.findIndex(({ result }) => result.id === input.id);
      if (at >= 0) return this.#lateResult(ms, at);
      // A clip may begin while an action is on its way.
      if (this.#lastWant === undefined) return input;
    }
    return null;
  }

  #lateResult(ms: number = this.#nowMs, at = 0): Input | null {
    if (this.#awaited.length === 0) return null;
    const [{ result, id }] = this.#awaited.splice(at, 1);
    return {
      ...result,
      kind: 'actionResult',
      ms,
      id,
      pressedMs: result.pressedMs && result.pressedMs + this.#offsetMs,
    };
  }

  async #heldFrame(atMs: number): Promise<Input | null> {
    this.#held ??= { sinceMs: this.#nowMs, frames: 0 };
    this.isHolding = true;
    const { sinceMs = this.#nowMs, deadlineMs = null } = this.progress ?? {};
    const isIdle = this.#nowMs - Math.max(sinceMs, this.#held.sinceMs) >= PATIENCE_MS;
    if (this.#hasLapped) this.end = { kind: 'lapped' };
    else if (++this.#held.frames > MOST_HELD_FRAMES || (isIdle && deadlineMs === null)) this.end = { kind: 'waiting' };
    if (this.end) return null;
    const ms = Math.max(this.#nowMs + 1, atMs, isIdle ? Math.ceil(deadlineMs ?? 0) : 0);
    this.#offsetMs += ms - this.#nowMs;
    // A quick person taps on through the sparks of the last tap. For a script that waits to tap again, they would have died down.
    const waitsToTap = this.progress?.want === this.#lastWant && ms - this.#held.sinceMs >= SPARKS_MS;
    const atRest = waitsToTap ? await this.#follower.frameBeforeRun() : null;
    const other = atRest ?? (this.#held.frames % 2 === 1 ? await this.#follower.frameInMotion() : null);
    const frame = other === null ? await this.#frame() : PatchFrame.of(await this.#footage.picture(other));
    return { kind: 'frame', ms, ageMs: 0, frame };
  }

  async #frame(): Promise<PatchFrame> {
    const picture = this.#picture as { stored: StoredFrame; frame?: PatchFrame };
    picture.frame ??= await picture.stored.load();
    return picture.frame;
  }
}
