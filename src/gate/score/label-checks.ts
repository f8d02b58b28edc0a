import type { Bot } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import { firstWhere, groupBy } from '../../core/lists.ts';
import { suggest } from '../../files/suggest.ts';
import { IGNORE, type Label, matchFields, NONE } from '../../recording/labels.ts';
import { ACTION_FIELDS } from './action-values.ts';
import { sameValue } from './mistakes.ts';

const SHOWN_LINES = 3;
const IN_SECONDS = 'its times look like seconds';

type Times = ArrayLike<number>;

/** What scoring needs to know of a bot. */
export type Scored = Pick<Bot, 'fields' | 'values' | 'size' | 'seeField'>;

/** Gives each label its field's exact name, and refuses a field or a value that the bot cannot have. */
export function sortLabels(
  labels: Label[],
  { fields, values }: Scored,
): { own: Map<string, Label[]>; actions: Label[] } {
  const matched = matchFields(labels, [...ACTION_FIELDS, ...Object.keys(fields)]);
  for (const label of matched) {
    const { field, value } = label;
    const possible = values && Object.hasOwn(values, field) ? values[field] : undefined;
    if (!possible || value === NONE || value === IGNORE || possible.some((one) => sameValue(value, one))) continue;
    throw new InputError(
      label.where,
      `${field} can never be "${value}"`,
      suggest(value, [...possible.map(String), NONE, IGNORE]),
    );
  }
  const isOwn = ({ field }: Label): boolean => Object.hasOwn(fields, field);
  const own = groupBy(matched, ({ field }) => field);
  const actions = matched.filter((label) => !isOwn(label));
  for (const { field } of actions) own.delete(field);
  return { own, actions };
}

function meetsAny({ fromMs, toMs }: Label, risingTimes: Times): boolean {
  return risingTimes[firstWhere(risingTimes, (ms) => ms >= fromMs)] < toMs;
}

function likelyCause(labels: Label[], unmet: Label[], times: Times): [cause: string, nextStep: string] {
  const lastMs = times[times.length - 1];
  const endMs = labels.reduce((most, { toMs }) => Math.max(most, toMs), 0);
  if (endMs <= lastMs / 500 + 1) return [IN_SECONDS, 'Write milliseconds, or give the unit: 83.5s or 1:23.5.'];
  if (endMs <= times.length * 1.1 + 1 && endMs < lastMs / 4)
    return ['its times look like frame numbers', 'Write milliseconds from the first frame.'];
  if (unmet.filter(({ fromMs }) => fromMs > lastMs).length > unmet.length / 2) {
    const nextStep =
      'Count from the first frame, check that the labels are for this recording, and that no spreadsheet made 1:23 into hours.';
    return [`they lie past the last frame, at ${lastMs} ms`, nextStep];
  }
  const gapMs = Math.round(lastMs / Math.max(1, times.length - 1));
  return [`they fall between frames, which are about ${gapMs} ms apart`, 'Label longer spans, or keep more frames.'];
}

/** Refuses labels that mostly meet no frame, and returns a warning if any do not. `times` are those of the frames. */
export function checkLabelsMeetFrames(path: string, all: Label[], times: Times): string | null {
  const unmet = all.filter((label) => label.value !== IGNORE && !meetsAny(label, times));
  if (unmet.length === 0) return null;
  const labels = all.filter(({ value }) => value !== IGNORE);
  const [cause, nextStep] = likelyCause(labels, unmet, times);
  // Rows that start at 0 meet the first frame in any unit.
  const onlyFirstFrame = times.length > 1 && cause === IN_SECONDS && labels.every(({ toMs }) => toMs <= times[1]);
  const count =
    unmet.length === labels.length
      ? 'no label meets a frame'
      : `${unmet.length} of its ${labels.length} labels meet no frame`;
  if (unmet.length > labels.length / 2 || onlyFirstFrame) throw new InputError(path, `${count}: ${cause}`, nextStep);
  const lines = unmet.slice(0, SHOWN_LINES).map(({ where }) => where.split(':').at(-1));
  const more = unmet.length > SHOWN_LINES ? ' and more' : '';
  return `${path}: ${count} (line ${lines.join(', ')}${more}), as ${cause}.`;
}
