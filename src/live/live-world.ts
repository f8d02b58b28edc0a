import type { Action, ActionResult, UserInput } from '../core/actions.ts';
import type { Command, Input, ScriptMemory, Stop } from '../core/bot.ts';
import { describeError } from '../core/errors.ts';
import type { PatchFrame } from '../core/frame.ts';
import { type Size, wholeOf } from '../core/geometry.ts';
import type { CaptureRequest, World } from '../core/loop.ts';
import { sourceRegion } from '../core/resample.ts';
import { isForWholeRun } from '../host/commands.ts';
import { ClockWatch } from './clock-watch.ts';
import { ActionQueue } from './input/action-queue.ts';
import type { RegionsAt, Signal, Stage } from './stage.ts';
import { sleep, withinTime } from './time-limit.ts';
import { TypedKeys } from './typing/typed-keys.ts';

const TICK_MS = 250;
/** While a bot rests, a tick only shows that the run is alive, and the wall clock is looked at this often. */
const [RESTING_TICK_MS, CLOCK_LOOK_MS] = [60_000, 1000];
const CAPTURE_LIMIT_MS = 5000;
const FIRST_FRAME_LIMIT_MS = 60_000;
/** How long a bot has to wind down after it is told to stop or to pause. */
const STOP_LIMIT_MS = 6000;
const BREATHER_MS = 5;
const PAUSED = 'the run is paused';

type Arrival = Signal | { kind: 'frame'; frame: PatchFrame; takenMs: number };

export interface LiveWorldOptions {
  /** The size that the bot's regions and clicks are for. */
  size: Size;
  /** Without this, every action is answered with `watched` and nothing is sent. */
  act: boolean;
  /** The bot may still act once it has heard of a stop, to cancel what it has open. */
  windsDown?: boolean;
  /** The bot has a `pause` of its own, and likewise tidies up first. */
  pausesItself?: boolean;
  /** Capture all of the canvas, whatever the bot watches. */
  wholeCanvas?: boolean;
  /** Counted from the first frame. */
  durationMs?: number;
  /** For a script, which is given this and the wall clock before all else. */
  memory?: ScriptMemory;
}

/** Gives a stage's frames and signals their times, and decides which of a bot's actions may go to it. */
export class LiveWorld implements World {
  readonly isRealTime: boolean = true;
  /** The wall clock when this world's clock read 0. */
  readonly clockStartEpochMs: number = Date.now();
  /** And `performance.now()`. */
  readonly clockStart: number = performance.now();
  /** Why the run ended. */
  stopReason: string | null = null;
  /** Set if it ended because something broke. */
  failure: string | null = null;
  /** The bot has nothing to do for now. */
  isResting = false;
  readonly #clock: ClockWatch | undefined;
  readonly #stage: Stage;
  readonly #options: LiveWorldOptions;
  readonly #queue: ActionQueue;
  readonly #typed = new TypedKeys((input) => this.#arrive(input));
  readonly #arrivals: Arrival[] = [];
  /** Stops, pauses and reloads that the bot has yet to hear of. Until it has, it acts on a game that is gone. */
  readonly #unheard = new Map<Arrival, string>();
  #actionsOfStep: Action[] = [];
  #wake = (): void => {};
  #capturing = false;
  #pausedFromMs: number | null = null;
  #ended = false;
  #lastInputMs = 0;
  #lastKind: Arrival['kind'] = 'tick';
  #lastTakenMs: number | null = null;
  #endMs = FIRST_FRAME_LIMIT_MS;
  #stopping: { reason: string; byMs: number } | null = null;

