import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors.ts';
import { pathInside } from '../files/paths.ts';
import { type Label, readLabels } from '../recording/labels.ts';
import { isRecording, LABELS_FILE, MANIFEST_FILE, recordingFile } from '../recording/manifest.ts';
import { openRecording, type Recording } from '../recording/recording.ts';

export const DEFAULT_FOLDER = 'recordings';

function recordingsUnder(folder: string): string[] {
  if (existsSync(join(folder, MANIFEST_FILE))) return [folder];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => name)
    .sort()
    .flatMap((name) => recordingsUnder(join(folder, name)));
}

/** Each path is a recording or a folder of them. With none, it is `recordings` in the working directory. */
export function findRecordings(paths: string[]): string[] {
  return (paths.length > 0 ? paths : [DEFAULT_FOLDER]).flatMap((path) => {
    const entry = statSync(path, { throwIfNoEntry: false });
    const found = entry?.isDirectory() ? recordingsUnder(path) : [];
    if (found.length > 0) return found;
    const cause = entry ? 'this is not a recording, nor a folder of them' : 'there is no such folder';
    throw new InputError(path, cause, 'Make a recording with `bot record` or `bot import`, and name its folder.');
  });
}

function liesInRecording(path: string): boolean {
  return isRecording(path) || (path !== '.' && liesInRecording(dirname(path)));
}

/** A recording may come from anyone, so it may name only a profile that the user keeps, and none that came with it. */
export function profileNamedBy({ dir, manifest }: Recording): string {
  if (manifest.profile === undefined)
    throw new InputError(dir, 'this recording names no profile', { kind: 'nameProfile' });
  const path = pathInside('.', manifest.profile);
  if (path === null || liesInRecording(path)) {
    const place = path === null ? 'outside the working directory' : 'inside a recording';
    throw new InputError(dir, `it names the profile ${manifest.profile}, which is ${place}`, { kind: 'nameProfile' });
  }
  return path;
}

/** Footage that has yet to be set up, such as a new import. Among others in a folder, it does not stop the gate. */
export const isUnassigned = ({ dir, manifest }: Recording): boolean =>
  manifest.profile === undefined && !existsSync(join(dir, LABELS_FILE));

/** The one profile for these recordings: the one given, or else the one that they all name. */
export function profileFor(recordings: Recording[], given: string | undefined): string {
  const [profile, other] = new Set(given === undefined ? recordings.map(profileNamedBy) : [given]);
  if (other === undefined) return profile;
  throw new InputError(
    '--profile',
    `the recordings name both ${profile} and ${other}`,
    'Name the recordings of one profile.',
  );
}

export interface LabelledRecording {
  recording: Recording;
  labels: Label[];
}

export function withLabels(recording: Recording): LabelledRecording {
  const path = recordingFile(recording.dir, LABELS_FILE);
  return { recording, labels: existsSync(path) ? readLabels(path) : [] };
}

/** The recordings that have labels, and with `playsToo` those that a person plays in. It is an error if none is left. */
export function findLabelled(paths: string[], playsToo = false): LabelledRecording[] {
  const all = findRecordings(paths).map(openRecording).map(withLabels);
  const labelled = all.filter(({ labels, recording }) => labels.length > 0 || (playsToo && recording.isPlayed));
  if (labelled.length > 0) return labelled;
  throw new InputError(
    all[0].recording.dir,
    `it has no ${LABELS_FILE} to score against`,
    'Label it first; see docs/replay.md.',
  );
}
