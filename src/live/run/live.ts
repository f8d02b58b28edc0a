import { type Command, TASK_EVENTS } from '../../core/bot.ts';
import { describeError, RefusedError } from '../../core/errors.ts';
import { type Observer, runLoop } from '../../core/loop.ts';
import { checkWritable } from '../../files/outputs.ts';
import { whyNotActing } from '../../gate/pass-rules.ts';
import { approveAndGate, howToEarnPass } from '../../gate/pass-steps.ts';
import { checkCommand, parseCommand } from '../../host/commands.ts';
import { requireLicence } from '../../host/licence/index.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { checkDestination } from '../../recording/destination.ts';
import { ExactStorage } from '../../recording/frame-storage.ts';
import { ActionCount, type ActionTotals, describeTotals } from '../action-count.ts';
import { LiveWorld } from '../live-world.ts';
import { Notifier } from '../notifier.ts';
import { type Resources, watchResources } from '../resources.ts';
import type { KitWithHistory } from '../session/history.ts';
import { MemoryFile } from '../session/memory-file.ts';
import { SessionFiles, type SessionFlags } from '../session/session-files.ts';
import type { Preview, Stage } from '../stage.ts';
import { troublesIn } from '../troubles.ts';
import { type CleanUp, runAll } from './clean-ups.ts';
import { keepPreviews, type Operator, openStage, type StageFlags } from './open-stage.ts';
import { captureMismatch, knownFromPass } from './passed-capture.ts';
import { Reloader } from './reloader.ts';
import { scriptsEnd } from './scripts-end.ts';

export interface LiveOptions extends StageFlags, SessionFlags {
  profile: string;
  /** A webhook for alerts and the run's end. */
  notify?: string;
}

/** A run in progress, as its operator can see and steer it. */
export interface LiveRun {
  loaded: LoadedBot;
  acting: boolean;
  sessionDir: string;
  preview(): Promise<Preview>;
  isPaused(): boolean;
  /** Whether the session's history tells of this event, so that a log need not. */
  isReported(event: string): boolean;
  /** Takes a command, or a line as it was typed. Returns why it was refused, if it was. */
  command(command: Command | string): string | undefined;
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
  /** After an unverified run, the commands that make a pass of it. */
  nextSteps: string[];
  /** True if the run ended because something broke. */
  failed: boolean;
  actions: ActionTotals;
}

const NO_LIMIT = 'it has no limit, so it would never stop';

const lacksLimit = ({ definition, settings }: LoadedBot, duration: number | undefined): boolean =>
  !duration && (definition.limitKeys?.every((key) => settings[key] === undefined) ?? false);

