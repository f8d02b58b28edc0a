import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { NumberField } from '../../api/numbers.ts';
import { InputError } from '../../core/errors.ts';
import { contains, formatRect, formatSize, type Size, wholeOf } from '../../core/geometry.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { FONT_FOLDER, profileAsset } from '../../profile/profile.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import { type Label, matchFields, readLabels } from '../../recording/labels.ts';
import { footageId, LABELS_FILE, recordingFile } from '../../recording/manifest.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import type { Sample } from '../../vision/digits/index.ts';
import { labelledCrops } from './labelled-crops.ts';
import { type Taught, teachAndSave } from './taught.ts';

/** Recordings, and what a profile says of the numbers in them. */
export interface TeachingFootage {
  recordings: Recording[];
  fields: NumberField[];
  size: Size;
  profilePath: string;
  fontDir: string;
}

export async function openFootage(recordingDirs: readonly string[], profileDir: string): Promise<TeachingFootage> {
  const { file, definition, settings } = await loadProfile(profileDir);
  const fields = definition.numberFields?.(settings) ?? [];
  if (fields.length === 0) {
    throw new InputError(file.path, `the ${file.bot} bot reads no taught numbers here`, 'There is nothing to teach.');
  }
  const outside = fields.find(({ region }) => !contains(wholeOf(settings.size), region));
  if (outside) {
    const cause = `${outside.name} (${formatRect(outside.region)}) is outside the ${formatSize(settings.size)} canvas`;
    throw new InputError(file.path, cause, 'Correct that rectangle.');
  }
  const recordings = recordingDirs.map((dir) => openRecording(dir));
  return { recordings, fields, size: settings.size, profilePath: file.path, fontDir: profileAsset(file, FONT_FOLDER) };
}

/** Teaches the footage's profile, and says which of its groups were left out for `whyAbsent`. */
export function teachFromFootage(
  footage: TeachingFootage,
  samples: Sample[],
  whyAbsent: (group: string) => string,
): Taught {
  const { recordings, fields, fontDir } = footage;
  const source = recordings.map(({ dir }) => dir).join(', ');
  const taughtFrom = recordings.map(({ manifest }) => footageId(manifest));
  const taught = teachAndSave(samples, { source, fontDir, taughtFrom });
  rememberFootage(dirname(footage.profilePath), recordings);
  const absent = [...new Set(fields.map(({ group }) => group))].filter((name) =>
    samples.every((s) => s.group !== name),
  );
  return {
    ...taught,
    untaught: [...taught.untaught, ...absent.map((name) => ({ name, reason: whyAbsent(name) }))],
    warnings: recordings.flatMap(({ loss }) => loss ?? []),
  };
}

/** The labels of number fields. Those of events and other readings are no concern of teaching. */
function numberLabels(path: string, fields: readonly NumberField[]): { labels: Label[]; strangers: string[] } {
  const names = fields.map(({ name }) => name);
  const all = readLabels(path);
  const isNumber = ({ field }: Label): boolean => names.some((name) => name.toLowerCase() === field.toLowerCase());
  const labels = matchFields(all.filter(isNumber), names);
  if (labels.length === 0) {
    const nextStep = `Label fields such as ${names[0]}, or teach with --from-countdown, which needs no labels.`;
    throw new InputError(path, 'no number field is labelled', nextStep);
  }
  const strangers = all.filter((label) => !isNumber(label) && /^\d+$/.test(label.value)).map(({ field }) => field);
  return { labels, strangers: [...new Set(strangers)] };
}

export async function teachFromLabels(footage: TeachingFootage, labelsPath?: string): Promise<Taught> {
  const samples: Sample[] = [];
  const warnings: string[] = [];
  for (const recording of footage.recordings) {
    const path = labelsPath ?? recordingFile(recording.dir, LABELS_FILE);
    if (!labelsPath && !existsSync(path)) {
      const nextStep = 'Give labels with --labels, or teach with --from-countdown, which needs none.';
      throw new InputError(recording.dir, `it has no ${LABELS_FILE}`, nextStep);
    }
    const { labels, strangers } = numberLabels(path, footage.fields);
    warnings.push(
      ...strangers.map((field) => `${path} labels "${field}", which is not a number field of this profile.`),
    );
    const crops = await labelledCrops(recording, labels, footage.fields, footage.size);
    if (crops.length === 0) {
      const nextStep = `Check that the labels fall within its ${recording.durationMs} ms, and that it holds these regions.`;
      throw new InputError(recording.dir, 'no frame shows a labelled number box', nextStep);
    }
    samples.push(...crops);
  }
  const taught = teachFromFootage(footage, samples, () => 'it has no labels');
  return { ...taught, warnings: [...taught.warnings, ...warnings] };
}
