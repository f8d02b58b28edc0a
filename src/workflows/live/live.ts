import type { Command } from '../../core/bot.ts';
import { describeError, RefusedError } from '../../core/errors.ts';
import { type Observer, runLoop } from '../../core/loop.ts';
import { LiveWorld } from '../../live/live-world.ts';
import { type Resources, watchResources } from '../../live/resources.ts';
import type { Preview, Stage } from '../../live/stage.ts';
import { checkDestination } from '../../recording/destination.ts';
import { ExactStorage } from '../../recording/frame-storage.ts';
import { whyNotActing } from '../gate/settle-pass.ts';
import { requireLicence } from '../licence/index.ts';
import { type LoadedBot, loadBot } from '../load-bot.ts';
import { type CleanUp, runAll } from './clean-ups.ts';
import { keepPreviews, type Operator, openStage, type StageFlags } from './open-stage.ts';
import { Reloader } from './reloader.ts';
import { SessionFiles, type SessionFlags } from './session-files.ts';

export interface LiveOptions extends StageFlags, SessionFlags {
  profile: string;
}

/** A run in progress, as its operator can see and steer it. */
export interface LiveRun {
  loaded: LoadedBot;
  acting: boolean;
  sessionDir: string;
  preview(): Promise<Preview>;
  command(command: Command): void;
  stop(reason: string): void;
}

export interface LiveOperator extends Operator {
  /** Returns an observer that is shown every step. */
  started(run: LiveRun): Observer;
  resources(now: Resources): void;
}

export interface LiveOutcome {
  sessionDir: string;
  stopReason: string;
  /** True if the run ended because something broke. */
  failed: boolean;
}

function allowActing(loaded: LoadedBot, { unverified }: LiveOptions, operator: Operator): void {
  requireLicence(loaded);
  const problem = whyNotActing(loaded);
  if (problem === null) return;
  const { dir } = loaded.file;
  if (!unverified) {
    throw new RefusedError(
      `${dir} may not act: ${problem}.`,
      `Pass \`bot replay REC --profile ${dir} --assert-accuracy 0.99\` on labelled recordings that it was not taught from.`,
    );
  }
  operator.note(
    `WARNING: ACTING UNVERIFIED. ${dir} would be refused, as ${problem}. It may click on what it misreads.`,
  );
}

/** Runs a loaded bot on a stage that is already open, until it stops. */
export async function runOnStage(
  loaded: LoadedBot,
  stage: Stage,
  options: SessionFlags & Pick<StageFlags, 'duration'>,
  operator: LiveOperator,
): Promise<LiveOutcome> {
  const { act = false, duration } = options;
  const storage = new ExactStorage();
  const cleanUps: CleanUp[] = [await keepPreviews(stage, storage)];
  try {
    const world = new LiveWorld(stage, { size: loaded.bot.size, act, durationMs: duration && duration * 1000 });
    const files = new SessionFiles(options, {
      profile: loaded,
      storage,
      url: stage.url,
      clockStartEpochMs: world.clockStartEpochMs,
      note: (message) => operator.note(message),
      fail: (reason) => world.fail(reason),
    });
    const report = (now: Resources): void => {
      world.signal({ kind: 'cpu', hostPercent: now.hostPercent });
      operator.resources(now);
    };
    cleanUps.push(watchResources(() => stage.processIds(), report));
    const view = operator.started({
      loaded,
      acting: act,
      sessionDir: files.dir,
      preview: () => stage.preview(),
      command: (command) => world.command(command),
      stop: (reason) => world.stop(reason),
    });
    const reloader = new Reloader(loaded, act && !options.unverified, (message) => operator.note(message));
    cleanUps.push(() => reloader.close());
    try {
      await runLoop(reloader.bot, world, { observers: [...files.observers, reloader, view] });
    } catch (error) {
      files.noteError(error);
      await files.close(`an error: ${describeError(error)}`);
      throw error;
    }
    await files.close(world.failure ?? String(world.stopReason));
    return {
      sessionDir: files.dir,
      stopReason: world.failure ?? String(world.stopReason),
      failed: world.failure !== null,
    };
  } finally {
    await runAll(cleanUps);
  }
}

/** Everything that could refuse the run is checked before the browser opens. */
export async function runLive(options: LiveOptions, operator: LiveOperator): Promise<LiveOutcome> {
  const loaded = await loadBot(options.profile);
  const cleanUps: CleanUp[] = [() => loaded.close()];
  try {
    if (options.act) allowActing(loaded, options, operator);
    if (options.record) checkDestination(options.record, options.force ?? false);
    const [opened, warmed] = await Promise.allSettled([openStage(options, loaded, operator), loaded.warmUp()]);
    if (opened.status === 'rejected') throw opened.reason;
    const stage = opened.value;
    cleanUps.push(() => stage.close());
    if (warmed.status === 'rejected') throw warmed.reason;
    return await runOnStage(loaded, stage, options, operator);
  } finally {
    await runAll(cleanUps);
  }
}
