import { groupBy } from '../../core/lists.ts';
import { percentile } from '../../core/statistics.ts';
import { type Sample, spread } from '../../vision/digits/index.ts';
import { type OcrGuess, type Settled, settleLabels } from '../../vision/digits/teach/ocr-labels.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { guessNumber } from '../../vision/text/number-guess.ts';
import { groupLookAlikes } from '../suggest/look-alikes.ts';
import type { TeachingFootage } from './from-recordings.ts';
import { questionFile } from './questions.ts';

/** Each takes the general reader about a tenth of a second. */
const CROPS_A_GROUP = 150;

/** One crop for each picture that the number fields show. */
export async function lookAlikeCrops({ recordings, fields: all, size }: TeachingFootage): Promise<Sample[]> {
  const crops: Sample[] = [];
  for (const recording of recordings) {
    for (const [group, fields] of groupBy(all, (field) => field.group)) {
      const { groups } = await groupLookAlikes(recording, { size, fields, tolerance: 'normal' });
      // What shows far more briefly than the rest is on its way in or out.
      const fewestFrames =
        percentile(
          groups.map(({ frames }) => frames),
          0.8,
        ) / 8;
      for (const { whole, stretches } of groups.filter(({ frames }) => frames > fewestFrames)) {
        const { field, fromMs } = stretches[0];
        crops.push({ field, group, image: whole, text: null, where: `${recording.dir}: ${field} at ${fromMs} ms` });
      }
    }
  }
  return crops;
}

/** Has the general reader label crops, and their shapes judge it. `answers` are a person's, by each crop's file. */
export async function labelByReading(
  crops: readonly Sample[],
  answers = new Map<string, string | null>(),
): Promise<Settled> {
  const groups: Settled[] = [];
  await withTextModels(async (models) => {
    for (const own of groupBy(crops, ({ group }) => group).values()) {
      const guesses: OcrGuess[] = [];
      for (const sample of spread(own, CROPS_A_GROUP)) {
        const typed = answers.get(questionFile(sample.image));
        const guess =
          typed === undefined ? await guessNumber(models, sample.image) : { text: typed, isAgreed: true, others: [] };
        guesses.push({ sample, ...guess, isTyped: typed !== undefined });
      }
      groups.push(settleLabels(guesses));
    }
  });
  return { labelled: groups.flatMap(({ labelled }) => labelled), unsure: groups.flatMap(({ unsure }) => unsure) };
}
