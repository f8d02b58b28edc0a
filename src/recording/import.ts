import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { PatchFrame } from '../core/frame.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { readText } from '../files/text.ts';
import { pathInside } from '../profile/profile.ts';
import { readImage } from '../vision/image-file.ts';
import { draftRecording } from './draft.ts';
import { markOf } from './frame-marks.ts';
import { BudgetedStorage } from './frame-storage.ts';
import { parseLabels } from './labels.ts';
import { LABELS_FILE } from './manifest.ts';
import { Recorder } from './recorder.ts';
import { RecordingFiles } from './recording-files.ts';
import { type TimedImage, videoFrames } from './video-frames.ts';
import { VideoSound } from './video-sound.ts';

const IMAGE_FILE = /^[^.].*\.(png|jpe?g|jfif|webp|gif|tiff?|avif)$/i;
const OTHER_IMAGE_FILE = /^[^.].*\.(bmp|heic|jxl|jxr|tga)$/i;
const DEFAULT_IMAGE_FPS = 10;

export interface ImportOptions {
  out: string;
  labels?: string;
  /** The rate of an image folder, or the most frames a second to keep of a video. */
  fps?: number;
  force?: boolean;
  /** The profile to name in the manifest. */
  profile?: string;
  /** Regions to keep exact if the rest has to be stored as JPEG. */
  watched?: (size: Size) => Rect[];
  onProgress?(frameCount: number, progress: number | undefined): void;
  onWarning?(message: string): void;
}

export interface RecordingSummary {
  frameCount: number;
  lossyFrames: number;
  durationMs: number;
  bytes: number;
}

function listImages(folder: string): string[] {
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
  // Passing over a frame would shift every later one's time.
  const stray = files.find(({ name }) => OTHER_IMAGE_FILE.test(name));
  if (stray) throw new InputError(join(folder, stray.name), 'this kind of image cannot be read', 'Save it as PNG.');
  const names = files.map(({ name }) => name).filter((name) => IMAGE_FILE.test(name));
  if (names.length === 0)
    throw new InputError(folder, 'it holds no PNG, JPEG or WebP image', 'Name the folder of frames.');
  return names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(folder, name));
}

async function* folderFrames(files: string[], fps: number): AsyncGenerator<TimedImage> {
  for (const [index, file] of files.entries()) {
    yield { ms: Math.round((index * 1000) / fps), image: await readImage(file), progress: index / files.length };
  }
}

/** Keeps the first frame of each 1/fps of a second, with its true time. */
async function* thinned(frames: AsyncIterable<TimedImage>, fps: number): AsyncGenerator<TimedImage> {
  let lastSlot = -1;
  for await (const frame of frames) {
    // The half millisecond undoes the rounding of times such as 33.3.
    const slot = Math.floor(((frame.ms + 0.5) * fps) / 1000);
    if (slot > lastSlot) yield frame;
    lastSlot = slot;
  }
}

async function hashFiles(files: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of files) for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex').slice(0, 32);
}

/** The id that importing this folder of images would give. */
export function imageFolderId(folder: string): Promise<string> {
  return hashFiles(listImages(folder));
}

function framesOf(source: string, options: ImportOptions): { files: string[]; frames: AsyncIterable<TimedImage> } {
  if (!existsSync(source)) throw new InputError(source, 'there is no such video or folder', 'Check the path.');
  if (statSync(source).isDirectory()) {
    const files = listImages(source);
    return { files, frames: folderFrames(files, options.fps ?? DEFAULT_IMAGE_FPS) };
  }
  const frames = videoFrames(source, (message) => options.onWarning?.(message));
  return { files: [source], frames: options.fps ? thinned(frames, options.fps) : frames };
}

/** Makes a recording of a video or a folder of images. It appears at `out` only once it is whole. */
export async function importFootage(source: string, options: ImportOptions): Promise<RecordingSummary> {
  const { out, labels, force = false, profile, watched = () => [] } = options;
  const labelsText = labels && readText(labels);
  if (labels) parseLabels(labels, labelsText as string);
  const { files, frames } = framesOf(source, options);
  if (pathInside(out, source) !== null)
    throw new InputError(out, `it holds ${source}, which would be lost`, 'Choose another folder.');
  const id = await hashFiles(files);

  return draftRecording(out, force, async (draft) => {
    const sink = new RecordingFiles(draft, { id, source: 'import', profile });
    const storage = new BudgetedStorage(watched);
    const recorder = new Recorder(storage, [sink]);
    const sound = statSync(source).isDirectory() ? null : new VideoSound(source);
    try {
      for await (const { ms, image, progress, startMs = 0 } of frames) {
        for await (const input of sound?.until(ms, startMs) ?? []) await recorder.onInput(input);
        await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame: PatchFrame.of(image), mark: markOf(image) });
        options.onProgress?.(recorder.frameCount, progress);
      }
    } finally {
      sound?.close();
      sink.close();
    }
    if (labelsText) writeFileSync(join(draft, LABELS_FILE), labelsText);
    const { frameCount, durationMs } = recorder;
    return { frameCount, lossyFrames: storage.lossyFrames, durationMs, bytes: sink.bytesWritten };
  });
}
