import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { extname, join } from 'node:path';
import { type Gesture, gestureOf, isAction } from '../core/actions.ts';
import { InputError } from '../core/errors.ts';
import type { Image } from '../core/image.ts';
import { onceFree } from '../files/held.ts';
import { profileFor } from '../gate/find.ts';
import { replay } from '../gate/replay.ts';
import { loadBot } from '../host/load-bot.ts';
import { contentsOf } from '../recording/destination.ts';
import { withDraft } from '../recording/draft.ts';
import { FramePainter } from '../recording/frame-painter.ts';
import { openRecording, type Recording } from '../recording/recording.ts';
import { VIDEO_FORMATS, type VideoFormat, VideoWriter } from '../recording/video/writer.ts';
import { writePng } from '../vision/image-file.ts';

const GESTURE_SHOWN_MS = 500;
/** A video repeats a frame for as long as it was on show, so two frames could otherwise fill a disk. */
const LONGEST_VIDEO_MS = 24 * 3_600_000;
const MOST_FPS = 30;
/** Viewers show a GIF's frame for a tenth of a second if it asks for under a fiftieth. */
const MOST_GIF_FPS = 50;

export interface ExportOptions {
  out: string;
  from?: number;
  to?: number;
  fps?: number;
  overlays?: boolean;
  profile?: string;
  force?: boolean;
  onWarning?(message: string): void;
  onProgress?(share: number): void;
}

/** Takes each frame's time and a way to draw it, in order. */
type Show = (ms: number, draw: () => Promise<Image>) => Promise<void>;

type TimedGesture = Gesture & { ms: number };

/** What the bot and the person of a live run really did, on the journal's clock. */
function liveGestures(recording: Recording): TimedGesture[] {
  const gestures: TimedGesture[] = [];
  let ms = 0;
  for (const entry of recording.entries()) {
    if (entry.kind === 'input') ms = entry.input.ms;
    const byPerson = entry.kind === 'input' && entry.input.kind !== 'frame' && gestureOf(entry.input);
    const byBot = (entry.kind === 'result' && entry.result.effects?.filter(isAction)) || [];
    for (const gesture of [byPerson || [], byBot].flat()) gestures.push({ ...gesture, ms });
  }
  return gestures;
}

async function showWithOverlays(recording: Recording, options: ExportOptions, show: Show): Promise<void> {
  const { annotate } = await import('./inspect/annotate.ts');
  const loaded = await loadBot(profileFor([recording], options.profile));
  const [frames, painter] = [recording.storedFrames(), new FramePainter()];
  const isLiveRun = recording.manifest.bot !== undefined;
  let gestures = isLiveRun ? liveGestures(recording) : [];
  const { verification } = await replay(recording, loaded.bot, {
    identity: loaded.definition,
    ...(isLiveRun && { verify: true, stepLabels: null }),
    observers: [
      {
        async onStep({ input, readings, effects }) {
          const fresh = isLiveRun ? [] : [gestureOf(input) ?? [], effects.filter(isAction)].flat();
          gestures = [
            ...gestures.filter(({ ms }) => input.ms - ms < GESTURE_SHOWN_MS),
            ...fresh.map((gesture) => ({ ...gesture, ms: input.ms })),
          ];
          if (!readings) return;
          const [{ ms, stored }, shown] = [frames.next().value, gestures.filter((one) => one.ms <= input.ms)];
          await show(ms, async () => annotate(await painter.show(stored), readings, loaded.bot.size, shown));
        },
      },
    ],
  }).finally(() => {
    frames.return(undefined);
    return loaded.close();
  });
  if (verification?.difference)
    options.onWarning?.(
      `${loaded.file.dir} no longer repeats this live run. The clicks and keys that are drawn are the live run's, and the readings are those that it makes now.`,
    );
}

function formatOf({ out, force }: ExportOptions): VideoFormat | 'png' {
  const extension = extname(out).slice(1).toLowerCase();
  const format = extension in VIDEO_FORMATS ? (extension as VideoFormat) : 'png';
  if (format === 'png' && /^[a-z]\w{2,3}$/.test(extension)) {
    throw new InputError(out, `.${extension} cannot be written`, 'Name an .mp4 or a .gif, or a folder for PNGs.');
  }
  const taken = existsSync(out) && (format !== 'png' || contentsOf(out).length > 0);
  if (taken && !force) throw new InputError(out, 'it already exists', { kind: 'chooseAnother', what: 'name' });
  return format;
}

/** Writes a recording as a video, in which a frame lasts as long as it did, or as one PNG a frame. Returns the count. */
export async function exportRecording(dir: string, options: ExportOptions): Promise<number> {
  const recording = openRecording(dir);
  const { from = 0, out } = options;
  const to = Math.min(options.to ?? Number.POSITIVE_INFINITY, recording.durationMs + 1);
  if (to <= from)
    throw new InputError(dir, `it has no frame from ${from} ms`, `Give a span within 0 to ${recording.durationMs} ms.`);
  const format = formatOf(options);
  if (format !== 'png' && to - from > LONGEST_VIDEO_MS)
    throw new InputError(dir, 'it lasts over 24 hours, which is too long for one video', 'Give --from and --to.');
  const ownFps = Math.round((1000 * (recording.frameCount - 1)) / recording.durationMs) || 1;
  const wantedFps = options.fps ?? Math.min(MOST_FPS, ownFps);
  const fps = format === 'gif' ? Math.min(MOST_GIF_FPS, wantedFps) : wantedFps;
  if (fps < wantedFps)
    options.onWarning?.(`A GIF cannot play faster than ${fps} frames a second, so ${out} has that rate.`);
  return withDraft(out, async (draft, target) => {
    const count = await writeFrames(recording, { ...options, out: draft, from, to, fps }, format);
    if (format === 'png') {
      mkdirSync(target, { recursive: true });
      for (const name of readdirSync(draft)) onceFree(() => renameSync(join(draft, name), join(target, name)));
    } else onceFree(() => renameSync(draft, target));
    return count;
  });
}

async function writeFrames(
  recording: Recording,
  options: ExportOptions & { from: number; to: number; fps: number },
  format: VideoFormat | 'png',
): Promise<number> {
  const { out, from, to, fps } = options;
  if (format === 'png') mkdirSync(out);
  const size = recording.frameAt(from).stored.size;
  const video = format === 'png' ? null : new VideoWriter(out, VIDEO_FORMATS[format], size, fps);
  let count = 0;
  let current: (() => Promise<Image>) | undefined;

  const fillUntil = async (ms: number): Promise<void> => {
    let image: Image | undefined;
    for (; video && current && from + (count * 1000) / fps < Math.min(ms, to); count++) {
      image ??= await current();
      await video.add(image);
    }
  };
  const show: Show = async (ms, draw) => {
    options.onProgress?.(Math.min(1, Math.max(0, ms / to)));
    await fillUntil(ms);
    current = draw;
    if (video || ms < from || ms >= to) return;
    await writePng(join(out, `${String(++count).padStart(6, '0')}-${ms}ms.png`), await draw());
  };

  try {
    const painter = new FramePainter();
    if (options.overlays) await showWithOverlays(recording, options, show);
    else
      for (const { ms, stored } of recording.storedFrames(recording.positionBefore(recording.frameAt(from).ms))) {
        await show(ms, () => painter.show(stored));
        if (ms >= to) break;
      }
    await fillUntil(to);
  } finally {
    await video?.close();
  }
  return count;
}
