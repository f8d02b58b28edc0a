import { InputError } from '../../core/errors.ts';
import { type Font, type Sample, type TeachReport, teachFont } from '../../vision/digits/index.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { labelByReading, lookAlikeCrops } from './by-reading.ts';
import { writeContactSheet } from './contact-sheet.ts';
import { saveInProfile, type TeachingFootage } from './from-recordings.ts';
import { readUnlabelled } from './from-samples.ts';
import { readAnswers, writeQuestions } from './questions.ts';
import { saveTaughtFont, type Taught } from './taught.ts';
import { checkTimers, cropsInTime } from './timer-check.ts';

type Save = (learned: { font: Font; report: TeachReport }) => Promise<Taught>;

async function teachUnlabelled(crops: readonly Sample[], fontDir: string, save: Save): Promise<Taught> {
  const answers = readAnswers(fontDir);
  const { labelled: samples, unsure } = await withTextModels((models) => labelByReading(models, crops, answers));
  const file = await writeQuestions(fontDir, unsure, answers);
  if (samples.length === 0) {
    const nextStep =
      unsure.length > 0 ? `Type the values in ${file}, and teach again.` : 'Check that each box holds a number.';
    throw new InputError(
      crops[0]?.where ?? fontDir,
      'no number could be read with certainty here or in the other crops',
      nextStep,
    );
  }
  const learned = teachFont(samples);
  const taught = await save(learned);
  const contactSheet = await writeContactSheet(fontDir, samples, learned.font);
  return { ...taught, contactSheet, questions: unsure.length > 0 ? { file, count: unsure.length } : undefined };
}

export async function teachSamplesUnlabelled(csvPath: string, fontDir: string): Promise<Taught> {
  const save: Save = (learned) => saveTaughtFont(learned, { source: csvPath, fontDir, taughtFrom: [] });
  return teachUnlabelled(await readUnlabelled(csvPath), fontDir, save);
}

/** Teaches a profile's number fields from one crop of each look. Labels in the recordings are ignored. */
export async function teachProfileUnlabelled(footage: TeachingFootage): Promise<Taught> {
  if (footage.fields.length === 0)
    throw new InputError(footage.profilePath, 'this bot has no number fields', 'Teach its classes from labels.');
  return teachUnlabelled(await lookAlikeCrops(footage), footage.fontDir, async (learned) => {
    const timers = await cropsInTime({ ...footage, fields: footage.fields.filter(({ countdown }) => countdown) });
    const { fault } = checkTimers(learned.font, timers);
    if (!fault) return saveInProfile(footage, learned, () => 'no number could be read in it with certainty');
    const cause = `the general reader misreads these digits: as it has them, ${fault}`;
    throw new InputError(footage.recordings.map(({ dir }) => dir).join(', '), cause, { kind: 'teachFromCountdown' });
  });
}
