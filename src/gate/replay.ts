import type { Bot, Input } from '../core/bot.ts';
import { describeError, errorCode, InputError, RefusedError } from '../core/errors.ts';
import { formatRect } from '../core/geometry.ts';
import { type Checkpoint, type Observer, runLoop, type World } from '../core/loop.ts';
import { median, percentile } from '../core/statistics.ts';
import { keepFreedMemory } from '../files/memory.ts';
import type { Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';
import { withLabels } from './find.ts';
import { atOwnPace } from './paced.ts';
import { unapprovedIn } from './play/approval.ts';
import { Follower } from './play/follower.ts';
import { Footage } from './play/footage.ts';
import { PlayWorld } from './play/play-world.ts';
import { hasSteps, readPlay } from './play/read-play.ts';
import { OnRecordingClock } from './play/recording-clock.ts';
import { tasksOfPlay } from './play/task-credit.ts';
import { Unanswered } from './play/unanswered.ts';
import { type ScriptVerdict, verdictOn, verdictWithoutSteps } from './play/verdict.ts';
import { type Departure, RecordedWorld } from './recorded-world.ts';
import type { Listing } from './score/mistakes.ts';
import type { Score } from './score/score.ts';
import { checkLabels, scoreReplay, timedLabels } from './score/score-replay.ts';
import { type OnFrame, Transcriber, type Transcript } from './transcript.ts';
import { resumingAtReloads, type Verification, Verifier } from './verify.ts';
import { unwatchedIn, watchedOnly } from './watched-only.ts';

export interface ReplayOptions {
  /** Which bot this is, to compare with the one that made the recording. */
  identity: { name: string; stateVersion: number };
  /** A bot that looks only for what it needs is also asked for their fields, wherever they are labelled. */
  labels?: Label[];
  /**
   * For a script, the labels that mark a person's slips and approve a run, in place of the recording's own. With null,
   * the footage runs on whatever the script does.
   */
  stepLabels?: Label[] | null;
  verify?: boolean;
  observers?: Observer[];
  onFrame?: OnFrame;
  /** Stands between the recording and the bot, to alter or end its inputs. */
  through?(world: World): World;
}

export interface Replayed {
  transcript: Transcript;
  /** For a script: whether it did its job. */
  script: ScriptVerdict | null;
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

export interface ReplayResult extends Omit<Replayed, 'transcript'> {
  score: Score | null;
}

type Outcome = Omit<Replayed, 'transcript' | 'speed'>;

/** A cut starts from a state that its journal gives, and only running the bot can show that it is not a real one. */
function blameStoredState({ dir }: Recording, error: unknown): unknown {
  if (error instanceof InputError || error instanceof RefusedError || /^E[A-Z]+$/.test(errorCode(error) ?? ''))
    return error;
  const cause = `the bot failed after starting from the state stored here (${describeError(error)})`;
  const nextStep = "Replay it with the profile that made it, and raise stateVersion if the state's shape has changed.";
  return Object.assign(new InputError(dir, cause, nextStep), { cause: error });
}

function hasSameState({ manifest: { bot } }: Recording, { identity }: ReplayOptions): boolean {
  return bot?.name === identity.name && bot.stateVersion === identity.stateVersion;
}

async function run(
  recording: Recording,
  given: Bot,
  world: World,
  observers: Observer[],
  options: ReplayOptions,
): Promise<Pick<Outcome, 'failedStop' | 'latencyMs' | 'metrics'> & { state: unknown }> {
  const [sameState, start] = [hasSameState(recording, options), recording.start];
  const latencies: number[] = [];
  let lastInput: Input | null = null;
  let failedStop: Replayed['failedStop'] = null;
  const { bot, observer: pacer, ...paced } = atOwnPace(given, recording);
  const timer: Observer = {
    onInput(input) {
      lastInput = input;
    },
    onStep({ input, readings, effects, tookMs }) {
      if (readings && !paced.wasUnseen()) latencies.push(tookMs);
      for (const effect of effects)
        if (effect.kind === 'stop' && effect.failed)
          failedStop ??= { ms: Math.max(0, input.ms - recording.originMs), reason: effect.reason };
    },
  };
  const damage = recording.video?.damage();
  try {
    const from: Checkpoint | undefined = start
      ? {
          state: sameState && start.state !== undefined ? start.state : bot.init(),
          previous: await start.previous.load(),
        }
      : undefined;
    const watched = watchedOnly(options.through?.(world) ?? world, bot.size, {
      isLiveRun: recording.manifest.bot !== undefined,
      isClip: start !== null,
    });
    const stopwatch = (): number => performance.now();
    const state = await runLoop(bot, paced.through(watched), {
      from,
      observers: [pacer, timer, ...observers],
      stopwatch,
    });
    const cause = await damage;
    if (cause) throw cause;
    const latencyMs = { median: median(latencies), p95: percentile(latencies, 0.95) };
    return { state, failedStop, latencyMs, metrics: bot.metrics?.(state) };
  } catch (error) {
    const cause = await damage;
    if (cause) throw cause;
    const [unwatched] = unwatchedIn(lastInput);
    if (unwatched && error instanceof InputError && typeof error.cure === 'string') {
      const hint = `It had asked for ${formatRect(unwatched)}, a region that was not watched, and got null.`;
      throw new InputError(error.where, error.problem, `${error.cure} ${hint}`);
    }
    throw sameState && start ? blameStoredState(recording, error) : error;
  }
}

/** The footage runs on, whatever the bot does. */
async function runAsRecorded(
  recording: Recording,
  bot: Bot,
  observers: Observer[],
  options: ReplayOptions,
): Promise<Outcome> {
  const sameState = hasSameState(recording, options);
  const world = new RecordedWorld(recording, bot);
  const verifier = options.verify ? new Verifier(world, recording, sameState) : null;
  const unanswered = bot.script && new Unanswered(world, recording, bot.script);
  const all = [world, verifier ?? [], unanswered ?? [], observers].flat();
  const resuming = verifier && sameState ? resumingAtReloads(bot) : startingOn(recording, bot);
  const { state, ...ran } = await run(recording, resuming, world, all, options).finally(() => world.close());
  const endMs = ran.failedStop?.ms ?? recording.durationMs;
  return {
    ...ran,
    script:
      bot.script && unanswered ? unanswered.corrected(verdictWithoutSteps(bot.script.progress(state), endMs)) : null,
    departure: world.departure,
    verification: verifier?.result ?? null,
  };
}

/** Where no bot ran, the journal has no clock, so a script goes by the footage's own. */
function startingOn({ manifest }: Recording, bot: Bot, firstTask?: string): Bot {
  const { script } = bot;
  if (!script || (manifest.bot && firstTask === undefined)) return bot;
  return { ...bot, init: () => script.initAt(manifest.clockStartEpochMs ?? 0, firstTask) };
}

/** The footage waits for a script, and goes on only when it does what was done there. */
async function runBySteps(
  recording: Recording,
  bot: Bot,
  labels: Label[],
  observers: Observer[],
  options: ReplayOptions,
): Promise<Outcome> {
  const { verification = null } = options.verify ? await runAsRecorded(recording, bot, [], options) : {};
  const footage = new Footage(recording, bot.size);
  const play = await readPlay(footage, labels);
  const script = bot.script as NonNullable<Bot['script']>;
  const follow = async (watchers: Observer[], firstTask?: string): Promise<Outcome & { script: ScriptVerdict }> => {
    const follower = new Follower(footage, bot, play);
    const world = new PlayWorld(footage, follower, script, play.by === 'run');
    const clock = watchers.length > 0 ? new OnRecordingClock(recording, world, watchers) : null;
    try {
      const all = clock ? [world, clock] : [world];
      const { latencyMs } = await run(recording, startingOn(recording, bot, firstTask), world, all, options);
      await clock?.finish();
      const verdict = await verdictOn(play, footage, follower, world);
      const failure = verdict.failure ?? (play.by === 'run' ? unapprovedIn(play, labels, bot.size) : null);
      return { script: { ...verdict, failure }, verification, departure: null, failedStop: null, latencyMs };
    } finally {
      world.close();
      clock?.close();
    }
  };
  if (play.by === 'run' || script.tasks.length === 0) return follow(observers);
  const { first, tasks } = await tasksOfPlay(script.tasks, async (task) => (await follow([], task)).script);
  const outcome = await follow(observers, first);
  return { ...outcome, script: { ...outcome.script, tasks } };
}

/** The labels that hold a script to steps, or null where the footage just runs on. */
function stepsOf(recording: Recording, bot: Bot, { labels, stepLabels }: ReplayOptions): Label[] | null {
  if (!bot.script || stepLabels === null) return null;
  const chosen = stepLabels ?? labels ?? withLabels(recording).labels;
  return hasSteps(recording, bot, chosen) ? chosen : null;
}

/** Runs a bot over a recording, and gives what it read and did. `scoreReplay` holds that against labels. */
export async function replay(recording: Recording, bot: Bot, options: ReplayOptions): Promise<Replayed> {
  const startedMs = performance.now();
  keepFreedMemory();
  const steps = stepsOf(recording, bot, options);
  const transcriber = new Transcriber(bot, options.labels ?? [], recording.originMs, options.onFrame);
  const observers = [transcriber, ...(options.observers ?? [])];
  const outcome = await (steps
    ? runBySteps(recording, bot, steps, observers, options)
    : runAsRecorded(recording, bot, observers, options));
  const speed = recording.durationMs / (performance.now() - startedMs);
  return { transcript: transcriber.transcript, ...outcome, speed };
}

export async function replayAndScore(
  recording: Recording,
  bot: Bot,
  options: ReplayOptions & { labels: Label[]; listing?: Listing },
): Promise<ReplayResult> {
  checkLabels(bot, timedLabels(options.labels, stepsOf(recording, bot, options) !== null));
  const { transcript, ...result } = await replay(recording, bot, options);
  return { score: scoreReplay(bot, { transcript, ...result }, options.labels, options.listing), ...result };
}
