import type { Action, ActionStatus, Command, Input, Stop } from '../core/bot.ts';
import { describeError } from '../core/errors.ts';
import type { PatchFrame } from '../core/frame.ts';
import { type Size, wholeOf } from '../core/geometry.ts';
import type { CaptureRequest, World } from '../core/loop.ts';
import { sourceRegion } from '../core/resample.ts';
import type { RegionsAt, Signal, Stage } from './stage.ts';
import { withinTime } from './time-limit.ts';

const TICK_MS = 250;
const CAPTURE_LIMIT_MS = 5000;
const FIRST_FRAME_LIMIT_MS = 60_000;
const ACTION_LIMIT_MS = 3000;
/** How long a bot has to wind down after it is told to stop. */
const STOP_LIMIT_MS = 6000;

type Arrival = Signal | { kind: 'frame'; frame: PatchFrame; takenMs: number };

export interface LiveWorldOptions {
  /** The size that the bot's regions and clicks are for. */
  size: Size;
  /** Without this, every action is answered with `watched` and nothing is sent. */
  act: boolean;
  /** Capture all of the canvas, whatever the bot watches. */
  wholeCanvas?: boolean;
  /** Counted from the first frame. */
  durationMs?: number;
}

/** Gives a stage's frames and signals their times, and sends it actions one at a time. */
export class LiveWorld implements World {
  /** The wall clock when this world's clock read 0. */
  readonly clockStartEpochMs: number = Date.now();
  /** Why the run ended. */
  stopReason: string | null = null;
  /** Set if it ended because something broke. */
  failure: string | null = null;
  readonly #clockStart = performance.now();
  readonly #stage: Stage;
  readonly #options: LiveWorldOptions;
  readonly #arrivals: Arrival[] = [];
  #wake = (): void => {};
  #capturing = false;
  #lastInputMs = 0;
  #lastTakenMs: number | null = null;
  #endMs = FIRST_FRAME_LIMIT_MS;
  #stopping: { reason: string; byMs: number; heard: boolean } | null = null;
  #actions: Promise<void> = Promise.resolve();

  constructor(stage: Stage, options: LiveWorldOptions) {
    this.#stage = stage;
    this.#options = options;
    stage.listen({ signal: (signal) => this.signal(signal), lost: (reason) => this.fail(reason) });
  }

  nowMs(): number {
    return Math.floor(performance.now() - this.#clockStart);
  }

  signal(signal: Signal): void {
    this.#arrive(signal);
  }

  command(command: Command): void {
    if (command.name === 'stop' && command.table === undefined) this.stop('the operator stopped it');
    else this.signal({ kind: 'command', command });
  }

  /** Asks the bot to stop, which lets it cancel what it has open. The run ends soon whether it does or not. */
  stop(reason: string): void {
    if (this.#stopping) return;
    this.#stopping = { reason, byMs: this.nowMs() + STOP_LIMIT_MS, heard: false };
    this.#arrivals.unshift({ kind: 'command', command: { name: 'stop', reason } });
    this.#wake();
  }

  fail(reason: string): void {
    this.failure ??= reason;
    this.stop(reason);
  }

  async next(request: CaptureRequest): Promise<Input | null> {
    for (;;) {
      const nowMs = this.nowMs();
      if (this.#stopping && nowMs > this.#stopping.byMs) this.stopReason ??= this.#stopping.reason;
      if (this.stopReason !== null) {
        await this.#actions;
        return null;
      }
      if (nowMs >= this.#endMs && this.#lastTakenMs === null) this.fail('no frame could be captured');
      if (nowMs >= this.#endMs) this.stop('its time was up');
      const captureDue = !this.#capturing && nowMs >= request.atMs;
      if (captureDue) void this.#capture(request);
      const arrival = this.#arrivals.shift() ?? (nowMs - this.#lastInputMs >= TICK_MS ? { kind: 'tick' } : null);
      if (arrival) return this.#deliver(arrival, nowMs);
      await this.#sleepUntil(
        Math.min(this.#lastInputMs + TICK_MS, this.#capturing ? Number.POSITIVE_INFINITY : request.atMs),
      );
    }
  }

  perform(effect: Action | Stop): void {
    if (effect.kind === 'stop') {
      this.stopReason ??= effect.reason;
      return;
    }
    // A bot that has yet to hear of a stop may not begin anything new.
    const refusal = !this.#options.act ? 'watched' : this.#stopping?.heard === false ? 'expired' : null;
    this.#actions = this.#actions.then(async () => {
      this.signal({ kind: 'actionResult', id: effect.id, status: refusal ?? (await this.#send(effect)) });
    });
  }

  async #send(action: Action): Promise<ActionStatus> {
    const inTime = (): boolean => this.nowMs() <= action.expiresMs;
    if (!inTime()) return 'expired';
    const limitMs = ACTION_LIMIT_MS + (action.kind === 'key' ? action.holdMs : 0);
    return withinTime(limitMs, 'the action', this.#stage.perform(action, this.#options.size, inTime)).catch(
      () => 'failed',
    );
  }

  async #capture({ regions, retriesSpent }: CaptureRequest): Promise<void> {
    const { size, wholeCanvas } = this.#options;
    const regionsAt: RegionsAt = (canvas) =>
      wholeCanvas ? [wholeOf(canvas)] : regions.map((region) => sourceRegion(region, canvas, size));
    this.#capturing = true;
    try {
      if (retriesSpent) this.#stage.reopen();
      const { frame, takenAt } = await withinTime(CAPTURE_LIMIT_MS, 'the capture', this.#stage.capture(regionsAt));
      this.#arrive({ kind: 'frame', frame, takenMs: Math.floor(takenAt - this.#clockStart) });
    } catch (error) {
      this.#arrive({ kind: 'captureFailed', reason: describeError(error) });
    }
  }

  #deliver(arrival: Arrival, ms: number): Input {
    this.#lastInputMs = ms;
    // The next capture waits until the loop has this one, so a slow disk slows capture and no frame is dropped.
    if (arrival.kind === 'frame' || arrival.kind === 'captureFailed') this.#capturing = false;
    if (arrival.kind === 'command' && this.#stopping) this.#stopping.heard = true;
    if (arrival.kind !== 'frame') return { ...arrival, ms };
    const takenMs = Math.min(ms, Math.max(arrival.takenMs, this.#lastTakenMs ?? 0));
    if (this.#lastTakenMs === null) this.#endMs = takenMs + (this.#options.durationMs ?? Number.POSITIVE_INFINITY);
    this.#lastTakenMs = takenMs;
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
