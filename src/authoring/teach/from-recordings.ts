import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ClassField } from '../../api/classes.ts';
import type { NumberField } from '../../api/numbers.ts';
import { InputError } from '../../core/errors.ts';
import { contains, formatRect, formatSize, type Size, wholeOf } from '../../core/geometry.ts';
import { groupBy } from '../../core/lists.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { FONT_FOLDER, profileAsset } from '../../profile/profile.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import { type Label, matchFields, NONE, readLabels } from '../../recording/labels.ts';
import { footageId, LABELS_FILE, recordingFile } from '../../recording/manifest.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { classifierFile } from '../../vision/classes/index.ts';
import { type Sample, teachFont } from '../../vision/digits/index.ts';
import { labelledCrops } from './labelled-crops.ts';
import { joined, NOTHING_TAUGHT, saveTaughtFont, type Taught, teachAndSaveClasses } from './taught.ts';

/** Recordings, and what a profile says of the numbers and classes in them. */
export interface TeachingFootage {
  recordings: Recording[];
  fields: NumberField[];
  classFields: ClassField[];
  size: Size;
  profilePath: string;
  fontDir: string;
}

export async function openFootage(recordingDirs: readonly string[], profileDir: string): Promise<TeachingFootage> {
  const { file, definition, settings } = await loadProfile(profileDir);
  const fields = definition.numberFields?.(settings) ?? [];
  const classFields = definition.classFields?.(settings) ?? [];
  if (fields.length + classFields.length === 0) {
    throw new InputError(file.path, `the ${file.bot} bot reads no taught numbers here`, 'There is nothing to teach.');
  }
  const outside = [...fields, ...classFields].find(({ region }) => !contains(wholeOf(settings.size), region));
  if (outside) {
    const cause = `${outside.name} (${formatRect(outside.region)}) is outside the ${formatSize(settings.size)} canvas`;
    throw new InputError(file.path, cause, 'Correct that rectangle.');
  }
  const recordings = recordingDirs.map((dir) => openRecording(dir));
  return {
    recordings,
    fields,
    classFields,
    size: settings.size,
    profilePath: file.path,
    fontDir: profileAsset(file, FONT_FOLDER),
  };
}

const idsOf = ({ recordings }: TeachingFootage): string[] => recordings.map(({ manifest }) => footageId(manifest));

/** Saves a font in the footage's profile, and says which of its groups were left out for `whyAbsent`. */
export async function saveInProfile(
  footage: TeachingFootage,
  learned: ReturnType<typeof teachFont>,
  whyAbsent: (group: string) => string,
): Promise<Taught> {
  const { recordings, fields, fontDir } = footage;
  const source = recordings.map(({ dir }) => dir).join(', ');
  const taught = await saveTaughtFont(learned, { source, fontDir, taughtFrom: idsOf(footage) });
  await rememberFootage(dirname(footage.profilePath), recordings);
  const met = [...taught.groups, ...taught.untaught].map(({ name }) => name);
  const absent = [...new Set(fields.map(({ group }) => group))].filter((name) => !met.includes(name));
  return {
    ...taught,
    untaught: [...taught.untaught, ...absent.map((name) => ({ name, reason: whyAbsent(name) }))],
    warnings: recordings.flatMap(({ loss }) => loss ?? []),
  };
}

/** The labels of number and class fields. Those of events and other readings are no concern of teaching. */
function teachingLabels(
  path: string,
  { fields, classFields }: TeachingFootage,
): { labels: Label[]; strangers: string[] } {
  const names = [...fields, ...classFields].map(({ name }) => name);
  const all = readLabels(path);
  const isTaught = ({ field }: Label): boolean => names.some((name) => name.toLowerCase() === field.toLowerCase());
  const labels = matchFields(all.filter(isTaught), names);
  if (labels.length === 0 && fields.length === 0)
    throw new InputError(path, 'no class field is labelled', `Label fields such as ${names[0]}.`);
  if (labels.length === 0) {
    const nextStep = `Label fields such as ${names[0]}, or teach with --auto or --from-countdown, which need no labels.`;
    throw new InputError(path, 'no number field is labelled', nextStep);
  }
  const strangers = all.filter((label) => !isTaught(label) && /^\d+$/.test(label.value)).map(({ field }) => field);
  return { labels, strangers: [...new Set(strangers)] };
}

const classOf = ({ value }: Label): string | null => (value === NONE ? null : value);

async function teachProfileClasses(footage: TeachingFootage, samples: Sample[]): Promise<Taught[]> {
  const profileDir = dirname(footage.profilePath);
  const taught: Taught[] = [];
  for (const [group = '', own] of groupBy(samples, (sample) => sample.group))
    taught.push(await teachAndSaveClasses(group, own, join(profileDir, classifierFile(group)), idsOf(footage)));
  await rememberFootage(profileDir, footage.recordings);
  return taught;
}

export async function teachFromLabels(footage: TeachingFootage, labelsPath?: string): Promise<Taught> {
  const [numbers, classes]: Sample[][] = [[], []];
  const warnings: string[] = [];
  for (const recording of footage.recordings) {
    const path = labelsPath ?? recordingFile(recording.dir, LABELS_FILE);
    if (!labelsPath && !existsSync(path)) {
      const nextStep = 'Give labels with --labels, or teach with --auto or --from-countdown, which need none.';
      throw new InputError(recording.dir, `it has no ${LABELS_FILE}`, nextStep);
    }
    const { labels, strangers } = teachingLabels(path, footage);
    warnings.push(
      ...strangers.map((field) => `${path} labels "${field}", which is not a number field of this profile.`),
    );
    const numberCrops = await labelledCrops(recording, labels, footage.fields, footage.size);
    const classCrops = await labelledCrops(recording, labels, footage.classFields, footage.size, classOf);
    if (numberCrops.length + classCrops.length === 0) {
      const nextStep = `Check that the labels fall within its ${recording.durationMs} ms, and that it holds these regions.`;
      throw new InputError(recording.dir, 'no frame shows a labelled number box', nextStep);
    }
    numbers.push(...numberCrops);
    classes.push(...classCrops);
  }
  const font =
    numbers.length > 0 ? await saveInProfile(footage, teachFont(numbers), () => 'it has no labels') : NOTHING_TAUGHT;
  const unlabelled = [
    ...new Set([...(numbers.length > 0 ? [] : footage.fields), ...footage.classFields].map(({ group }) => group)),
  ]
    .filter((group) => classes.every((sample) => sample.group !== group))
    .map((group) => `${group} has no labels here, and was left as it was.`);
  return {
    ...joined(font, await teachProfileClasses(footage, classes)),
    warnings: [...font.warnings, ...warnings, ...unlabelled],
  };
}
