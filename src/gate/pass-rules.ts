import { createHash } from 'node:crypto';
import type { LoadedBot } from '../host/profile.ts';
import { changeSince, type Evidence, readPass } from '../profile/pass.ts';
import type { Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';
import { type Score, testedFields } from './score/score.ts';

const LEAST_COVERED_SHARE = 0.5;

export function evidenceOf(
  { bot, standing }: LoadedBot,
  recording: Recording,
  labels: Label[],
  score: Score | null,
): Evidence {
  const rows = labels.map(({ field, fromMs, toMs, value }) => `${field} ${fromMs} ${toMs} ${value}`.toLowerCase());
  const hash = createHash('sha256').update(rows.sort().join('\n')).digest('hex').slice(0, 32);
  const { id, capture } = recording.manifest;
  const isOwn = (field: string): boolean => Object.hasOwn(bot.fields, field);
  const fields = score ? testedFields(score).filter(isOwn) : [];
  const evidence = { recording: id, labels: hash, fields, ...(capture && { capture }) };
  if (standing.version === 1 || !score) return evidence;
  return {
    ...evidence,
    actions: score.events.reduce((sum, { event, hits }) => sum + (isOwn(event) ? 0 : hits), 0),
    covered: score.readings
      .filter(({ frames }) => frames >= LEAST_COVERED_SHARE * recording.frameCount)
      .map(({ field }) => field),
    values: Object.fromEntries(score.readings.map(({ field, someValues }) => [field, someValues])),
  };
}

/** What a version 2 pass needs beyond a version 1's. */
function stricterProblem({ bot, definition, file }: LoadedBot, needed: string[], evidence: Evidence[]): string | null {
  const readings = needed.filter((field) => bot.fields[field] !== 'event');
  const thin = readings.filter((field) => !evidence.some(({ covered }) => covered?.includes(field)));
  if (thin.length > 0) return `its pass had labels for ${thin.join(', ')} on under half of the frames`;
  for (const kind of new Set(readings.map((field) => bot.fields[field]))) {
    const fields = readings.filter((field) => bot.fields[field] === kind);
    const values = new Set(evidence.flatMap(({ values }) => fields.flatMap((field) => values?.[field] ?? [])));
    if (values.size < 2)
      return `its pass had only one value, "${[...values]}", for ${fields.join(', ')}, which a bot could give without looking`;
  }
  if (definition.acts === false || evidence.some(({ actions }) => actions)) return null;
  return `its pass had no action labels; write some, or run \`bot approve REC --profile ${file.dir}\``;
}

/** `table2.confirm` may be labelled only as absent, once `table1.confirm` has been seen: they are the same button. */
function isLabelled(field: string, { bot }: LoadedBot, evidence: Evidence[]): boolean {
  const tested = evidence.flatMap(({ fields }) => fields);
  if (tested.includes(field)) return true;
  const lastName = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
  const isCovered = evidence.some(({ covered }) => covered?.includes(field));
  return bot.fields[field] === 'class' && isCovered && tested.some((other) => lastName(other) === lastName(field));
}

/** Why the profile may not act, or null if it may. */
export function whyNotActing(loaded: LoadedBot): string | null {
  const { file, standing, definition, settings, bot } = loaded;
  const pass = readPass(file.dir);
  if (!pass) return 'it has not passed the accuracy gate';
  const needed = definition.decidesBy?.(settings) ?? Object.keys(bot.fields);
  const missing = needed.filter((field) => !isLabelled(field, loaded, pass.evidence));
  const unlabelled = missing.length > 0 ? `its pass had no labels for ${missing.join(', ')}` : null;
  return (
    changeSince(pass, standing) ??
    unlabelled ??
    (standing.version === 1 ? null : stricterProblem(loaded, needed, pass.evidence))
  );
}
