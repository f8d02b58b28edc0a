// What to try after a failed gate, from the kind of its mistakes.

import type { BotDefinition } from '../../api/definition.ts';
import { listFirst } from '../../core/lists.ts';
import type { Score } from './score.ts';

const NAMES_SHOWN = 3;
const MOSTLY_RIGHT = 0.9;
/** Room for a frame that comes a little later than any in this recording. */
const GAP_MARGIN_MS = 200;

export interface HintContext {
  hints: BotDefinition['hints'];
  /** The command that tunes this profile, if its bot has anything to tune. */
  tuneCommand: string | null;
  /** The labels are from the game's own state. */
  isFromTruth: boolean;
  /** The accuracy that was asked for. */
  least: number;
}

export const lastName = (field: string): string => field.slice(field.lastIndexOf('.') + 1);

/** A bot's own words for a field, which it gives under the last part of the field's name. */
export function ownHint(
  hints: BotDefinition['hints'],
  field: string,
  kind: 'wrong' | 'neverShown',
): string | undefined {
  return hints?.[lastName(field)]?.[kind];
}

const listed = (names: string[]): string => listFirst(NAMES_SHOWN, names);

function lagHint(lagging: Score['readings'], { isFromTruth }: HintContext): string {
  const [fields, lagMs] = [lagging.map(({ field }) => field), Math.max(...lagging.map((one) => one.lagMs ?? 0))];
  const later = Math.ceil((lagMs + GAP_MARGIN_MS) / 50) * 50;
  const cure = isFromTruth
    ? `Record again, with --truth-gap raised by ${later}.`
    : `Start those labels ${later} ms later, which --truth-gap does for labels from a game's own state.`;
  return `The readings of ${listed(fields)} only lag their labels, by up to ${lagMs} ms. ${cure}`;
}

export function hintsFor({ readings, events }: Score, context: HintContext): string[] {
  const { hints, tuneCommand, least } = context;
  const weak = readings.filter(
    ({ accuracy, classes }) => Math.min(accuracy, ...classes.map((one) => one.recall)) < least,
  );
  const lagging = weak.filter(({ lagMs }) => lagMs !== null);
  const misread = weak.filter(({ lagMs }) => lagMs === null).map(({ field }) => field);
  // An event rests on the readings, so it is blamed for itself only if they are mostly right.
  const isSeeing = weak.every(({ accuracy, lagMs }) => lagMs !== null || accuracy >= MOSTLY_RIGHT);
  const failed = events.filter(
    ({ event, precision, recall }) => isSeeing && !event.startsWith('action.') && Math.min(precision, recall) < least,
  );
  const wrong = [...misread, ...failed.map(({ event }) => event)];
  const advice = new Set(wrong.flatMap((field) => ownHint(hints, field, 'wrong') ?? []));
  const toTune = wrong.filter((field) => !ownHint(hints, field, 'wrong'));
  if (toTune.length > 0 && tuneCommand) {
    const hasFalseAlarms = failed.some(({ event, falseAlarms }) => toTune.includes(event) && falseAlarms > 0);
    const what = `${hasFalseAlarms ? 'false alarms' : 'mistakes'} in ${listed(toTune)}`;
    advice.add(`For the ${what}, look for better thresholds with \`${tuneCommand}\`.`);
  }
  return [...(lagging.length > 0 ? [lagHint(lagging, context)] : []), ...advice];
}
