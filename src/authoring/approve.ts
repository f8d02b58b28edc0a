import { type Action, canBeSent, describeAction, pointsOf } from '../core/actions.ts';
import { intersect, type Point, type Rect, type Size, wholeOf } from '../core/geometry.ts';
import type { Step } from '../core/loop.ts';
import { folded } from '../files/text.ts';
import { profileNamedBy, withLabels } from '../gate/find.ts';
import { actionsIn } from '../gate/play/read-play.ts';
import type { ScriptFailure } from '../gate/play/verdict.ts';
import { replay, replayAndScore } from '../gate/replay.ts';
import { describeDeparture, describeFailedStop, percent } from '../gate/reports/wording.ts';
import { ACTION_FIELDS, fieldOf, labelValueOf, wantedBy } from '../gate/score/action-values.ts';
import { timeOf } from '../gate/transcript.ts';
import { loadBot } from '../host/load-bot.ts';
import { isDismissal } from '../host/pop-ups.ts';
import type { LoadedBot } from '../host/profile.ts';
import { PASS_ACCURACY } from '../profile/pass.ts';
import { type LabelRow, readLabelRows, sourceHeadingOf, writeLabelRows } from '../recording/label-rows.ts';
import { APPROVED, IGNORE, isActionField, isApproved, type Label, labelWith, NONE } from '../recording/labels.ts';
import { LABELS_FILE, recordingFile } from '../recording/manifest.ts';
import { openRecording, type Recording } from '../recording/recording.ts';

/** A frame or two either way is the same play. Half a second is not. */
const WINDOW_MS = 250;
/** Enough for rounding and a slightly other aim, and less than the way to the middle of any neighbouring target. */
const REACH_PX = 10;

export interface ProposedAction {
  ms: number;
  text: string;
  points: Point[];
  /** Null where a typed label speaks of it. */
  row: LabelRow | null;
  /** No earlier approval holds it. */
  isNew: boolean;
}

/** What a bot does on a recording, as the labels that would hold it to that. */
export interface Proposal {
  recording: string;
  profile: string;
  size: Size;
  /** A person's play, for a script. Its steps are the labels, so there is nothing to approve. */
  isPlay: boolean;
  /** Why a script cannot be approved here: it fails, or differs from what the game answered. */
  failure: ScriptFailure | null;
  actions: ProposedAction[];
  /** Approved before, and no longer done. */
  dropped: LabelRow[];
  rows: LabelRow[];
  warnings: string[];
}

interface Made {
  ms: number;
  /** When the frame before it was taken. */
  frameMs: number;
  action: Action;
}

type Listing = Pick<Proposal, 'actions' | 'dropped' | 'rows'>;

const rowOf = (field: string, fromMs: number, toMs: number, value: string): LabelRow => ({
  field,
  fromMs,
  toMs,
  value,
  others: { source: APPROVED },
});

const asRow = ({ field, fromMs, toMs, value }: Label): LabelRow => rowOf(field, fromMs, toMs, value);
const isWindow = ({ value }: Label): boolean => value !== IGNORE && value !== NONE;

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

/** An action that an earlier approval still holds keeps that row, so that only real changes show. */
function listActions(made: Made[], labels: Label[], size: Size): Listing {
  const boxAround = boxMaker(
    made.flatMap(({ action }) => pointsOf(action)),
    size,
  );
  const typed = labels.filter((label) => isActionField(label.field) && !isApproved(label));
  const unclaimed = new Set(labels.filter((label) => isApproved(label) && isWindow(label)));
  const actions = made.map(({ ms, frameMs, action }): ProposedAction => {
    const field = fieldOf(action);
    const covers = (label: Label): boolean =>
      folded(label.field) === folded(field) && label.fromMs <= ms && ms < label.toMs;
    const told = { ms, text: describeAction(action), points: pointsOf(action) };
    if (typed.some(covers)) return { ...told, row: null, isNew: false };
    const earlier = [...unclaimed].find(
      (label) => covers(label) && wantedBy(labelWith(label, { field }), size).matches(action),
    );
    if (earlier && unclaimed.delete(earlier)) return { ...told, row: asRow(earlier), isNew: false };
    // A window must meet a frame, even for an action on a tick long after one.
    const fromMs = Math.max(0, Math.min(ms - WINDOW_MS, frameMs));
    return { ...told, row: rowOf(field, fromMs, ms + WINDOW_MS, labelValueOf(action, boxAround)), isNew: true };
  });
  return { actions, dropped: [...unclaimed].map(asRow), rows: actions.flatMap(({ row }) => row ?? []) };
}