function allowActing(loaded: LoadedBot, { unverified, duration }: LiveOptions, operator: Operator): void {
  requireLicence(loaded);
  const problem = whyNotActing(loaded);
  const { dir } = loaded.file;
  if (problem !== null && !unverified) {
    throw new RefusedError(`${dir} may not act: ${problem}.`, howToEarnPass(loaded));
  }
  if (lacksLimit(loaded, duration))
    throw new RefusedError(`${dir} may not act: ${NO_LIMIT}.`, {
      kind: 'setLimit',
      keys: loaded.definition.limitKeys ?? [],
    });
  if (problem === null) return;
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
  { notifier, memory }: { notifier?: Notifier; memory?: MemoryFile } = {},
): Promise<LiveOutcome> {
  const { act = false, duration } = options;
  const { windsDown, commands } = loaded.definition;
  const kit: KitWithHistory | undefined = loaded.kit;
  const openHistory = await kit?.history?.();
  const storage = new ExactStorage();
  let isResting = (): boolean => false;
  const cleanUps: CleanUp[] = [await keepPreviews(stage, storage, () => !isResting())];
  try {
    const world = new LiveWorld(stage, {
      size: loaded.bot.size,
      act,
      windsDown,
      pausesItself: windsDown && commands?.pause !== undefined,
      durationMs: duration && duration * 1000,
      memory: memory?.atStart,
    });
    isResting = () => world.isResting;
    cleanUps.push(() => world.close());
    const mismatch = captureMismatch(loaded, stage.capturing);
    if (mismatch) world.signal({ kind: 'alert', text: mismatch });
    const count = new ActionCount((text) => world.signal({ kind: 'alert', text }));
    const files = new SessionFiles(options, {
      actions: count.totals,
      profile: loaded,
      storage,
      stage,
      clockStartEpochMs: world.clockStartEpochMs,
      openHistory,
      memory,
      note: (message) => operator.note(message),
      fail: (reason) => world.fail(reason),
    });
    const report = (now: Resources): void => {
      if (!world.isResting) world.signal({ kind: 'cpu', hostPercent: now.hostPercent });
      operator.resources(now);
    };
    cleanUps.push(watchResources(() => stage.processIds(), report, isResting));
    const view = operator.started({
      loaded,
      acting: act,
      sessionDir: files.dir,
      preview: () => stage.preview(),
      isPaused: () => world.paused,
      isReported: (event) => files.reports(event),
      command(given) {
        const { definition } = loaded;
        const { command, note } =
          typeof given === 'string' ? parseCommand(definition, given) : checkCommand(definition, given);
        if (note) operator.note(note);
        if (command) world.command(command);
        return command ? undefined : note;
      },
      stop: (reason) => world.stop(reason),
    });
    const whyRefused = (fresh: LoadedBot): string | null => {
      if (act && lacksLimit(fresh, duration)) return NO_LIMIT;
      return act && !options.unverified ? whyNotActing(fresh) : null;
    };
    const reloader = new Reloader(loaded, whyRefused, (message) => operator.note(message));
    cleanUps.push(() => reloader.close());
    const notices: Observer = {
      onStep(step) {
        for (const trouble of troublesIn(step)) notifier?.alert(trouble);
        for (const warning of reloader.loaded.warnings.splice(0)) world.signal({ kind: 'alert', text: warning });
        const reloads = step.effects.some((effect) => effect.kind === 'event' && effect.name === TASK_EVENTS.reload);
        if (reloads && act && loaded.bot.script) stage.reload?.();
      },
    };
    try {
      const state = await runLoop(loaded.bot, world, {
        observers: [count, ...files.observers, view, notices],
        reload: (carried) => reloader.reload(carried),
      });
      const progress = loaded.bot.script?.progress(state);
      const { notes = [], failure = null } = progress ? scriptsEnd(progress) : {};
      for (const note of notes) operator.note(note);
      world.failure ??= failure && `${world.stopReason}, and ${failure}`;
    } catch (error) {
      await world.close();
      files.noteError(error);
      await files.close(`an error: ${describeError(error)}`);
      throw error;
    } finally {
      operator.note(`${describeTotals(count.totals)}.`);
    }
    await files.close(world.failure ?? String(world.stopReason));
    const isTrial = act && options.unverified && world.failure === null;
    return {
      sessionDir: files.dir,
      nextSteps: isTrial && files.recording ? approveAndGate(files.recording, loaded.file.dir) : [],
      stopReason: world.failure ?? String(world.stopReason),
      failed: world.failure !== null,
      actions: count.totals,
    };
  } finally {
    await runAll(cleanUps);
  }
}

/** Everything that could refuse the run is checked before the browser opens. */
async function openAndRun(
  loaded: LoadedBot,
  options: LiveOptions,
  operator: LiveOperator,
  notifier?: Notifier,
): Promise<LiveOutcome> {
  if (options.act) allowActing(loaded, options, operator);
  checkWritable(options.data);
  if (options.record) {
    checkDestination(options.record, options.force ?? false);
    checkWritable(options.record);
  }
  const memory = loaded.bot.script && new MemoryFile(options.data, loaded.file.dir, loaded.bot.script, options.act);
  const opening = openStage(options, loaded, operator, knownFromPass(loaded));
  const [opened, warmed] = await Promise.allSettled([opening, loaded.warmUp()]);
  try {
    if (opened.status === 'rejected') throw opened.reason;
    if (warmed.status === 'rejected') throw warmed.reason;
    return await runOnStage(loaded, opened.value, options, operator, { notifier, memory });
  } finally {
    memory?.close();
    if (opened.status === 'fulfilled') await opened.value.close();
  }
}

export async function runLive(options: LiveOptions, operator: LiveOperator): Promise<LiveOutcome> {
  const loaded = await loadBot(options.profile);
  let notifier: Notifier | undefined;
  try {
    if (options.notify) notifier = new Notifier(options.notify, loaded.definition.name, (note) => operator.note(note));
    const outcome = await openAndRun(loaded, options, operator, notifier);
    await notifier?.end(`${outcome.stopReason}. ${describeTotals(outcome.actions)}.`, outcome.failed);
    return outcome;
  } catch (error) {
    await notifier?.end(describeError(error), true);
    throw error;
  } finally {
    await loaded.close();
  }
}
