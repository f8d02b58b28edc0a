import { ALERT, type BotEvent, type BotView, type Readings } from '../core/bot.ts';
import { RefusedError } from '../core/errors.ts';
import type { Size } from '../core/geometry.ts';
import type { Step } from '../core/loop.ts';
import { commandHelp } from '../host/commands.ts';
import type { Resources } from '../live/resources.ts';
import type { LiveRun } from '../live/run/live.ts';
import type { Operator } from '../live/run/open-stage.ts';
import type { RecordingSummary } from '../recording/recorder.ts';
import { HttpError } from './http.ts';
import { describeEffect, describeInput, type LogEntry } from './log-entries.ts';
import type { Follower, Panel } from './panels.ts';
import type { Health } from './run-health.ts';
import { HealthWatch } from './run-health.ts';

const KEPT_LINES = 60;
const RATE_WINDOW_MS = 2000;

/** What the bot last saw and thought. */
export interface BotSnapshot {
  name: string;
  /** As the profile has it: a bundled bot's name, or a module. */
  source: string;
  size: Size;
  commandHelp: string;
  view: BotView | null;
  status: string[];
  readings: Readings;
  framesPerSecond: number;
  slowdown: number;
  paused: boolean;
}

/** From an event named `state` or `phase`. */
export interface StateChange {
  ms: number;
  to: string;
  confidence?: number;
  trigger?: string;
}

export interface RunSnapshot {
  id: number;
  mode: 'recording' | 'watching' | 'acting';
  /** It acts without a pass being asked for. */
  unverified?: boolean;
  /** `waiting`: for a person to log in and open the game. */
  phase: 'opening' | 'waiting' | 'running' | 'stopping' | 'ended';
  profile?: string;
  recording?: string;
  session?: string;
  /** Rises whenever the session's files may have changed. */
  revision: number;
  elapsedMs: number;
  log: (LogEntry & { id: number; epochMs: number })[];
  alerts: string[];
  health: Health;
  warnings: { ms: number; text: string }[];
  changes: StateChange[];
  bot?: BotSnapshot;
  recorded?: RecordingSummary;
  resources?: Resources;
  /** `wasAskedFor`: someone pressed Stop. */
  ending?: { reason: string; failed: boolean; wasAskedFor: boolean };
}

function append<Item>(list: Item[], item: Item): void {
  if (list.push(item) > KEPT_LINES) list.shift();
}

function calledOff(): RefusedError {
  return new RefusedError('The run was called off before it began.', 'Start it again when the game is ready.');
}

/** One `record` or `live` run, as the page sees and steers it. It goes on whether or not a page is open. */
export class Run implements Operator {
  readonly shown: RunSnapshot;
  controls: Pick<LiveRun, 'stop' | 'preview'> & Partial<LiveRun> = {
    stop: () => {
      this.#waiting?.reject(calledOff());
      this.#opening.abort(calledOff());
    },
    preview: () => Promise.reject(new HttpError(409, 'The game is not open yet.')),
  };
  readonly #opening = new AbortController();
  readonly #health = new HealthWatch();
  #waiting: { resolve(): void; reject(error: Error): void } | undefined;
  #last: Step | undefined;
  #readings: Readings = {};
  #frameTimes: number[] = [];
  #lineCount = 0;
  #followers: Follower[] = [];

  constructor(start: Pick<RunSnapshot, 'id' | 'mode' | 'profile' | 'recording' | 'unverified'>) {
    this.shown = {
      ...start,
      phase: 'opening',
      revision: 0,
      elapsedMs: 0,
      log: [],
      alerts: [],
      health: this.#health.shown,
      warnings: [],
      changes: [],
    };
  }

  get calledOff(): AbortSignal {
    return this.#opening.signal;
  }

  note(text: string): void {
    this.shown.revision++;
    this.#log({ kind: 'note', name: '', text });
  }

  async whenReady(): Promise<void> {
    if (this.shown.phase === 'stopping') throw calledOff();
    this.shown.phase = 'waiting';
    await new Promise<void>((resolve, reject) => {
      this.#waiting = { resolve, reject };
    });
  }

  ready(): void {
    if (this.shown.phase === 'waiting') this.shown.phase = 'opening';
    this.#waiting?.resolve();
  }

  begin(controls: Run['controls'], panels: Panel[] = []): void {
    this.controls = controls;
    this.shown.session = controls.sessionDir;
    const { loaded } = controls;
    this.#followers = loaded ? panels.flatMap((panel) => panel.follow?.(loaded) ?? []) : [];
    if (this.shown.phase === 'stopping') this.stop();
    else this.shown.phase = 'running';
  }

  stop(): void {
    if (this.shown.phase === 'ended') return;
    this.shown.phase = 'stopping';
    this.controls.stop('the operator stopped it');
  }

  end(reason: string, failed: boolean): void {
    const ending = { reason, failed, wasAskedFor: this.shown.phase === 'stopping' };
    Object.assign(this.shown, { phase: 'ended', ending, revision: this.shown.revision + 1 });
  }

  /** Runs inside the bot's loop, so it only keeps what it is given. */
  onStep(step: Step): void {
    this.#last = step;
    this.shown.elapsedMs = step.input.ms;
    if (step.readings) {
      this.#readings = step.readings;
      this.#frameTimes = [...this.#frameTimes.filter((ms) => step.input.ms - ms < RATE_WINDOW_MS), step.input.ms];
    }
    for (const follower of this.#followers) follower.onStep(step);
    this.#health.onStep(step);
    const trouble = describeInput(step.input);
    if (trouble?.kind === 'trouble') this.#log(trouble);
    if (step.input.kind === 'alert') append(this.shown.alerts, step.input.text);
    for (const effect of step.effects) {
      this.#log(describeEffect(effect));
      if (effect.kind === 'event') this.#keep(effect, step.input.ms);
    }
  }

  snapshot(): RunSnapshot {
    const { loaded } = this.controls;
    if (!loaded || !this.#last) return this.shown;
    const { state, pacing, input } = this.#last;
    const recentFrames = this.#frameTimes.filter((ms) => input.ms - ms < RATE_WINDOW_MS);
    const bot: BotSnapshot = {
      ...Object.assign({}, ...this.#followers.map(({ shown }) => shown)),
      name: loaded.definition.name,
      source: loaded.file.bot,
      size: loaded.bot.size,
      commandHelp: commandHelp(loaded.definition),
      view: loaded.bot.view?.(state) ?? null,
      status: loaded.bot.status?.(state) ?? [],
      readings: this.#readings,
      framesPerSecond: (recentFrames.length * 1000) / RATE_WINDOW_MS,
      slowdown: pacing.slowdown,
      paused: this.controls.isPaused?.() ?? false,
    };
    return { ...this.shown, bot };
  }

  /** These have lists of their own, since a busy log would soon push them out. */
  #keep({ name, value, data }: BotEvent, ms: number): void {
    const { alerts, warnings, changes } = this.shown;
    const { confidence, trigger } = (data ?? {}) as Partial<StateChange>;
    if (name === ALERT) append(alerts, String(value));
    else if (name === 'warning') append(warnings, { ms, text: String(value) });
    else if (name === 'state' || name === 'phase') append(changes, { ms, to: String(value), confidence, trigger });
  }

  #log(entry: LogEntry): void {
    append(this.shown.log, { ...entry, id: ++this.#lineCount, epochMs: Date.now() });
  }
}
