import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { Rect, Size } from '../../core/geometry.ts';
import { resizeImage } from '../../core/resample.ts';
import { writeJsonDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { profileNamedBy } from '../../gate/find.ts';
import { searchProject } from '../../gate/project.ts';
import { KITS } from '../../kits/registry.ts';
import { readJournal } from '../../recording/journal.ts';
import {
  FRAMES_FILE,
  JOURNAL_FILE,
  LABELS_FILE,
  MANIFEST_FILE,
  readManifest,
  recordingFile,
} from '../../recording/manifest.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { encodeJpeg } from '../../vision/image-file.ts';
import { asHttpError } from '../http.ts';

const THUMBNAIL_WIDTH = 256;

export interface RecordingInfo {
  path: string;
  source: 'record' | 'import' | 'live';
  durationMs: number;
  frameCount: number;
  bytes: number;
  size: Size;
  madeEpochMs: number;
  /** The one that it names, if that may be used. */
  profile: string | null;
  labelled: boolean;
  /** A person clicks or types in it. */
  played: boolean;
  loss: string | null;
}

export interface FrameLayout {
  size: Size;
  /** Lowest first. */
  layers: { rect: Rect; isJpeg: boolean; bytes: number }[];
}

export interface Workspace {
  name: string;
  recordings: (RecordingInfo | { path: string; problem: string })[];
  profiles: string[];
  /** The bundled ones by name, and the user's by their modules' paths. */
  bots: string[];
}

const opened = new Map<string, { stamp: string; recording: Recording }>();

/** Opening reads the whole journal, so it is done again only when the files have changed. */
export function recordingAt(dir: string): Recording {
  const stamp = [JOURNAL_FILE, MANIFEST_FILE]
    .map((name) => statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs)
    .join();
  const known = opened.get(dir);
  const recording = known?.stamp === stamp ? known.recording : openRecording(dir);
  opened.set(dir, { stamp, recording });
  return recording;
}

function usableProfile(recording: Recording): string | null {
  try {
    const dir = profileNamedBy(recording);
    return existsSync(dir) ? dir : null;
  } catch {
    return null;
  }
}

function infoOf(path: string): RecordingInfo {
  const recording = recordingAt(path);
  const [journal, frames] = [JOURNAL_FILE, FRAMES_FILE].map((name) => statSync(join(path, name)));
  return {
    path,
    source: recording.manifest.source,
    durationMs: recording.durationMs,
    frameCount: recording.frameCount,
    bytes: journal.size + frames.size,
    size: recording.frameAt(0).stored.size,
    madeEpochMs: recording.startedAtEpochMs ?? journal.mtimeMs,
    profile: usableProfile(recording),
    labelled: existsSync(join(path, LABELS_FILE)),
    played: recording.isPlayed,
    loss: recording.loss,
  };
}

export function workspace(_: object): Workspace {
  const found = searchProject();
  const recordings = found.recordings.map((path) => {
    try {
      return infoOf(path);
    } catch (error) {
      return { path, problem: asHttpError(error).message };
    }
  });
  return {
    name: basename(resolve('.')),
    recordings,
    profiles: found.profiles,
    bots: [...Object.keys(KITS), ...found.modules],
  };
}

/** With the time at which each frame was taken. */
export function recording({ recording: dir }: { recording: string }): RecordingInfo & { times: number[] } {
  const { originMs, frameCount } = recordingAt(dir);
  const times: number[] = [];
  for (const { line } of readJournal(recordingFile(dir, JOURNAL_FILE))) {
    if ('input' in line && line.input.kind === 'frame') times.push(line.input.ms - line.input.ageMs - originMs);
    if (times.length === frameCount) break;
  }
  return { ...infoOf(dir), times };
}

/**
 * The length of a `FrameLayout` as a 32-bit number, the layout as JSON, and then each layer's bytes. A preview stays a
 * JPEG, since a browser scales it several times faster. All that a bot can see goes as RGBA, decoded as for the bot.
 */
export async function frame({ recording: dir, ms }: { recording: string; ms: number }): Promise<Uint8Array> {
  const { size, parts } = recordingAt(dir).frameAt(ms).stored;
  const contents = await Promise.all(
    parts.map(async (part) => {
      if (part.kind === 'preview') return part.payload;
      return (await part.decode()).pixels().data;
    }),
  );
  const layers = parts.map(({ kind, rect }, at) => ({ rect, isJpeg: kind === 'preview', bytes: contents[at].length }));
  const layout = Buffer.from(JSON.stringify({ size, layers } satisfies FrameLayout));
  return Buffer.concat([new Uint8Array(Uint32Array.of(layout.length).buffer), layout, ...contents]);
}

export async function thumbnail({ recording: dir }: { recording: string }): Promise<string> {
  const recording = recordingAt(dir);
  const picture = await recording.frameAt(recording.durationMs / 2).stored.picture();
  const height = Math.max(1, Math.round((picture.height * THUMBNAIL_WIDTH) / picture.width));
  const jpeg = await encodeJpeg(resizeImage(picture, { width: THUMBNAIL_WIDTH, height }), 85);
  return `data:image/jpeg;base64,${jpeg.toString('base64')}`;
}

/** Lets a plain `bot replay` find the profile. */
export function nameProfile({ recording: dir, profile }: { recording: string; profile: string }): void {
  readManifest(dir);
  const path = recordingFile(dir, MANIFEST_FILE);
  writeJsonDurably(path, { ...(readJson(path) as object), profile });
}
