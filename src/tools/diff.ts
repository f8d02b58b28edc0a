import { type Action, isAction } from '../core/actions.ts';
import type { Value } from '../core/bot.ts';
import { type JsonDifference, jsonDifferences } from '../core/differences.ts';
import { type Rect, sameRect } from '../core/geometry.ts';
import type { Step } from '../core/loop.ts';
import { findRecordings, type LabelledRecording, withLabels } from '../gate/find.ts';
import type { ScriptVerdict } from '../gate/play/verdict.ts';
import { replayAndScore } from '../gate/replay.ts';
import type { Mistake } from '../gate/score/mistakes.ts';
import { canonicalJson } from '../host/canonical-json.ts';
import { loadBot } from '../host/load-bot.ts';
import type { LoadedBot } from '../host/profile.ts';
import { shareableSettings } from '../profile/profile.ts';
import { openRecording } from '../recording/recording.ts';

/** What went from wrong to right, or from right to wrong, in one field. */
export interface FieldChange {
  field: string;
  /** Frames for a reading; missed windows and false alarms for an event. */
  count: number;
  /** The first, as the profile that got it wrong saw it. */
  first: Mistake;
  /** Set if the two profiles look in different places. */
  moved?: { before: Rect; after: Rect };
}

export interface RecordingDiff {
  recording: string;
  accuracy: { before: number | null; after: number | null };
  fixed: FieldChange[];
  broke: FieldChange[];
  /** Frames in which the two read otherwise, by field, labelled or not. */
  readingsDiffer: Record<string, number>;
  /** How many actions were the same, up to the first that was not. */
  sameActions: number;
  /** Each action that only one of them makes. */
  actionsDiffer: { ms: number; only: 'before' | 'after'; action: Action }[];
  /** Replay cannot show what the game would have done after this, so later differences may follow from it. */
  firstDifferentAction: { ms: number; before: Action | null; after: Action | null } | null;
}

export interface DiffReport {
  version: 1;
  settings: JsonDifference[];
  recordings: RecordingDiff[];
}

interface Replayed {
  accuracy: number | null;
  mistakes: Mistake[];
  script: ScriptVerdict | null;
  regions: Map<string, Rect>;
  values: Map<string, (Value | null)[]>;
  actions: { ms: number; action: Action }[];
}

async function runOnce({ recording, labels }: LabelledRecording, { bot, definition }: LoadedBot): Promise<Replayed> {
  const run: Omit<Replayed, 'accuracy' | 'mistakes' | 'script'> = {
    regions: new Map(),
    values: new Map(),
    actions: [],
  };
  const onStep = ({ input, readings, effects }: Step): void => {
    for (const [field, { value, region }] of Object.entries(readings ?? {})) {
      if (!run.regions.has(field)) run.regions.set(field, region);
      if (!run.values.get(field)?.push(value)) run.values.set(field, [value]);
    }
    for (const action of effects) {
      if (isAction(action)) run.actions.push({ ms: input.ms - recording.originMs, action });
    }
  };
  const { score, script } = await replayAndScore(recording, bot, {
    identity: definition,
    labels,
    listing: 'every',
    observers: [{ onStep }],
  });
  return { ...run, script, accuracy: score?.accuracy ?? null, mistakes: score?.mistakes ?? [] };
}

/** A script's failure, if the other passes or gets further. */
function failureOnlyIn({ script }: Replayed, { script: other }: Replayed): Mistake[] {
  if (!script?.failure || (other?.failure && other.made <= script.made)) return [];
  const { ms, expected, actual, message } = script.failure;
  return [{ ms, field: 'steps', expected: expected?.text ?? null, seen: actual?.text ?? null, reason: message }];
}

/** The mistakes of one run that the other does not make. */
function onlyIn(run: Replayed, other: Replayed, [before, after]: Replayed[]): FieldChange[] {
  const keyOf = ({ field, ms }: Mistake): string => `${field} ${ms}`;
  const shared = new Set(other.mistakes.map(keyOf));
  const changes = new Map<string, FieldChange>();
  for (const mistake of [...failureOnlyIn(run, other), ...run.mistakes.filter((each) => !shared.has(keyOf(each)))]) {
    const { field } = mistake;
    const [was, is] = [before.regions.get(field), after.regions.get(field)];
    const moved = was && is && !sameRect(was, is) ? { before: was, after: is } : undefined;
    const change = changes.get(field) ?? { field, count: 0, first: mistake, moved };
    change.count++;
    changes.set(field, change);
  }
  return [...changes.values()].sort((a, b) => b.count - a.count);
}

/** Its id, its label and its expiry are no part of what an action does. */
const essence = (each?: Replayed['actions'][number]): string =>
  canonicalJson(each ? [each.ms, { ...each.action, id: 0, label: '', expiresMs: 0 }] : null);

function differingActions(before: Replayed['actions'], after: Replayed['actions']): RecordingDiff['actionsDiffer'] {
  const missingFrom = (
    other: Replayed['actions'],
    own: Replayed['actions'],
    only: 'before' | 'after',
  ): RecordingDiff['actionsDiffer'] => {
    const shared = new Set(other.map(essence));
    return own.filter((each) => !shared.has(essence(each))).map((each) => ({ ...each, only }));
  };
  return [...missingFrom(after, before, 'before'), ...missingFrom(before, after, 'after')].sort((a, b) => a.ms - b.ms);
}

function compareActions(
  before: Replayed['actions'],
  after: Replayed['actions'],
): Pick<RecordingDiff, 'sameActions' | 'firstDifferentAction'> {
  const count = Math.max(before.length, after.length);
  for (let at = 0; at < count; at++) {
    if (essence(before[at]) === essence(after[at])) continue;
    const ms = Math.min(...[before[at], after[at]].flatMap((each) => each?.ms ?? []));
    const [was, is] = [before[at], after[at]].map((each) => (each?.ms === ms ? each.action : null));
    return { sameActions: at, firstDifferentAction: { ms, before: was, after: is } };
  }
  return { sameActions: count, firstDifferentAction: null };
}

function compare(recording: string, before: Replayed, after: Replayed): RecordingDiff {
  const differing = [...before.values].map(([field, values]): [string, number] => {
    const others = after.values.get(field) ?? [];
    return [field, values.filter((value, frame) => value !== (others[frame] ?? null)).length];
  });
  return {
    recording,
    accuracy: { before: before.accuracy, after: after.accuracy },
    fixed: onlyIn(before, after, [before, after]),
    broke: onlyIn(after, before, [before, after]),
    readingsDiffer: Object.fromEntries(differing.filter(([, frames]) => frames > 0)),
    actionsDiffer: differingActions(before.actions, after.actions),
    ...compareActions(before.actions, after.actions),
  };
}

/** Runs two profiles over the same recordings, and says how the second differs. */
export async function diffProfiles(beforeDir: string, afterDir: string, paths: string[]): Promise<DiffReport> {
  const [before, after] = [await loadBot(beforeDir), await loadBot(afterDir)];
  try {
    const recordings: RecordingDiff[] = [];
    for (const dir of findRecordings(paths)) {
      const labelled = withLabels(openRecording(dir));
      recordings.push(compare(dir, await runOnce(labelled, before), await runOnce(labelled, after)));
    }
    return {
      version: 1,
      settings: [...jsonDifferences(shareableSettings(before.settings), shareableSettings(after.settings))],
      recordings,
    };
  } finally {
    await Promise.all([before.close(), after.close()]);
  }
}
