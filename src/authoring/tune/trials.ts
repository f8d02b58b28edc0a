import { InputError } from '../../core/errors.ts';
import { readJson } from '../../files/json.ts';
import type { LabelledRecording } from '../../gate/find.ts';
import { replay } from '../../gate/replay.ts';
import { measuresOf, Scorer } from '../../gate/score/score.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { Profile } from '../../host/profile.ts';
import { IGNORE, type Label } from '../../recording/labels.ts';
import type { Recording } from '../../recording/recording.ts';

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

/** Holds out the last third of the recordings, or of the only one. Nothing is chosen by its labels. */
export function splitFootage(footage: LabelledRecording[]): Split[] {
  const tuningCount = footage.length - Math.max(1, Math.round(footage.length * HELD_OUT_SHARE));
  if (tuningCount > 0) {
    return footage.map(({ recording, labels }, at) => ({
      recording,
      tuning: at < tuningCount ? labels : [],
      heldOut: at < tuningCount ? [] : labels,
    }));
  }
  const [{ recording, labels }] = footage;
  const cutMs = recording.durationMs * (1 - HELD_OUT_SHARE);
  // The other part's time is ignored, or its events would count as false alarms.
  const only = (own: (label: Label) => boolean, otherFromMs: number, otherToMs: number): Label[] => [
    ...labels.map((label) => (own(label) ? label : { ...label, value: IGNORE })),
    ...[...new Map(labels.map((label) => [label.field, label])).values()].map((label) => ({
      ...label,
      fromMs: otherFromMs,
      toMs: otherToMs,
      value: IGNORE,
    })),
  ];
  return [
    {
      recording,
      tuning: only(({ fromMs }) => fromMs < cutMs, cutMs, Number.POSITIVE_INFINITY),
      heldOut: only(({ toMs }) => toMs > cutMs, 0, cutMs),
    },
  ];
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

function resultOf(scorers: Scorer[], where: string): Result {
  const measures = scorers.flatMap((scorer) => {
    const score = scorer.finish();
    return score ? measuresOf(score.readings, score.events).map(([, value]) => value) : [];
  });
  if (measures.length === 0)
    throw new InputError(
      where,
      'there are too few labels to tune on some and check on others',
      'Label more of it, or add a recording.',
    );
  return { accuracy: Math.min(...measures), mean: measures.reduce((sum, value) => sum + value) / measures.length };
}

/** Replays everything once with the changes, and scores the two parts apart. */
export async function tryChanges(
  { file }: Profile,
  splits: Split[],
  changes: Changes,
): Promise<{ tuning: Result; heldOut: Result }> {
  const { bot, definition, close } = await loadBot(file.dir, { draft: withChanges(readJson(file.path), changes) });
  const scorers = splits.map(({ recording, tuning, heldOut }) =>
    [tuning, heldOut].map((labels) => new Scorer(bot.fields, labels, recording.originMs)),
  );
  try {
    for (const [at, { recording }] of splits.entries())
      await replay(recording, bot, { identity: definition, observers: scorers[at] });
  } finally {
    await close();
  }
  const [tuning, heldOut] = [0, 1].map((part) =>
    resultOf(
      scorers.map((pair) => pair[part]),
      splits[0].recording.dir,
    ),
  );
  return { tuning, heldOut };
}
