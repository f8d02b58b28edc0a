import type { Bot, Input } from '../core/bot.ts';
import { describeError, errorCode, InputError, RefusedError } from '../core/errors.ts';
import { formatRect } from '../core/geometry.ts';
import { type Checkpoint, type Observer, runLoop, type World } from '../core/loop.ts';
import { median, percentile } from '../core/statistics.ts';
import { keepFreedMemory } from '../files/memory.ts';
import type { StepResult } from '../recording/journal.ts';
import type { Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';
import { type Departure, RecordedWorld } from './recorded-world.ts';
import { type Score, Scorer } from './score/score.ts';
import { resumingAtReloads, type Verification, Verifier } from './verify.ts';
import { unwatchedIn, watchedOnly } from './watched-only.ts';

export interface ReplayOptions {
  /** Which bot this is, to compare with the one that made the recording. */
  identity: { name: string; stateVersion: number };
  labels?: Label[];
  verify?: boolean;
  observers?: Observer[];
  everyMistake?: boolean;
  /** Is told what the live run made of each input, if a bot ran. */
  onRecorded?(input: Input, result: StepResult): void;
  /** Stands between the recording and the bot, to alter or end its inputs. */
  through?(world: World): World;
}

export interface ReplayResult {
  score: Score | null;
  verification: Verification | null;
  /** Where the bot first acted otherwise than in the live run, if this is one. */
  departure: Departure | null;
  /** Where the bot first gave up, and why. */
  failedStop: { ms: number; reason: string } | null;
  /** Of `see` and `step` together, over the frames. */
  latencyMs: { median: number; p95: number };
  /** The recording's length over the time that the replay took. */
  speed: number;
  /** The bot's own totals at the end, if it keeps any. */
  metrics?: Record<string, number>;
}

/** A cut starts from a state that its journal gives, and only running the bot can show that it is not a real one. */
function blameStoredState({ dir }: Recording, error: unknown): unknown {
  if (error instanceof InputError || error instanceof RefusedError || /^E[A-Z]+$/.test(errorCode(error) ?? ''))
    return error;
  const cause = `the bot failed after starting from the state stored here (${describeError(error)})`;
  const nextStep = "Replay it with the profile that made it, and raise stateVersion if the state's shape has changed.";
  return Object.assign(new InputError(dir, cause, nextStep), { cause: error });
}

export async function replay(recording: Recording, bot: Bot, options: ReplayOptions): Promise<ReplayResult> {
  const { identity, labels = [], verify = false, observers = [] } = options;
  const startedMs = performance.now();
  keepFreedMemory();
  const recordedBy = recording.manifest.bot;
  const sameState = recordedBy?.name === identity.name && recordedBy.stateVersion === identity.stateVersion;
  const scorer = new Scorer(bot, labels, recording.originMs, options.everyMistake ? 'every' : 'first');
  const latencies: number[] = [];
  let lastInput: Input | null = null;
  let failedStop: ReplayResult['failedStop'] = null;
  const timer: Observer = {
    onInput(input) {
      lastInput = input;
    },
    onStep({ input, readings, effects, tookMs }) {
      if (readings) latencies.push(tookMs);
      if (world.recordedResult) options.onRecorded?.(input, world.recordedResult);
      for (const effect of effects)
        if (effect.kind === 'stop' && effect.failed)
          failedStop ??= { ms: Math.max(0, input.ms - recording.originMs), reason: effect.reason };
    },
  };

  const world = new RecordedWorld(recording, bot.size);
  const verifier = verify ? new Verifier(world, recording.originMs, sameState) : null;
  let metrics: ReplayResult['metrics'];
  const damage = recording.video?.damage();
  try {
    const { start } = world;
    const from: Checkpoint | undefined = start
      ? {
          state: sameState && start.state !== undefined ? start.state : bot.init(),
          previous: await start.previous.load(),
        }
      : undefined;
    const watched = watchedOnly(options.through?.(world) ?? world, bot.size, {
      isLiveRun: recordedBy !== undefined,
      isClip: start !== null,
    });
    const lastState = await runLoop(verify && sameState ? resumingAtReloads(bot) : bot, watched, {
      from,
      observers: [world, scorer, timer, ...(verifier ? [verifier] : []), ...observers],
      stopwatch: () => performance.now(),
    });
    metrics = bot.metrics?.(lastState);
  } catch (error) {
    const cause = await damage;
    if (cause) throw cause;
    const [unwatched] = unwatchedIn(lastInput);
    if (unwatched && error instanceof InputError)
      throw InputError.restore(
        `${error.message} It had asked for ${formatRect(unwatched)}, a region that was not watched, and got null.`,
      );
    throw sameState && world.start ? blameStoredState(recording, error) : error;
  } finally {
    world.close();
  }
  const cause = await damage;
  if (cause) throw cause;
  return {
    score: scorer.finish(),
    departure: world.departure,
    failedStop,
    verification: verifier?.result ?? null,
    latencyMs: { median: median(latencies), p95: percentile(latencies, 0.95) },
    speed: recording.durationMs / (performance.now() - startedMs),
    metrics,
  };
}
