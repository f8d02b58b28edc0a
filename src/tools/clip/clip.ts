import { join } from 'node:path';
import type { Json } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import { intersect } from '../../core/geometry.ts';
import { sourceRegion } from '../../core/resample.ts';
import { pathInside } from '../../files/paths.ts';
import { type LabelledRecording, profileNamedBy, withLabels } from '../../gate/find.ts';
import { hasSteps } from '../../gate/play/read-play.ts';
import { replay } from '../../gate/replay.ts';
import { regionsToKeep } from '../../host/kept-regions.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { copySpan, type SpanToCopy } from '../../recording/copy-span.ts';
import { draftRecording } from '../../recording/draft.ts';
import { type LabelRow, writeLabelRows } from '../../recording/label-rows.ts';
import { isActionField } from '../../recording/labels.ts';
import { footageId, LABELS_FILE, recordingBytes } from '../../recording/manifest.ts';
import type { RecordingSummary } from '../../recording/recorder.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { RecordingFiles } from '../../recording/recording-files.ts';
import { cutVideo } from '../../recording/video/cut.ts';
import { actsAlikeInClip } from './approvals.ts';
import { cutLabels } from './labels.ts';

export interface ClipOptions {
  from: number;
  to: number;
  out: string;
  profile?: string;
  regionsOnly?: boolean;
  force?: boolean;
}

export interface Clip extends RecordingSummary {
  /** Where it begins in the source. */
  startMs: number;
  droppedActions: boolean;
  scriptFailure?: string;
}

/** A clip can be cut with no bot, so a named profile that cannot be loaded is done without. */
async function botFor(recording: Recording, given: string | undefined): Promise<LoadedBot | null> {
  if (given !== undefined) return loadBot(given);
  try {
    return await loadBot(profileNamedBy(recording));
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** The live run's state just before `fromMs`, if this bot still repeats the run that far. */
async function startOf(recording: Recording, loaded: LoadedBot | null, fromMs: number): Promise<SpanToCopy['start']> {
  if (!recording.manifest.bot) return 'fresh';
  if (!loaded || fromMs === 0) return 'checkpoint';
  let state: unknown;
  const { verification } = await replay(recording, loaded.bot, {
    identity: loaded.definition,
    stepLabels: null,
    verify: true,
    observers: [
      {
        onStep(step) {
          state = step.state;
        },
      },
    ],
    through: (world) => ({
      perform() {},
      async next(request) {
        const input = await world.next(request);
        return input?.kind === 'frame' && input.ms - input.ageMs - recording.originMs >= fromMs ? null : input;
      },
    }),
  });
  return verification?.statesCompared && !verification.difference ? { state: state as Json } : 'checkpoint';
}

function keepingRegions(loaded: LoadedBot | null): SpanToCopy['keeps'] {
  const [regions, { settings }] = [regionsToKeep(loaded), loaded as LoadedBot];
  return ({ kind, rect }, size) =>
    kind !== 'exact' || regions.some((region) => intersect(sourceRegion(region, size, settings.size), rect));
}

/** A script starts a clip of a play from its first line, and must make every step in it. */
async function scriptsFailure(clip: string, { bot, definition }: LoadedBot): Promise<string | undefined> {
  return (await replay(openRecording(clip), bot, { identity: definition })).script?.failure?.message;
}

async function cutWith(
  loaded: LoadedBot | null,
  { recording, labels }: LabelledRecording,
  options: ClipOptions,
): Promise<Clip> {
  const { from, to, out, force = false } = options;
  const { dir } = recording;
  const noFrames = new InputError(
    dir,
    `it has no frame from ${from} to ${to} ms`,
    `Give a span within 0 to ${recording.durationMs} ms.`,
  );
  if (to <= from || from > recording.durationMs) throw noFrames;
  if (pathInside(dir, out) !== null)
    throw new InputError(out, 'a clip cannot go in its own source', 'Choose another folder.');

  if (options.regionsOnly && recording.video)
    throw new InputError('--regions-only', `${dir} is compact, and a video is kept whole`, 'Leave the flag out.');
  const keeps = options.regionsOnly ? keepingRegions(loaded) : undefined;
  const start = await startOf(recording, loaded, from);
  const { version: _, ...source } = recording.manifest;
  const profile = (options.profile && pathInside('.', options.profile)) ?? source.profile;
  const manifest = { ...source, id: `${source.id}-${from}-${to}`, origin: footageId(recording.manifest), profile };

  return draftRecording(out, force, async (draft) => {
    const files = new RecordingFiles(draft, manifest);
    const { frameCount, firstMs, lastMs } = copySpan(recording, files, { fromMs: from, toMs: to, start, keeps });
    try {
      if (manifest.video && frameCount > 0) manifest.video = await cutVideo(recording, draft, firstMs, lastMs);
    } finally {
      files.close();
    }
    if (frameCount === 0) throw noFrames;
    const isPlay = start === 'fresh' && loaded !== null && hasSteps(recording, loaded.bot, labels);
    const fresh = start === 'fresh' && firstMs > 0 && !isPlay;
    const hasActions = labels.some(({ field }) => isActionField(field));
    const droppedActions =
      fresh && hasActions && !(loaded && (await actsAlikeInClip(loaded, recording, openRecording(draft), firstMs)));
    const kept = labels.filter(({ field }) => !(droppedActions && isActionField(field)));
    const cut = cutLabels(kept, { fromMs: firstMs, toMs: lastMs + 1, fresh }, loaded?.bot.fields);
    const rows = cut.map(
      ({ field, fromMs, toMs, value, source }): LabelRow => ({
        field,
        fromMs,
        toMs,
        value,
        others: source ? { source } : {},
      }),
    );
    writeLabelRows(join(draft, LABELS_FILE), rows);
    return {
      frameCount,
      lossyFrames: 0,
      durationMs: lastMs - firstMs,
      bytes: recordingBytes(draft),
      startMs: firstMs,
      droppedActions,
      ...(isPlay && { scriptFailure: await scriptsFailure(draft, loaded) }),
    };
  });
}

/** Cuts a span into a recording of its own. */
export async function cutClip(dir: string, options: ClipOptions): Promise<Clip> {
  const source = withLabels(openRecording(dir));
  const loaded = await botFor(source.recording, options.profile);
  return cutWith(loaded, source, options).finally(() => loaded?.close());
}
