import type { NumberField } from '../../api/numbers.ts';
import { InputError } from '../../core/errors.ts';
import { fitFrame } from '../../core/resample.ts';
import type { Recording } from '../../recording/recording.ts';
import { type Footage, labelFromCountdown, type TeachReport, teachFont } from '../../vision/digits/index.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { labelByReading, lookAlikeCrops } from './by-reading.ts';
import { writeContactSheet } from './contact-sheet.ts';
import { saveInProfile, type TeachingFootage } from './from-recordings.ts';
import type { Taught } from './taught.ts';

/** A countdown is followed closely for this long. More of it would teach nothing new. */
const FOLLOWED_MS = 120_000;
const COUNTDOWN_INTERVAL_MS = 180;
/** Other fields change slowly, so their crops are spread over the whole recording. */
const OTHER_CROPS = 90;
const MOST_WRONG_SHARE = 0.05;

async function footageOf(recording: Recording, { fields, size }: TeachingFootage): Promise<Footage[]> {
  const footage = fields.map(({ name, group, countdown }): Footage => ({ field: name, group, countdown, crops: [] }));
  const otherIntervalMs = Math.max(COUNTDOWN_INTERVAL_MS, recording.durationMs / OTHER_CROPS);
  for (const { ms, stored } of recording.storedFrames()) {
    const isDue = ({ countdown }: NumberField, at: number): boolean => {
      const sinceMs = ms - (footage[at].crops.at(-1)?.ms ?? Number.NEGATIVE_INFINITY);
      return countdown ? ms <= FOLLOWED_MS && sinceMs >= COUNTDOWN_INTERVAL_MS : sinceMs >= otherIntervalMs;
    };
    if (!fields.some(isDue)) continue;
    const frame = fitFrame(await stored.load(), size);
    for (const [at, field] of fields.entries()) {
      const image = isDue(field, at) && frame.crop(field.region);
      if (image) footage[at].crops.push({ ms, image });
    }
  }
  return footage;
}

/** Labels taken from the timer's shapes have no countdown to prove them. A group that contradicts its own is read instead. */
function doubtfulGroups({ groups }: TeachReport, { fields }: TeachingFootage): string[] {
  return groups
    .filter(({ name }) => fields.some(({ group, countdown }) => group === name && !countdown))
    .filter(({ crossValidated: { right, wrong } }) => wrong > MOST_WRONG_SHARE * (right + wrong))
    .map(({ name }) => name);
}

/** Teaches a profile with no labels, and ignores any that the recordings have. */
export async function teachFromCountdown(source: TeachingFootage): Promise<Taught> {
  if (!source.fields.some((field) => field.countdown)) {
    throw new InputError(source.profilePath, 'this profile has no countdown', 'Teach it from labels.');
  }
  const footage: Footage[] = [];
  for (const recording of source.recordings) footage.push(...(await footageOf(recording, source)));
  const { samples, failures } = labelFromCountdown(footage);
  if (samples.length === 0) {
    throw new InputError(
      source.recordings.map(({ dir }) => dir).join(', '),
      `no countdown could be followed: ${[...failures.values()][0]}`,
      "Check the profile's timer rectangle, and record about 45 s in which the timer runs down to 0. Or teach from labels.",
    );
  }
  const whyAbsent = (group: string): string => failures.get(group) ?? 'it was not recorded';
  const first = teachFont(samples);
  const doubtful = doubtfulGroups(first.report, source);
  for (const group of doubtful)
    failures.set(group, "the timer's digits gave it labels that disagree, so it needs labels");
  const fields = source.fields.filter(({ group }) => failures.has(group));
  const crops = fields.length > 0 ? await lookAlikeCrops({ ...source, fields }) : [];
  const { labelled: read } = await withTextModels((models) => labelByReading(models, crops));
  const trusted = [...samples.filter(({ group = '' }) => !doubtful.includes(group)), ...read];
  const learned = fields.length > 0 ? teachFont(trusted) : first;
  const taught = await saveInProfile(source, learned, whyAbsent);
  return { ...taught, contactSheet: await writeContactSheet(source.fontDir, trusted, learned.font) };
}
