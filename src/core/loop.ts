import type { Action } from './actions.ts';
import type { Bot, Effect, Input, Observation, Readings, Reloaded, Sight, Stop } from './bot.ts';
import type { Frame, PatchFrame } from './frame.ts';
import type { Rect } from './geometry.ts';
import { haltable } from './halt.ts';
import { FIRST_PACING, nextCaptureMs, type Pacing, retriesSpent, updatePacing } from './pacing.ts';
import { fitFrame } from './resample.ts';
import { SlowSight } from './slow-sight.ts';

/** The capture that the bot would like next. Regions are at the bot's size. */
export interface CaptureRequest {
  regions: Rect[];
  atMs: number;
  retriesSpent: boolean;
  /** The bot needs no ticks before then. */
  isResting?: boolean;
}

/** Where inputs come from and actions go: a page, a recording or a simulation. */
export interface World {
  /** True if it goes on while the bot works, so that slow work is never waited for. */
  readonly isRealTime?: boolean;
  /** The next input, or null when there are no more. */
  next(request: CaptureRequest): Input | null | Promise<Input | null>;
  /** Must not wait. An action's result comes back as an input. */
  perform(effect: Action | Stop): void;
}

export interface Step<State = unknown> {
  input: Input;
  /** Null unless the input is a frame. */
  readings: Readings | null;
  effects: Effect[];
  state: State;
  pacing: Pacing;
  /** How long `see` and `step` took, or 0 without a stopwatch. */
  tookMs: number;
}

export interface Observer<State = unknown> {
  /** Called, and waited for, before the bot gets the input. This is where it is written down. */
  onInput?(input: Input): void | Promise<void>;
  onStep?(step: Step<State>): void | Promise<void>;
}

export interface Checkpoint<State = unknown> {
  state: State;
  previous: PatchFrame | null;
}

/** The bot that a run goes on with, and what the journal is to say of it. */
export interface Reload<State = unknown> {
  bot: Bot<State>;
  reloaded: Reloaded;
}

export interface LoopOptions<State> {
  observers?: Observer<State>[];
  from?: Checkpoint<State>;
  /** Milliseconds, for `tookMs` alone. */
  stopwatch?: () => number;
  /** Asked on a `reload` command, before that is written down. Null keeps the bot. The state carries over. */
  reload?(state: State): Promise<Reload<State> | null>;
}

function shownOf(readings: Readings): Readings {
  for (const field in readings)
    if (readings[field].hidden) return Object.fromEntries(Object.entries(readings).filter(([, { hidden }]) => !hidden));
  return readings;
}

/** Runs a bot until its world has no more inputs, and returns its last state. */
export function runLoop<State>(bot: Bot<State>, world: World, options: LoopOptions<State> = {}): Promise<State> {
  return haltable(() => loop(bot, world, options));
}

async function loop<State>(firstBot: Bot<State>, world: World, options: LoopOptions<State>): Promise<State> {
  const { observers = [], from, stopwatch = () => 0, reload } = options;
  let bot = firstBot;
  let state = from ? from.state : bot.init();
  let previous: Frame | null = from?.previous ? fitFrame(from.previous, bot.size) : null;
  let pacing = FIRST_PACING;
  const slowSight = new SlowSight<State>(world.isRealTime ?? false, previous !== null);

  for (;;) {
    const pace = bot.pace(state);
    let input = await world.next({
      regions: bot.watch(state),
      atMs: nextCaptureMs(pacing, pace),
      retriesSpent: retriesSpent(pacing),
      isResting: pace.restsUntilMs !== undefined,
    });
    if (!input) return state;
    if (reload && input.kind === 'command' && input.command.name === 'reload') {
      // A reload closes the readers that slow work is using.
      await slowSight.settled();
      const fresh = await reload(state);
      if (fresh) [bot, input] = [fresh.bot, { ...input, reloaded: fresh.reloaded }];
    }
    if (input.kind === 'command' && input.reloaded?.changed) await slowSight.drop();
    if (bot.seeSlowly && input.kind === 'frame') input = await slowSight.deliver(input);
    for (const observer of observers) if (observer.onInput) await observer.onInput(input);

    const startedMs = stopwatch();
    let readings: Readings | null = null;
    let sight: Sight<State> | undefined;
    let observation: Observation;
    if (input.kind === 'frame') {
      const frame = fitFrame(input.frame, bot.size);
      sight = { frame, previous, state, ms: input.ms - input.ageMs };
      readings = await bot.see(sight);
      observation = { kind: 'frame', ms: input.ms, ageMs: input.ageMs, readings };
      if (bot.seeSlowly && input.slow) observation.slow = input.slow;
      previous = frame;
    } else {
      observation = input;
    }
    const stepped = bot.step(state, observation);
    const resuming = bot.resume?.(stepped.state);
    const resumed = resuming && (await resuming);
    const effects = resumed ? [...stepped.effects, ...resumed.effects] : stepped.effects;
    const tookMs = stopwatch() - startedMs;
    state = (resumed ?? stepped).state;
    if (sight && bot.seeSlowly) slowSight.beginIfIdle(bot, { ...sight, state });
    pacing = updatePacing(pacing, input);

    // Observers go first, so that an action which could not be written down is never sent.
    const step = { input, readings: readings && shownOf(readings), effects, state, pacing, tookMs };
    for (const observer of observers) if (observer.onStep) await observer.onStep(step);
    for (const effect of effects) if (effect.kind !== 'event') world.perform(effect);
  }
}
