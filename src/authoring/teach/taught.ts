import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { keepEarlier } from '../../files/replaced.ts';
import { type ClassReport, saveClasses, teachClasses } from '../../vision/classes/index.ts';
import {
  FONT_FILE,
  type Font,
  type ReadBack,
  type Sample,
  saveFont,
  spread,
  type TeachReport,
} from '../../vision/digits/index.ts';
import { writeCropSheet } from '../crop-sheet.ts';

const FAILING_CROPS_SHOWN = 80;

/** Why a group cannot be used as it was taught. */
export interface Failure {
  group: string;
  cause: string;
  /** The picture of its failing crops. */
  sheet: string;
  crops: { where: string; label: string | null; read: string | null }[];
}

export interface Taught extends TeachReport {
  classGroups: ClassReport[];
  /** Empty if only classes were taught. */
  fontFile: string;
  /** What was saved, and the earlier files that were left in place of something unusable. */
  written: string[];
  kept: string[];
  /** Copies of the files that were replaced. */
  earlier: string[];
  failures: Failure[];
  /** Where the picture of what was learned with no labels is. */
  contactSheet?: string;
  /** Where teaching with no labels lists the crops that it is not sure of, and how many those are. */
  questions?: { file: string; count: number };
  warnings: string[];
}

export const NOTHING_TAUGHT: Taught = {
  groups: [],
  untaught: [],
  classGroups: [],
  fontFile: '',
  written: [],
  kept: [],
  earlier: [],
  failures: [],
  warnings: [],
};

interface Target {
  /** What to name if nothing can be learned. */
  source: string;
  fontDir: string;
  taughtFrom: string[];
}

type Checked = { name: string; readBack?: ReadBack };

/** Something unusable never replaces an earlier file. Its failing crops are drawn in `sheet`. */
async function saveUnlessWorse(
  path: string,
  sheet: string,
  groups: readonly Checked[],
  save: () => void,
): Promise<Pick<Taught, 'written' | 'kept' | 'earlier' | 'failures'>> {
  const failed = groups.flatMap(({ name, readBack }) =>
    readBack?.fault ? { name, ...readBack, cause: readBack.fault } : [],
  );
  const isKept = failed.length > 0 && existsSync(path);
  const earlier = isKept ? null : keepEarlier(path);
  if (!isKept) save();
  const sections = failed.map(({ name, failing }) => ({
    heading: `${name}: label > reading`,
    crops: spread(failing, FAILING_CROPS_SHOWN).map(({ sample, read }) => ({
      image: sample.image,
      caption: `${sample.text ?? 'none'} > ${read ?? 'unread'}`,
    })),
  }));
  if (failed.length > 0) await writeCropSheet(sheet, sections);
  else rmSync(sheet, { force: true });
  const failures = failed.map(({ name, cause, failing }) => ({
    group: name,
    cause,
    sheet,
    crops: failing.map(({ sample, read }) => ({ where: sample.where ?? sample.field, label: sample.text, read })),
  }));
  return { written: isKept ? [] : [path], kept: isKept ? [path] : [], earlier: earlier ? [earlier] : [], failures };
}

const sortedOnce = (ids: string[]): string[] => [...new Set(ids)].sort();

export async function saveTaughtFont(
  { font, report }: { font: Font; report: TeachReport },
  { source, fontDir, taughtFrom }: Target,
): Promise<Taught> {
  if (font.groups.length === 0) {
    const cause = `nothing could be learned (${report.untaught.map((one) => `${one.name}: ${one.reason}`).join('; ')})`;
    throw new InputError(source, cause, 'Check that each box holds one number, and that the labels belong to it.');
  }
  const fontFile = join(fontDir, FONT_FILE);
  const saved = await saveUnlessWorse(
    fontFile,
    join(fontDir, 'failing-crops.png'),
    [...report.groups, ...report.untaught],
    () => saveFont(fontDir, { ...font, taughtFrom: sortedOnce(taughtFrom) }),
  );
  return { ...NOTHING_TAUGHT, ...report, ...saved, fontFile };
}

export async function teachAndSaveClasses(
  group: string,
  samples: Sample[],
  path: string,
  taughtFrom: string[],
): Promise<Taught> {
  if (samples.every(({ text }) => text === null))
    throw new InputError(
      samples[0].where ?? group,
      `every crop of ${group} is labelled none`,
      'Label a few of each class.',
    );
  const { classes, report } = teachClasses(group, samples);
  const saved = await saveUnlessWorse(path, join(dirname(path), `${group}-failing-crops.png`), [report], () =>
    saveClasses(path, { ...classes, taughtFrom: sortedOnce(taughtFrom) }),
  );
  return { ...NOTHING_TAUGHT, ...saved, classGroups: [report] };
}

/** A font's report with those of classes. */
export function joined(font: Taught, classes: readonly Taught[]): Taught {
  const all = <Key extends 'classGroups' | 'written' | 'kept' | 'earlier' | 'failures'>(key: Key): Taught[Key] =>
    [font, ...classes].flatMap((one) => one[key] as unknown[]) as Taught[Key];
  return {
    ...font,
    classGroups: all('classGroups'),
    written: all('written'),
    kept: all('kept'),
    earlier: all('earlier'),
    failures: all('failures'),
  };
}