  constructor(stage: Stage, options: LiveWorldOptions) {
    this.#stage = stage;
    this.#options = options;
    this.#queue = new ActionQueue({
      size: options.size,
      device: () => stage.input(),
      nowMs: () => this.nowMs(),
      onResult: (result) => this.#answer(result),
    });
    if (options.memory) {
      this.#clock = new ClockWatch();
      this.#arrive({ kind: 'memory', memory: options.memory });
    }
    stage.listen({
      signal: (signal) => this.signal(signal),
      interrupted: (reason) => this.#queue.abort(reason),
      stopped: (reason) => this.stop(reason),
      lost: (reason) => this.fail(reason),
    });
  }

  get paused(): boolean {
    return this.#pausedFromMs !== null;
  }

  nowMs(): number {
    return Math.floor(performance.now() - this.clockStart);
  }

  signal(signal: Signal): void {
    if (signal.kind === 'page' && signal.event !== 'ready' && signal.event !== 'moved')
      this.#interrupt(signal, `the page ${signal.event}`);
    this.#arrive(signal.kind.startsWith('user') ? this.#typed.hide(signal as UserInput, this.nowMs()) : signal);
  }

  command(command: Command): void {
    const signal: Signal = { kind: 'command', command };
    const name = isForWholeRun(command) ? command.name : null;
    if (name === 'stop') {
      this.stop('the operator stopped it');
      return;
    }
    if (name === 'pause') this.#interrupt(signal, PAUSED);
    if (name === 'reload') this.#interrupt(signal, 'the profile is being read again');
    if (name === 'pause') this.#pausedFromMs ??= this.nowMs() + (this.#options.pausesItself ? STOP_LIMIT_MS : 0);
    if (['resume', 'start'].includes(this.#options.pausesItself ? command.name : String(name)))
      this.#pausedFromMs = null;
    this.#arrive(signal);
  }

  /** Asks the bot to stop, which lets it cancel what it has open. The run ends soon whether it does or not. */
  stop(reason: string): void {
    if (this.#stopping) return;
    this.#stopping = { reason, byMs: this.nowMs() + STOP_LIMIT_MS };
    const signal: Signal = { kind: 'command', command: { name: 'stop', reason } };
    this.#interrupt(signal, `the run is stopping (${reason})`);
    this.#arrivals.unshift(signal);
    this.#wake();
  }

  fail(reason: string): void {
    this.failure ??= reason;
    this.stop(reason);
  }

  async next(request: CaptureRequest): Promise<Input | null> {
    // A bot that answers each refusal with a new action would otherwise leave no time for anything else.
    if (this.#actionsOfStep.splice(0).length > 0 && this.#lastKind === 'actionResult') await sleep(BREATHER_MS);
    this.isResting = request.isResting ?? false;
    const tickMs = this.isResting ? RESTING_TICK_MS : TICK_MS;
    for (;;) {
      const nowMs = this.nowMs();
      if (this.#stopping && nowMs > this.#stopping.byMs) this.#end(this.#stopping.reason);
      if (this.stopReason !== null) return this.#lastResult();
      if (nowMs >= this.#endMs && this.#lastTakenMs === null) this.fail('no frame could be captured');
      if (nowMs >= this.#endMs) this.stop('its time was up');
      const clock = this.#clock?.news(nowMs);
      if (clock) return this.#deliver({ kind: 'clock', ...clock }, nowMs);
      const captureDue = !this.#capturing && nowMs >= request.atMs;
      if (captureDue) void this.#capture(request);
      const arrival = this.#arrivals.shift() ?? (nowMs - this.#lastInputMs >= tickMs ? { kind: 'tick' } : null);
      if (arrival) return this.#deliver(arrival, nowMs);
      const captureMs = this.#capturing ? Number.POSITIVE_INFINITY : request.atMs;
      await this.#sleepUntil(Math.min(this.#lastInputMs + tickMs, nowMs + CLOCK_LOOK_MS, captureMs));
    }
  }

  perform(effect: Action | Stop): void {
    if (this.#ended) return;
    if (effect.kind === 'stop') {
      const { reason = 'the bot stopped', failed } = effect;
      if (failed) this.failure ??= reason;
      this.#end(reason);
      return;
    }
    const refusal = this.#refusal();
    this.#actionsOfStep.push(effect);
    if (refusal) this.#answer({ id: effect.id, ...refusal });
    else this.#queue.add(effect);
  }

  /** Sends nothing more, and lets go of all that is held. For a loop that ended in an error. */
  async close(): Promise<void> {
    this.#ended = true;
    this.#queue.abort('the run has ended');
    await this.#queue.settled();
  }

  #refusal(): Omit<ActionResult, 'id'> | null {
    if (!this.#options.act) return { status: 'watched', reason: 'the run only watches, without --act' };
    const [unheard] = this.#unheard.values();
    const ending = this.stopReason ?? (this.#options.windsDown ? undefined : this.#stopping?.reason);
    const reason = unheard ?? (ending === undefined ? undefined : `the run is stopping (${ending})`);
    if (reason !== undefined) return { status: 'expired', reason };
    return this.nowMs() >= (this.#pausedFromMs ?? Number.POSITIVE_INFINITY)
      ? { status: 'watched', reason: PAUSED }
      : null;
  }

  #interrupt(cause: Arrival, reason: string): void {
    this.#unheard.set(cause, reason);
    this.#queue.abort(reason);
  }

  /** What a bot asks for in the same step as its stop, such as a last reel, is still sent. */
  #end(reason: string): void {
    this.stopReason ??= reason;
    this.#queue.abort(`the run is stopping (${reason})`, this.#actionsOfStep);
  }

  /** Every action given before the end gets its result, and a person's last input is kept. The bot's answers to these go nowhere. */
  async #lastResult(): Promise<Input | null> {
    this.#ended = true;
    await this.#queue.settled();
    await this.#typed.finish(this.nowMs());
    const at = this.#arrivals.findIndex(({ kind }) => kind === 'actionResult' || kind.startsWith('user'));
    return at < 0 ? null : this.#deliver(this.#arrivals.splice(at, 1)[0], this.nowMs());
  }

  #answer(result: ActionResult): void {
    this.#arrive({ kind: 'actionResult', ...result });
  }

  async #capture({ regions, retriesSpent }: CaptureRequest): Promise<void> {
    const { size, wholeCanvas } = this.#options;
    const regionsAt: RegionsAt = (canvas) =>
      wholeCanvas ? [wholeOf(canvas)] : regions.map((region) => sourceRegion(region, canvas, size));
    this.#capturing = true;
    try {
      if (retriesSpent) this.#stage.reopen();
      const { frame, takenAt } = await withinTime(CAPTURE_LIMIT_MS, 'the capture', this.#stage.capture(regionsAt));
      this.#arrive({ kind: 'frame', frame, takenMs: Math.floor(takenAt - this.clockStart) });
    } catch (error) {
      this.#arrive({ kind: 'captureFailed', reason: describeError(error) });
    }
  }

  #deliver(arrival: Arrival, ms: number): Input {
    this.#lastInputMs = ms;
    this.#lastKind = arrival.kind;
    this.#unheard.delete(arrival);
    // The next capture waits until the loop has this one, so a slow disk slows capture and no frame is dropped.
    if (arrival.kind === 'frame' || arrival.kind === 'captureFailed') this.#capturing = false;
    if (arrival.kind !== 'frame') return { ...arrival, ms };
    const takenMs = Math.min(ms, Math.max(arrival.takenMs, this.#lastTakenMs ?? 0));
    if (this.#lastTakenMs === null) this.#endMs = takenMs + (this.#options.durationMs ?? Number.POSITIVE_INFINITY);
    this.#lastTakenMs = takenMs;
    this.#typed.see(arrival.frame, ms);
    return { kind: 'frame', ms, ageMs: ms - takenMs, frame: arrival.frame };
  }

  #arrive(arrival: Arrival): void {
    this.#arrivals.push(arrival);
    this.#wake();
  }

  #sleepUntil(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.max(1, ms - this.nowMs()));
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