type Findings = Omit<Proposal, 'recording' | 'profile' | 'size'>;

/** Only the actions that the game answered can be approved, and only while the script still makes them. */
async function bySteps(recording: Recording, { bot, definition }: LoadedBot, labels: Label[]): Promise<Findings> {
  const sent = actionsIn(recording).sent.map(({ fromMs, gesture }) => ({
    ms: Math.max(0, fromMs),
    frameMs: fromMs,
    action: gesture as Action,
  }));
  const listing = recording.wasActedOn ? listActions(sent, labels, bot.size) : { actions: [], dropped: [], rows: [] };
  const proposed = listing.rows.map((row) => ({ ...row, where: recording.dir, source: APPROVED }));
  const stepLabels = [...labels.filter((label) => !isApproved(label)), ...proposed];
  const { script } = await replay(recording, bot, { identity: definition, stepLabels });
  return { ...listing, isPlay: !recording.wasActedOn, failure: script?.failure ?? null, warnings: [] };
}

async function byTimes(recording: Recording, { bot, definition }: LoadedBot, labels: Label[]): Promise<Findings> {
  const made: Made[] = [];
  let frameMs = 0;
  const onStep = ({ input, effects }: Step): void => {
    const ms = Math.max(0, timeOf(input, recording.originMs));
    if (input.kind === 'frame') frameMs = ms;
    for (const action of effects.filter((effect) => canBeSent(effect, input.ms))) made.push({ ms, frameMs, action });
  };
  const { score, script, departure, failedStop } = await replayAndScore(recording, bot, {
    identity: definition,
    labels: labels.filter(({ field }) => !isActionField(field)),
    observers: [{ onStep }],
  });
  const judged = made.filter(({ ms }) => !departure || ms <= departure.ms);
  const { actions, dropped, rows } = listActions(judged, labels, bot.size);
  const endMs = Math.max(recording.durationMs, made.at(-1)?.ms ?? 0) + WINDOW_MS;
  if (departure)
    rows.push(
      ...ACTION_FIELDS.map((field) => rowOf(field, departure.ms + 1, Math.max(endMs, departure.ms + 2), IGNORE)),
    );
  if (judged.length === 0 && labels.every((label) => !isActionField(label.field) || isApproved(label)))
    rows.push(rowOf(ACTION_FIELDS[0], 0, departure ? departure.ms + 1 : endMs, NONE));
  const { dir } = recording;
  const warnings = [
    script &&
      `Nobody plays in ${dir}, so the game never answers the script there. This can catch a change in it, and earns it no pass.`,
    made.every(({ action }) => isDismissal(action)) &&
      recording.isPlayed &&
      definition.acts !== false &&
      `A person plays in ${dir}, and the bot does nothing there, so this can earn it no pass.`,
    departure && `${describeDeparture(dir, departure)} They are left out.`,
    !script && failedStop && describeFailedStop(dir, failedStop),
    !script?.failure &&
      score &&
      score.accuracy < PASS_ACCURACY &&
      `In ${dir}, ${score.weakest} is ${percent(score.accuracy)}, so these actions may rest on mistakes.`,
  ].flatMap((warning) => warning || []);
  return { actions, dropped, rows, isPlay: false, failure: script?.failure ?? null, warnings };
}

export async function proposeActions(dir: string, profileDir?: string): Promise<Proposal> {
  const { recording, labels } = withLabels(openRecording(dir));
  const loaded = await loadBot(profileDir ?? profileNamedBy(recording));
  const propose = loaded.bot.script && (recording.isPlayed || recording.wasActedOn) ? bySteps : byTimes;
  const findings = await propose(recording, loaded, labels).finally(loaded.close);
  return { recording: dir, profile: loaded.file.dir, size: loaded.bot.size, ...findings };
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
