import { randomUUID } from 'node:crypto';
import type { Bot } from '../../core/bot.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { type Observer, runLoop } from '../../core/loop.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import { checkWritable } from '../../files/outputs.ts';
import { pathInside } from '../../files/paths.ts';
import { regionsToKeep } from '../../host/kept-regions.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { regionsAt } from '../../host/profile.ts';
import { checkDestination } from '../../recording/destination.ts';
import { BudgetedStorage, ExactStorage } from '../../recording/frame-storage.ts';
import type { RecordingSummary } from '../../recording/recorder.ts';
import { Recorder } from '../../recording/recorder.ts';
import { RecordingFiles } from '../../recording/recording-files.ts';
import { EncodingStorage } from '../../recording/video/storage.ts';
import { NOT_EXACT } from '../../recording/video/track.ts';
import { LiveWorld } from '../live-world.ts';
import type { Preview } from '../stage.ts';
import { troublesIn } from '../troubles.ts';
import { prepareTruth, type TruthOptions } from '../truth/truth.ts';
import { type CleanUp, runAll } from './clean-ups.ts';
import { keepPreviews, type Operator, openStage, type StageFlags } from './open-stage.ts';

export interface RecordOptions extends StageFlags, Omit<TruthOptions, 'screen'> {
  out: string;
  profile?: string;
  fps: number;
  regionsOnly?: boolean;
  /** Keeps lossy video in place of pixels. */
  compact?: boolean;
  force?: boolean;
}

export interface RecordOperator extends Operator {
  /** Called once capture begins, with the ways to end it and to see it. */
  started(stop: (reason: string) => void, preview: () => Promise<Preview>): void;
  progress(summary: RecordingSummary): void;
}

/** A bot that only looks, so that recording goes through the same loop as a live run. */
function onlooker(size: Size, regions: Rect[], fps: number): Bot<null> {
  const intervalMs = Math.round(1000 / fps);
  return {
    size,
    fields: {},
    init: () => null,
    watch: () => regions,
    pace: () => ({ intervalMs, slowestMs: intervalMs }),
    see: () => ({}),
    step: (state, input) => ({
      state,
      effects: input.kind === 'command' ? [{ kind: 'stop', reason: String(input.command.reason) }] : [],
    }),
  };
}

export async function record(
  options: RecordOptions,
  operator: RecordOperator,
): Promise<RecordingSummary & { failure: string | null; unlabelled?: string | null }> {
  const { out, force = false, regionsOnly = false, duration } = options;
  const profile = options.profile === undefined ? null : await loadProfile(options.profile);
  const regions = regionsOnly ? regionsToKeep(profile) : (profile?.definition.regions(profile.settings) ?? []);
  checkDestination(out, force);
  checkWritable(out);
  const encoding = options.compact ? new EncodingStorage(out, options.fps) : null;
  if (encoding) operator.note(`${out} ${NOT_EXACT}`);
  const truth = await prepareTruth(options);

  const stage = await openStage(options, profile, operator, { isPlayed: true });
  const cleanUps: CleanUp[] = [() => stage.close()];
  try {
    const storage =
      encoding ??
      (regionsOnly ? new ExactStorage() : new BudgetedStorage((size) => (profile ? regionsAt(profile, size) : [])));
    if (storage instanceof ExactStorage) cleanUps.push(await keepPreviews(stage, storage));
    truth?.follow(stage);
    const takenAt: number[] = [];
    const size = profile?.settings.size ?? { width: 1, height: 1 };
    const world = new LiveWorld(stage, {
      size,
      act: false,
      wholeCanvas: !regionsOnly,
      durationMs: duration && duration * 1000,
    });
    const manifest = {
      id: randomUUID(),
      source: 'record' as const,
      clockStartEpochMs: world.clockStartEpochMs,
      profile: (profile && pathInside('.', profile.file.dir)) ?? undefined,
      url: urlWithoutSecrets(stage.url),
      canvas: options.canvas,
      desktop: stage.desktop,
      video: encoding?.video,
      get capture() {
        return stage.capturing;
      },
    };
    const files = new RecordingFiles(out, manifest, force);
    const recorder = new Recorder(storage, [files]);
    cleanUps.push(() => files.close());
    const summary = (): RecordingSummary => ({
      frameCount: recorder.frameCount,
      lossyFrames: storage instanceof BudgetedStorage ? storage.lossyFrames : 0,
      durationMs: recorder.durationMs,
      bytes: files.bytesWritten + (encoding?.bytes ?? 0),
    });
    operator.started(
      (reason) => world.stop(reason),
      () => stage.preview(),
    );
    const observer: Observer = {
      onInput: (input) => recorder.onInput(input),
      onStep(step) {
        const { input } = step;
        if (truth && input.kind === 'frame') takenAt.push(world.clockStart + input.ms - input.ageMs);
        for (const trouble of troublesIn(step)) operator.note(`Alert: ${trouble}`);
        operator.progress(summary());
      },
    };
    let unlabelled: string | null | undefined;
    try {
      await runLoop(onlooker(size, regions, options.fps), world, { observers: [observer] });
    } finally {
      await encoding?.close();
      unlabelled = await truth?.writeLabels(out, takenAt, (message) => operator.note(message));
    }
    return { ...summary(), failure: world.failure, unlabelled };
  } finally {
    await runAll(cleanUps);
  }
}
