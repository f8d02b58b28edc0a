import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { PatchFrame } from '../core/frame.ts';
import { writeDurably } from '../files/durable.ts';
import { refuseLfsPointer } from '../files/git.ts';
import { hashFiles } from '../files/hash.ts';
import { pathInside } from '../files/paths.ts';
import { readText } from '../files/text.ts';
import { readImage } from '../vision/image-file.ts';
import { draftRecording } from './draft.ts';
import { markOf } from './frame-marks.ts';
import { BudgetedStorage } from './frame-storage.ts';
import type { ImportOptions } from './import-options.ts';
import { checkRoom, sizeOfFolderImport, sizeOfVideoImport } from './import-size.ts';
import { parseLabels } from './labels.ts';
import { LABELS_FILE, readManifest, recordingFile } from './manifest.ts';
import type { RecordingSummary } from './recorder.ts';
import { Recorder } from './recorder.ts';
import { openRecording } from './recording.ts';
import { RecordingFiles } from './recording-files.ts';
import { writeCompact } from './video/compact-import.ts';
import { type TimedImage, videoFrames } from './video/frames.ts';
import type { VideoFacts } from './video/probe.ts';
import { probeVideo } from './video/probe.ts';
import { VideoSound } from './video/sound.ts';

const IMAGE_FILE = /^[^.].*\.(png|jpe?g|jfif|webp|gif|tiff?|avif)$/i;
const OTHER_IMAGE_FILE = /^[^.].*\.(bmp|heic|jxl|jxr|tga)$/i;
const DEFAULT_IMAGE_FPS = 10;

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

/** The id that importing this folder of images would give. */
export function imageFolderId(folder: string): Promise<string> {
  return hashFiles(listImages(folder));
}

async function writeFrames(
  source: string,
  files: string[],
  facts: VideoFacts | null,
  draft: string,
  options: ImportOptions,
): Promise<RecordingSummary> {
  const { profile, watched = () => [], fps, onWarning: warn } = options;
  const sink = new RecordingFiles(draft, { id: await hashFiles(files), source: 'import', profile });
  const storage = new BudgetedStorage(watched);
  const recorder = new Recorder(storage, [sink]);
  const sound = facts && new VideoSound(source, facts);
  const frames = facts ? videoFrames(source, facts, { fps, warn }) : folderFrames(files, fps ?? DEFAULT_IMAGE_FPS);
  try {
    for await (const { ms, image, progress } of frames) {
      for await (const input of sound?.until(ms) ?? []) await recorder.onInput(input);
      await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame: PatchFrame.of(image), mark: markOf(image) });
      options.onProgress?.(recorder.frameCount, progress);
    }
  } finally {
    sound?.close();
    sink.close();
  }
  const { frameCount, durationMs } = recorder;
  return { frameCount, lossyFrames: storage.lossyFrames, durationMs, bytes: sink.bytesWritten };
}

const hdrWarning = (source: string): string =>
  `${source} is HDR. It is brought down to ordinary colours, which may differ a little from what a live run captures. Record with HDR off if you can.`;

/** The labels of the recording at `out`, if it is of the same footage at the same times. A folder's times go by its rate. */
function labelsThatStillHold(out: string, draft: string, isFolder: boolean): Buffer | null {
  if (!existsSync(join(out, LABELS_FILE))) return null;
  try {
    if (readManifest(out).id !== readManifest(draft).id) return null;
    if (isFolder && openRecording(out).durationMs !== openRecording(draft).durationMs) return null;
    return readFileSync(recordingFile(out, LABELS_FILE));
  } catch (error) {
    // A damaged recording may be just why it is imported again. Its labels are then set aside.
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Makes a recording of a video or a folder of images. It appears at `out` only once it is whole. */
export async function importFootage(source: string, options: ImportOptions): Promise<RecordingSummary> {
  const { out, labels, force = false, compact, fps } = options;
  const labelsText = labels && readText(labels);
  if (labels) parseLabels(labels, labelsText as string);
  if (!existsSync(source)) throw new InputError(source, 'there is no such video or folder', 'Check the path.');
  refuseLfsPointer(source);
  const isFolder = statSync(source).isDirectory();
  if (compact && isFolder) throw new InputError(source, 'only a video can be kept compact', { kind: 'importFrames' });
  const files = isFolder ? listImages(source) : [source];
  if (pathInside(out, source) !== null)
    throw new InputError(out, `it holds ${source}, which would be lost`, 'Choose another folder.');
  const facts = isFolder ? null : await probeVideo(source);
  if (facts?.hdr) options.onWarning?.(hdrWarning(source));
  return draftRecording(out, force, async (draft) => {
    const bytes = await (facts
      ? sizeOfVideoImport(source, facts, options)
      : sizeOfFolderImport(files, fps ?? DEFAULT_IMAGE_FPS, options));
    checkRoom(bytes, draft, options);
    const summary = await (facts && compact
      ? writeCompact(source, facts, draft, options)
      : writeFrames(source, files, facts, draft, options));
    const kept = labelsText || labelsThatStillHold(out, draft, isFolder);
    if (kept) writeDurably(join(draft, LABELS_FILE), kept);
    return summary;
  });
}
