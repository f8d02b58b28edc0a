import { type Action, canBeSent, describeAction, pointsOf } from '../core/actions.ts';
import { intersect, type Point, type Rect, type Size, wholeOf } from '../core/geometry.ts';
import type { Step } from '../core/loop.ts';
import { folded } from '../files/text.ts';
import { profileNamedBy, withLabels } from '../gate/find.ts';
import { replay } from '../gate/replay.ts';
import { describeDeparture, describeFailedStop, percent } from '../gate/reports/wording.ts';
import { ACTION_FIELDS, fieldOf, labelValueOf } from '../gate/score/action-values.ts';
import { timeOf } from '../gate/score/score.ts';
import { loadBot } from '../host/load-bot.ts';
import { PASS_ACCURACY } from '../profile/pass.ts';
import { type LabelRow, readLabelRows, sourceHeadingOf, writeLabelRows } from '../recording/label-rows.ts';
import { APPROVED, IGNORE, isActionField, isApproved, type Label, NONE } from '../recording/labels.ts';
import { LABELS_FILE, recordingFile } from '../recording/manifest.ts';
import { openRecording } from '../recording/recording.ts';

/** A frame or two either way is the same play. Half a second is not. */
const WINDOW_MS = 250;
/** Enough for rounding and a slightly other aim, and less than the way to the middle of any neighbouring target. */
const REACH_PX = 10;

/** What a bot does on a recording, as the labels that would hold it to that. */
export interface Proposal {
  recording: string;
  profile: string;
  actions: { ms: number; text: string; row: LabelRow | null; isNew: boolean }[];
  /** Approved before, and no longer done. */
  dropped: LabelRow[];
  rows: LabelRow[];
  warnings: string[];
}

const rowOf = (field: string, fromMs: number, toMs: number, value: string): LabelRow => ({
  field,
  fromMs,
  toMs,
  value,
  others: { source: APPROVED },
});

const keyOf = ({ field, fromMs, toMs, value }: Label | LabelRow): string => `${field} ${fromMs} ${toMs} ${value}`;

/** Boxes stop halfway to any other place where the bot acts. */
function boxMaker(places: Point[], size: Size): (point: Point) => Rect {
  return ({ x, y }) => {
    const reach = places.reduce((least, other) => {
      const distance = Math.max(Math.abs(other.x - x), Math.abs(other.y - y));
      return distance > REACH_PX ? Math.min(least, Math.floor(distance / 2)) : least;
    }, REACH_PX);
    const box = { x: Math.round(x) - reach, y: Math.round(y) - reach, width: 2 * reach, height: 2 * reach };
    return intersect(box, wholeOf(size)) ?? box;
  };
}

export async function proposeActions(dir: string, profileDir?: string): Promise<Proposal> {
  const { recording, labels } = withLabels(openRecording(dir));
  const loaded = await loadBot(profileDir ?? profileNamedBy(recording));
  const made: { ms: number; frameMs: number; action: Action }[] = [];
  let frameMs = 0;
  let lastState: unknown;
  const onStep = ({ input, effects, state }: Step): void => {
    lastState = state;
    const ms = Math.max(0, timeOf(input, recording.originMs));
    if (input.kind === 'frame') frameMs = ms;
    for (const action of effects.filter((effect) => canBeSent(effect, input.ms))) made.push({ ms, frameMs, action });
  };
  const seen = labels.filter(({ field }) => !isActionField(field));
  const { score, departure, failedStop } = await replay(recording, loaded.bot, {
    identity: loaded.definition,
    labels: seen,
    observers: [{ onStep }],
  }).finally(loaded.close);

  const judged = made.filter(({ ms }) => !departure || ms <= departure.ms);
  const boxAround = boxMaker(
    judged.flatMap(({ action }) => pointsOf(action)),
    loaded.bot.size,
  );
  const [before, typed] = [
    labels.filter(isApproved),
    labels.filter((label) => isActionField(label.field) && !isApproved(label)),
  ];
  const beforeKeys = new Set(before.map(keyOf));
  const actions = judged.map(({ ms, frameMs, action }) => {
    const field = fieldOf(action);
    const isTyped = typed.some(
      (label) => folded(label.field) === folded(field) && label.fromMs <= ms && ms < label.toMs,
    );
    // A window must meet a frame, even for an action on a tick long after one.
    const fromMs = Math.max(0, Math.min(ms - WINDOW_MS, frameMs));
    const row = isTyped ? null : rowOf(field, fromMs, ms + WINDOW_MS, labelValueOf(action, boxAround));
    return { ms, text: describeAction(action), row, isNew: row !== null && !beforeKeys.has(keyOf(row)) };
  });

  const rows = actions.flatMap(({ row }) => row ?? []);
  const endMs = Math.max(recording.durationMs, made.at(-1)?.ms ?? 0) + WINDOW_MS;
  if (departure)
    rows.push(
      ...ACTION_FIELDS.map((field) => rowOf(field, departure.ms + 1, Math.max(endMs, departure.ms + 2), IGNORE)),
    );
  if (judged.length === 0 && typed.length === 0)
    rows.push(rowOf(ACTION_FIELDS[0], 0, departure ? departure.ms + 1 : endMs, NONE));
  const keys = new Set(rows.map(keyOf));
  const status = loaded.bot.status?.(lastState).join('; ');
  const isIdle = made.length === 0 && recording.isPlayed && loaded.definition.acts !== false;
  const warnings = [
    ...(isIdle
      ? [
          `A person plays in ${dir}, and the bot does nothing there, so this can earn it no pass.${status ? ` It ends with: ${status}` : ''}`,
        ]
      : []),
    ...(departure ? [`${describeDeparture(dir, departure)} They are left out.`] : []),
    ...(failedStop ? [describeFailedStop(dir, failedStop)] : []),
    ...(score && score.accuracy < PASS_ACCURACY
      ? [`In ${dir}, ${score.weakest} is ${percent(score.accuracy)}, so these actions may rest on mistakes.`]
      : []),
  ];
  const dropped = before
    .filter((label) => !keys.has(keyOf(label)))
    .map(({ field, fromMs, toMs, value }) => rowOf(field, fromMs, toMs, value));
  return { recording: dir, profile: loaded.file.dir, actions, dropped, rows, warnings };
}

/** Replaces the rows that were approved before, and keeps all others. */
export function approve({ recording, rows }: Pick<Proposal, 'recording' | 'rows'>): string {
  const path = recordingFile(recording, LABELS_FILE);
  const old = readLabelRows(path);
  const heading = sourceHeadingOf(old);
  const kept = old.filter(({ field, others }) => !isActionField(field) || folded(others[heading] ?? '') !== APPROVED);
  writeLabelRows(path, [...kept, ...rows.map((row) => ({ ...row, others: { [heading]: APPROVED } }))]);
  return path;
}
