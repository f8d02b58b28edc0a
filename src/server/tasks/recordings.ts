import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Size } from '../../core/geometry.ts';
import { writeJsonDurably } from '../../files/durable.ts';
import { sha256 } from '../../files/hash.ts';
import { readJson } from '../../files/json.ts';
import { fileStamp, stampOf } from '../../files/stamps.ts';
import { profileNamedBy } from '../../gate/find.ts';
import { searchProject } from '../../gate/project.ts';
import { kitNames } from '../../host/kits.ts';
import {
  JOURNAL_FILE,
  LABELS_FILE,
  MANIFEST_FILE,
  readManifest,
  recordingBytes,
  recordingFile,
} from '../../recording/manifest.ts';
import { type Recording, reopenRecording } from '../../recording/recording.ts';
import { asHttpError } from '../http.ts';
import { isTestFixture } from '../places.ts';
import { keepChange, snapshotOf } from './file-changes.ts';
import { profileStamp } from './profile-stamp.ts';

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
  /** Its pixels are lossy video, and not what a live run sees. */
  isLossy: boolean;
  /** Changes with its files, and with those of its profile. */
  stamp: string;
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
  const recording = known?.stamp === stamp ? known.recording : reopenRecording(dir);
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

export function infoOf(path: string): RecordingInfo {
  const recording = recordingAt(path);
  const [journal, profile] = [statSync(join(path, JOURNAL_FILE)), usableProfile(recording)];
  return {
    path,
    source: recording.manifest.source,
    durationMs: recording.durationMs,
    frameCount: recording.frameCount,
    bytes: recordingBytes(path),
    size: recording.frameAt(0).stored.size,
    madeEpochMs: recording.startedAtEpochMs ?? journal.mtimeMs,
    profile,
    labelled: existsSync(join(path, LABELS_FILE)),
    played: recording.isPlayed,
    loss: recording.loss,
    isLossy: recording.manifest.video?.lossy ?? false,
    stamp: sha256(stampOf(path) + (profile ? profileStamp(profile) : '')),
  };
}

export function workspace(_: object): Workspace {
  const found = searchProject();
  const usersOwn = (paths: string[]): string[] => paths.filter((path) => !isTestFixture(path));
  const recordings = usersOwn(found.recordings).map((path) => {
    try {
      return infoOf(path);
    } catch (error) {
      return { path, problem: asHttpError(error).message };
    }
  });
  return {
    name: basename(resolve('.')),
    recordings,
    profiles: usersOwn(found.profiles),
    bots: [...kitNames(), ...usersOwn(found.modules)],
  };
}

/** With the time at which each frame was taken. */
export function recording({ recording: dir }: { recording: string }): RecordingInfo & { times: number[] } {
  return { ...infoOf(dir), times: Array.from(recordingAt(dir).times) };
}

/** Changes when a file that the page shows is changed elsewhere. A journal does not count, as a run writes it all the time. */
export function filesStamp({ recordings, profiles }: { recordings: string[]; profiles: string[] }): string {
  const folders = ['.', ...[...recordings, ...profiles].map((path) => dirname(path))];
  const files = [
    ...recordings.flatMap((dir) => [LABELS_FILE, MANIFEST_FILE].map((name) => join(dir, name))),
    ...profiles.map((dir) => join(dir, 'pass.json')),
  ];
  return sha256([...folders, ...files].map(fileStamp).join() + profiles.map(profileStamp).join());
}

/** Lets go of its video, which Windows would not let be moved. */
export function forgetRecording(dir: string): void {
  opened.get(dir)?.recording.video?.close();
  opened.delete(dir);
}

/** Lets a plain `bot replay` find the profile. Returns an id for `swapFiles`. */
export function nameProfile({ recording: dir, profile }: { recording: string; profile: string }): string {
  readManifest(dir);
  const path = recordingFile(dir, MANIFEST_FILE);
  const before = snapshotOf([path]);
  writeJsonDurably(path, { ...(readJson(path) as object), profile });
  return keepChange(before);
}

/** For a profile that was made from this recording. One that names another keeps it. */
export function nameProfileIfNone(input: { recording: string; profile: string }): void {
  if (recordingAt(input.recording).manifest.profile === undefined) nameProfile(input);
}
