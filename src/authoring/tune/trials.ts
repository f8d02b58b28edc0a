import { InputError } from '../../core/errors.ts';
import { readJson } from '../../files/json.ts';
import type { LabelledRecording } from '../../gate/find.ts';
import { findLabelled, profileFor, withLabels } from '../../gate/find.ts';
import { replay } from '../../gate/replay.ts';
import { measuresOf, type Score } from '../../gate/score/score.ts';
import { checkLabels, scoreReplay } from '../../gate/score/score-replay.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { Profile } from '../../host/profile.ts';
import { wasTaughtFrom } from '../../profile/taught-footage.ts';
import { mayBeCopies, type Sketch, showsSketch, sketchOf, stretchesOf } from '../../recording/footage-sketch.ts';
import { isSameFootage } from '../../recording/frame-marks.ts';
import { IGNORE, isApproved, type Label, labelWith } from '../../recording/labels.ts';
import { footageId } from '../../recording/manifest.ts';
import type { Recording } from '../../recording/recording.ts';
import type { Thumbnail } from '../../recording/thumbnails.ts';

const HELD_OUT_SHARE = 1 / 3;

export type Changes = Record<string, number>;

/** `mean` is of the same measures as `accuracy`. It still tells values apart where one measure holds the lowest at 0. */
export interface Result {
  accuracy: number;
  mean: number;
}

export interface Split {
  recording: Recording;
  tuning: Label[];
  heldOut: Label[];
}

export interface Outcome {
  tuning: Result;
  heldOut: Result;
}

/** A profile, and the footage that changes to it are tried on. */
export interface Trials {
  profile: Profile;
  splits: Split[];
  /** False if the profile was taught or tuned on the held-out footage too. */
  heldOutIsUnseen: boolean;
}

/** Tells whether two of these recordings show the same footage. */
async function kinshipOf(recordings: Recording[]): Promise<(a: Recording, b: Recording) => boolean> {
  const looks = new Map<Recording, { sketch: Sketch; stretches: Thumbnail[][] }>();
  if (recordings.length > 1 && mayBeCopies(...recordings.map(({ manifest }) => manifest.source)))
    for (const one of recordings) looks.set(one, { sketch: await sketchOf(one), stretches: await stretchesOf(one) });
  const repeats = (copy: Recording, source: Recording): boolean => {
    const [own, theirs] = [looks.get(copy), looks.get(source)];
    if (!own || !theirs || !mayBeCopies(copy.manifest.source, source.manifest.source)) return false;
    return isSameFootage(copy.marks(), source.marks()) || showsSketch(own.stretches, theirs.sketch);
  };
  return (a, b) => footageId(a.manifest) === footageId(b.manifest) || repeats(a, b) || repeats(b, a);
}

/** Holds out the last third of the footage, or of the only recording. Cuts of the same footage stay on one side. */
export async function splitFootage(
  given: LabelledRecording[],
  isTaught: (recording: Recording) => boolean,
): Promise<Split[]> {
  // An approved row says what the present settings do, and would only vote for them.
  const footage = given.map(({ recording, labels }) => ({
    recording,
    labels: labels.filter((label) => !isApproved(label)),
  }));
  const sharesFootage = await kinshipOf(footage.map(({ recording }) => recording));
  const groups: Recording[][] = [];
  for (const { recording } of footage) {
    const kin = groups.find((group) => group.some((other) => sharesFootage(recording, other)));
    if (!kin?.push(recording)) groups.push([recording]);
  }
  if (groups.length > 1) {
    const unseen = groups.filter((group) => !group.some(isTaught));
    const heldOut = (unseen.length > 0 ? unseen : groups)
      .slice(-Math.max(1, Math.round(groups.length * HELD_OUT_SHARE)))
      .flat();
    return footage.map(({ recording, labels }) =>
      heldOut.includes(recording)
        ? { recording, tuning: [], heldOut: labels }
        : { recording, tuning: labels, heldOut: [] },
    );
  }
  const [{ recording, labels }] = footage.toSorted((a, b) => b.recording.durationMs - a.recording.durationMs);
  const cutMs = recording.durationMs * (1 - HELD_OUT_SHARE);
  // The other part's time is ignored, or its events would count as false alarms.
  const only = (own: (label: Label) => boolean, otherFromMs: number, otherToMs: number): Label[] => [
    ...labels.map((label) => (own(label) ? label : labelWith(label, { value: IGNORE }))),
    ...[...new Map(labels.map((label) => [label.field, label])).values()].map((label) => ({
      ...label,
      where: label.where,
      fromMs: otherFromMs,
      toMs: otherToMs,
      value: IGNORE,
    })),
  ];
  return [
    {
      recording,
      tuning: only(({ fromMs }) => fromMs < cutMs, cutMs, Number.POSITIVE_INFINITY),
      heldOut: only(({ fromMs }) => fromMs >= cutMs, 0, cutMs),
    },
  ];
}

