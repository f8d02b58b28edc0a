import { existsSync, readFileSync } from 'node:fs';
import { InputError, RefusedError } from '../../core/errors.ts';
import { sha256 } from '../../files/hash.ts';
import { plainNumber } from '../../files/numbers.ts';
import { folded } from '../../files/text.ts';
import { sameValue } from '../../gate/score/mistakes.ts';
import { checkLabels } from '../../gate/score/score-replay.ts';
import { loadProfile } from '../../host/load-bot.ts';
import type { LabelRow } from '../../recording/label-rows.ts';
import { readLabelRows, writeLabelRows } from '../../recording/label-rows.ts';
import type { Label } from '../../recording/labels.ts';
import { expectedValue, IGNORE, NONE, readLabels } from '../../recording/labels.ts';
import { LABELS_FILE, readManifest, recordingFile } from '../../recording/manifest.ts';
import { cleanNumberText } from '../../vision/digits/text.ts';
import { botAt } from './known-bot.ts';

export interface LabelSheet {
  labels: LabelRow[];
  /** Names the file's content, so that a save cannot overwrite a change that was made elsewhere. */
  revision: string;
}

export interface LabelChange {
  removed: LabelRow[];
  added: LabelRow[];
}

function revisionFor(content: string | Buffer | null): string {
  return content === null ? '' : sha256(content);
}

function revisionOf(path: string): string {
  return revisionFor(existsSync(path) ? readFileSync(path) : null);
}

export function labelsOf(recording: string): Label[] {
  const path = recordingFile(recording, LABELS_FILE);
  return existsSync(path) ? readLabels(path) : [];
}

let lastSheet: LabelSheet | undefined;

export function labels({ recording }: { recording: string }): LabelSheet {
  const path = recordingFile(recording, LABELS_FILE);
  const revision = revisionOf(path);
  if (lastSheet?.revision !== revision) lastSheet = { labels: readLabelRows(path), revision };
  return lastSheet;
}

function asLabel(row: LabelRow): Label {
  const where = `${row.field} at ${row.fromMs} ms`;
  if (row.toMs <= row.fromMs) throw new InputError(where, 'the span ends before it starts', 'Mark it again.');
  return { ...row, where, value: [NONE, IGNORE].find((word) => word === folded(row.value)) ?? row.value };
}

const byName = new Intl.Collator('en').compare;

/** The revision is that of what was written, since the file may already hold someone else's change. */
function save(path: string, rows: LabelRow[]): string {
  return revisionFor(
    writeLabelRows(path, rows, (a, b) => (a.field === b.field ? 0 : byName(a.field, b.field)) || a.fromMs - b.fromMs),
  );
}

/** Refuses a value that the field can never have, and lists those that it can. */
async function checkValues(added: Label[], profile: string): Promise<void> {
  const { definition, settings } = await loadProfile(profile);
  const numberFields = definition.numberFields?.(settings) ?? [];
  const { bot } = await botAt(profile).catch(() => ({ bot: null }));
  for (const label of added.filter(({ value }) => value !== NONE && value !== IGNORE)) {
    const { field, value, where } = label;
    const refuse = (possible: string): never => {
      throw new InputError(where, `${field} can never be "${value}"`, `It can be ${possible}, ${NONE} or ${IGNORE}.`);
    };
    const possible = bot?.values?.[field];
    if (possible && !possible.some((one) => sameValue(value, one))) refuse(possible.join(', '));
    const number = numberFields.find(({ name }) => name === field);
    if (number && cleanNumberText(plainNumber(value) ?? value.normalize('NFKC')) === null)
      refuse('a number as it is shown');
    if (number?.countdown && !/^\d+$/.test(String(expectedValue(label, 'number')))) refuse('a whole number of seconds');
  }
  if (bot) checkLabels(bot, added);
}

const keyOf = ({ field, fromMs, toMs, value }: LabelRow): string =>
  `${fromMs} ${toMs} ${folded(field)}\n${folded(value)}`;

/** The rows by which two sheets differ. */
export function changeBetween(before: LabelRow[], after: LabelRow[]): LabelChange {
  const [had, has] = [before, after].map((rows) => new Set(rows.map(keyOf)));
  return { removed: before.filter((row) => !has.has(keyOf(row))), added: after.filter((row) => !had.has(keyOf(row))) };
}

/**
 * With a `profile`, the new rows are checked against its bot. With no `revision`, as for an undo, other rows may have
 * changed, so long as those to be removed are still there. Returns the new revision.
 */
export async function changeLabels(
  input: LabelChange & { recording: string; revision?: string; profile?: string },
): Promise<string> {
  const { removed, added, profile, revision } = input;
  const checked = added.map(asLabel);
  if (profile) await checkValues(checked, profile);
  readManifest(input.recording);
  const [sheet, path] = [labels(input), recordingFile(input.recording, LABELS_FILE)];
  const [starts, gone] = [new Set(removed.map(({ fromMs }) => fromMs)), new Set(removed.map(keyOf))];
  const kept = sheet.labels.filter((row) => !starts.has(row.fromMs) || !gone.has(keyOf(row)));
  if (revision === undefined ? sheet.labels.length - kept.length < gone.size : sheet.revision !== revision)
    throw new RefusedError(`${path} has been changed elsewhere, so this change was not saved.`, 'Make it again.');
  const rows = [...kept, ...added];
  lastSheet = { labels: rows, revision: save(path, rows) };
  return lastSheet.revision;
}
