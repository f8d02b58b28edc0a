import { createHash } from 'node:crypto';
import { type Cure, type CureWords, TERMINAL_WORDS, wordsFor } from '../core/cures.ts';
import { groupBy } from '../core/lists.ts';
import { shellWord } from '../files/shell-word.ts';
import type { LoadedBot } from '../host/profile.ts';
import { changeSince, type Evidence, readPass } from '../profile/pass.ts';
import type { Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';
import type { ScriptVerdict } from './play/verdict.ts';
import { lastName, ownHint } from './score/hints.ts';
import { sameValue } from './score/mistakes.ts';
import { type Score, testedFields } from './score/score.ts';

const LEAST_COVERED_SHARE = 0.5;

/** Of the rows in their sorted order. It takes a field at a time, as all of an hour's rows would fill the memory. */
function hashOf(labels: Label[]): string {
  const hash = createHash('sha256');
  const byStart = groupBy(labels, ({ field }) => field.toLowerCase().split(' ')[0]);
  for (const [at, start] of [...byStart.keys()].sort().entries()) {
    const rows = byStart
      .get(start)
      ?.map(({ field, fromMs, toMs, value }) => `${field} ${fromMs} ${toMs} ${value}`.toLowerCase());
    hash.update(`${at > 0 ? '\n' : ''}${rows?.sort().join('\n')}`);
  }
  return hash.digest('hex').slice(0, 32);
}

const valuesToShow = ({ definition, settings }: LoadedBot): [string, string[]][] =>
  Object.entries(definition.mustShow?.(settings) ?? {});

export function evidenceOf(
  loaded: LoadedBot,
  recording: Recording,
  labels: Label[],
  { score, script }: { score: Score | null; script: Pick<ScriptVerdict, 'made' | 'tasks'> | null },
): Evidence {
  const [{ bot }, { id, capture }] = [loaded, recording.manifest];
  const isOwn = (field: string): boolean => Object.hasOwn(bot.fields, field);
  const fields = score ? testedFields(score).filter(isOwn) : [];
  const evidence = { recording: id, labels: hashOf(labels), fields, ...(capture && { capture }) };
  if (!score) return evidence;
  const shown = valuesToShow(loaded).map(([name, values]) => {
    const own = labels.filter(({ field }) => lastName(field).toLowerCase() === name.toLowerCase());
    return [name, values.filter((wanted) => own.some(({ value }) => sameValue(value, wanted)))];
  });
  const actionHits = score.events.reduce((sum, { event, hits }) => sum + (isOwn(event) ? 0 : hits), 0);
  return {
    ...evidence,
    // A dismissed pop-up shows nothing of the bot's own actions.
    actions: script?.made ?? Math.max(0, actionHits - (score.dismissals ?? 0)),
    ...(script?.tasks && { tasks: script.tasks }),
    covered: score.readings
      .filter(({ frames }) => frames >= LEAST_COVERED_SHARE * recording.frameCount)
      .map(({ field }) => field),
    values: Object.fromEntries([...score.readings.map(({ field, someValues }) => [field, someValues]), ...shown]),
  };
}

/** What keeps a profile from acting. */
export interface Obstacle {
  reason: string;
  cure?: Cure;
}

/** Something that a pass needs and its labels lack. */
export interface Gap extends Obstacle {
  kind: 'unlabelled' | 'thin' | 'oneValue' | 'noActions' | 'noSteps' | 'noTask';
  fields: string[];
}

function readingGaps({ bot }: LoadedBot, needed: string[], evidence: Evidence[]): Gap[] {
  const gaps: Gap[] = [];
  const readings = needed.filter((field) => bot.fields[field] !== 'event');
  const thin = readings.filter((field) => !evidence.some(({ covered }) => covered?.includes(field)));
  if (thin.length > 0)
    gaps.push({
      kind: 'thin',
      fields: thin,
      reason: `its pass had labels for ${thin.join(', ')} on under half of the frames`,
    });
  for (const fields of groupBy(readings, (field) => bot.fields[field]).values()) {
    const values = new Set(evidence.flatMap(({ values }) => fields.flatMap((field) => values?.[field] ?? [])));
    const reason = `its pass had only one value, "${[...values]}", for ${fields.join(', ')}, which a bot could give without looking`;
    if (values.size < 2) gaps.push({ kind: 'oneValue', fields, reason });
  }
  return gaps;
}

function valueGaps(loaded: LoadedBot, evidence: Evidence[]): Gap[] {
  return valuesToShow(loaded).flatMap(([name, wanted]): Gap[] => {
    const missing = wanted.filter((value) => !evidence.some(({ values }) => values?.[name]?.includes(value)));
    const fields = Object.keys(loaded.bot.fields).filter((field) => lastName(field) === name);
    const reason = `its pass had no ${name} of ${missing.join(' or ')}. Gate a recording that has one`;
    return missing.length > 0 ? [{ kind: 'oneValue', fields, reason }] : [];
  });
}

function actionGaps({ bot, definition, file }: LoadedBot, evidence: Evidence[]): Gap[] {
  if (definition.acts === false || evidence.some(({ actions }) => actions)) return [];
  if (bot.script) {
    const reason =
      'a script needs a recording in which the game answered: a play of yours, or an approved live run of its own';
    return [{ kind: 'noSteps', fields: [], reason }];
  }
  const cure: Cure = { kind: 'approveActions', command: `bot approve REC --profile ${shellWord(file.dir)}` };
  return [{ kind: 'noActions', fields: [], reason: 'its pass had no action labels', cure }];
}

function taskGaps({ bot }: LoadedBot, evidence: Evidence[]): Gap[] {
  const played = evidence.flatMap(({ tasks = [] }) => tasks);
  const missing = bot.script?.tasks.filter(({ name, acts }) => acts && !played.includes(name)).map(({ name }) => name);
  if (!missing?.length) return [];
  const which = missing.length > 1 ? `tasks ${missing.join(', ')}` : `task ${missing[0]}`;
  const reason = `no play has shown the ${which}. Record one in which you do it, and not only go to its screen, and gate that too. Give a task that only looks acts: false`;
  return [{ kind: 'noTask', fields: missing, reason }];
}

/** `table2.confirm` may be labelled only as absent, once `table1.confirm` has been seen: they are the same button. */
function isLabelled(field: string, { bot }: LoadedBot, evidence: Evidence[]): boolean {
  const tested = evidence.flatMap(({ fields }) => fields);
  if (tested.includes(field)) return true;
  const isCovered = evidence.some(({ covered }) => covered?.includes(field));
  return bot.fields[field] === 'class' && isCovered && tested.some((other) => lastName(other) === lastName(field));
}

export function gapsIn(loaded: LoadedBot, evidence: Evidence[]): Gap[] {
  const { definition, settings, bot } = loaded;
  const needed = definition.decidesBy?.(settings) ?? Object.keys(bot.fields);
  const fields = needed.filter((field) => !isLabelled(field, loaded, evidence));
  const unlabelled: Gap = { kind: 'unlabelled', fields, reason: `its pass had no labels for ${fields.join(', ')}` };
  const withHint = (gap: Gap): Gap => {
    const cure =
      gap.kind !== 'thin' && gap.fields.flatMap((field) => ownHint(definition.hints, field, 'neverShown') ?? [])[0];
    return cure ? { ...gap, cure } : gap;
  };
  return [
    ...[...(fields.length > 0 ? [unlabelled] : []), ...readingGaps(loaded, needed, evidence)].map(withHint),
    ...valueGaps(loaded, evidence),
    ...actionGaps(loaded, evidence),
    ...taskGaps(loaded, evidence),
  ];
}

export function obstacleToActing(loaded: LoadedBot): Obstacle | null {
  const pass = readPass(loaded.file.dir);
  if (!pass) return { reason: 'it has not passed the accuracy gate' };
  const change = changeSince(pass, loaded.fingerprint);
  return change ? { reason: change } : (gapsIn(loaded, pass.evidence)[0] ?? null);
}

export function describeObstacle({ reason, cure }: Obstacle, words: CureWords = TERMINAL_WORDS): string {
  return cure ? `${reason}; ${wordsFor(cure, words)}` : reason;
}

/** Why the profile may not act, or null if it may. */
export function whyNotActing(loaded: LoadedBot, words?: CureWords): string | null {
  const obstacle = obstacleToActing(loaded);
  return obstacle && describeObstacle(obstacle, words);
}
