import type { ClassReport } from '../../vision/classes/index.ts';
import type { GroupReport, ReadBack } from '../../vision/digits/index.ts';
import type { Failure, Taught } from './taught.ts';

const CROPS_SHOWN = 8;

function describeReadBack({ right, unread, wrong }: ReadBack): string {
  return `${((100 * right) / (right + unread + wrong)).toFixed(1)}% (${unread} unread, ${wrong} wrong)`;
}

/** The cells of a table with a row for each group. */
export function reportRows(groups: readonly GroupReport[]): string[][] {
  const rows = groups.map(({ name, samples, perDigit, readBack }) => [
    name,
    String(samples),
    ...perDigit.map(String),
    describeReadBack(readBack),
  ]);
  return rows.length === 0 ? [] : [['group', 'crops', ...'0123456789', 'read back'], ...rows];
}

function listCrops(crops: Failure['crops']): string[] {
  const lines = crops
    .slice(0, CROPS_SHOWN)
    .map(
      ({ where, label, read }) =>
        `  ${where}: labelled ${label ?? 'none'}, but ${read === null ? 'unreadable' : `reads as ${read}`}`,
    );
  return crops.length > CROPS_SHOWN ? [...lines, '  Add --json to list them all.'] : lines;
}

function groupNotes({ name, shared, missing, suspects, unknownSuffixes, readBack }: GroupReport): string[] {
  const lines: string[] = [];
  if (shared.length > 0) lines.push(`${name} never showed ${shared.join(', ')}: taken from a field in its typeface.`);
  if (missing.length > 0) {
    lines.push(`${name} is missing ${missing.join(', ')}. Numbers with those digits will be unread: teach from more.`);
  }
  if (unknownSuffixes.length > 0) {
    lines.push(
      `${name} has the suffix ${unknownSuffixes.join(', ')}. For a value as well as the text, give its worth in the field's suffixes.`,
    );
  }
  if (suspects.length > 0 && !readBack.fault) {
    lines.push(`${name} has labels that look wrong, in ${suspects.length} of its crops. They were left out:`);
    lines.push(...listCrops(suspects.map(({ field, where = field, ...suspect }) => ({ where, ...suspect }))));
  }
  return lines;
}

function classNotes({ name, classes, readBack }: ClassReport): string[] {
  const names = classes.map(({ name, crops }) => `${name ?? 'none'} (${crops})`).join(', ');
  const crops = readBack.failing.map(({ sample, read }) => ({ where: sample.where ?? name, label: sample.text, read }));
  return [
    `${name} has the classes ${names}. Read back: ${describeReadBack(readBack)}`,
    ...(readBack.fault ? [] : listCrops(crops)),
  ];
}

/** What a user should know beyond the table. */
export function reportNotes({
  groups,
  classGroups,
  untaught,
  written,
  kept,
  earlier,
  contactSheet,
  questions,
}: Taught): string[] {
  return [
    ...groups.flatMap(groupNotes),
    ...classGroups.flatMap(classNotes),
    ...untaught.map(({ name, reason }) => `${name} was not taught, and will be unread: ${reason}.`),
    ...written.map((file) => `Wrote ${file}`),
    ...earlier.map((file) => `What it replaced is kept as ${file}`),
    ...kept.map((file) => `Left ${file} as it was.`),
    ...(contactSheet ? [`Check that each crop in ${contactSheet} shows the number under it.`] : []),
    ...(questions
      ? [
          `It is not sure of ${questions.count} of the crops. Type their values in ${questions.file}, and teach again in the same way.`,
        ]
      : []),
  ];
}

export function failureNotes({ failures }: Taught): string[] {
  return failures.flatMap(({ group, cause, sheet, crops }) => [
    `${group} is not usable: ${cause}. ${sheet} shows the failing crops.`,
    ...listCrops(crops),
  ]);
}

/** For `--json`, with counts in the place of pixels. */
export function withoutPixels(taught: Taught): unknown {
  return JSON.parse(JSON.stringify(taught, (key, value) => (key === 'failing' ? undefined : value)));
}