export async function openTrials(paths: string[], profileDir: string | undefined): Promise<Trials> {
  const footage = findLabelled(paths);
  const recordings = footage.map(({ recording }) => recording);
  const profile = await loadBot(profileFor(recordings, profileDir));
  await profile.close();
  const taught = new Set<Recording>();
  for (const recording of recordings)
    if (await wasTaughtFrom(profile.file.dir, profile.taughtFrom, recording)) taught.add(recording);
  const splits = await splitFootage(footage, (recording) => taught.has(recording));
  const heldOutIsUnseen = !splits.some(({ recording, heldOut }) => heldOut.length > 0 && taught.has(recording));
  return { profile, splits, heldOutIsUnseen };
}

/** The keys of a path such as `templates.in_game\\.night.threshold`. */
export function keysOf(path: string): string[] {
  return path.split(/(?<!\\)\./).map((key) => key.replaceAll('\\.', '.'));
}

function withChanges(content: unknown, changes: Changes): unknown {
  const draft = structuredClone(content) as Record<string, unknown>;
  for (const [path, value] of Object.entries(changes)) {
    const keys = keysOf(path);
    const last = keys.pop() as string;
    let parent = draft;
    for (const key of keys) {
      parent[key] ??= {};
      parent = parent[key] as Record<string, unknown>;
    }
    parent[last] = value;
  }
  return draft;
}

function resultOf(scores: (Score | null)[], where: string): Result {
  const measures = scores.flatMap((score) =>
    score ? measuresOf(score.readings, score.events).map(([, value]) => value) : [],
  );
  if (measures.length === 0)
    throw new InputError(
      where,
      'there are too few labels to tune on some and check on others',
      'Label more of it, or add a recording.',
    );
  return { accuracy: Math.min(...measures), mean: measures.reduce((sum, value) => sum + value) / measures.length };
}

/** Replays everything once with the changes, and scores the two parts apart. */
export async function tryChanges({ profile: { file }, splits }: Trials, changes: Changes): Promise<Outcome> {
  const { bot, definition, close } = await loadBot(file.dir, { draft: withChanges(readJson(file.path), changes) });
  const scores: (Score | null)[][] = [];
  try {
    for (const { recording, tuning, heldOut } of splits) {
      for (const part of [tuning, heldOut]) checkLabels(bot, part);
      const stepLabels = bot.script ? withLabels(recording).labels : null;
      const labels = [...tuning, ...heldOut];
      const { transcript } = await replay(recording, bot, { identity: definition, labels, stepLabels });
      scores.push([tuning, heldOut].map((part) => scoreReplay(bot, { transcript }, part)));
    }
  } finally {
    await close();
  }
  const [tuning, heldOut] = [0, 1].map((part) =>
    resultOf(
      scores.map((pair) => pair[part]),
      splits[0].recording.dir,
    ),
  );
  return { tuning, heldOut };
}
