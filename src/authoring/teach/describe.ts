import type { GroupReport, Suspect } from '../../vision/digits/index.ts';
import type { Taught } from './taught.ts';

const SUSPECTS_SHOWN = 8;

/** The cells of a table with a row for each group. */
export function reportRows(groups: readonly GroupReport[]): string[][] {
  const rows = groups.map(({ name, samples, perDigit, crossValidated: { right, unread, wrong } }) => {
    const tested = right + unread + wrong;
    const accuracy =
      tested === 0
        ? 'too few values to test'
        : `${((100 * right) / tested).toFixed(1)}% (${unread} unread, ${wrong} wrong)`;
    return [name, String(samples), ...perDigit.map(String), accuracy];
  });
  return [['group', 'crops', ...'0123456789', 'cross-validated'], ...rows];
}

function describeSuspect({ field, where, label, read }: Suspect): string {
  return `  ${where ?? field}: labelled ${label ?? 'none'}, ${read === null ? 'but unreadable' : `but reads as ${read}`}`;
}

function groupNotes({ name, shared, missing, suspects }: GroupReport): string[] {
  const lines: string[] = [];
  if (shared.length > 0) lines.push(`${name} never showed ${shared.join(', ')}: taken from a field in its typeface.`);
  if (missing.length > 0) {
    lines.push(`${name} is missing ${missing.join(', ')}. Numbers with those digits will be unread: teach from more.`);
  }
  if (suspects.length > 0) {
    lines.push(`${name} has labels that look wrong, in ${suspects.length} of its crops. They were left out:`);
    lines.push(...suspects.slice(0, SUSPECTS_SHOWN).map(describeSuspect));
    if (suspects.length > SUSPECTS_SHOWN) lines.push('  Add --json to list them all.');
  }
  return lines;
}

/** What a user should know beyond the table. */
export function reportNotes({ groups, untaught, fontFile, contactSheet }: Taught): string[] {
  return [
    ...groups.flatMap(groupNotes),
    ...untaught.map(({ name, reason }) => `${name} was not taught, and will be unread: ${reason}.`),
    `Wrote ${fontFile}`,
    ...(contactSheet ? [`Check that each crop in ${contactSheet} shows the number under it.`] : []),
  ];
}
