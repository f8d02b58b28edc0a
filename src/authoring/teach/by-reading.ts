import { groupBy } from '../../core/lists.ts';
import { percentile } from '../../core/statistics.ts';
import { type Sample, spread } from '../../vision/digits/index.ts';
import { type OcrGuess, type Settled, settleLabels } from '../../vision/digits/teach/ocr-labels.ts';
import type { TextModels } from '../../vision/text/models.ts';
import { guessNumber } from '../../vision/text/number-guess.ts';
import { type Group, groupLookAlikes } from '../suggest/look-alikes.ts';
import type { TeachingFootage } from './from-recordings.ts';
import { questionFile } from './questions.ts';

/** Each takes the general reader about a tenth of a second. */
const CROPS_A_GROUP = 150;

/** A picture that stays this long is no step of a fade or a slide, however long others stay. */
const AT_REST_MS = 250;

const longestMs = ({ stretches }: Group): number => Math.max(...stretches.map(({ fromMs, toMs }) => toMs - fromMs));

/** Leaves out what shows for an instant, and far more briefly than the rest: it is on its way in or out. */
function atRest(groups: readonly Group[]): Group[] {
  const fewestFrames =
    percentile(
      groups.map(({ frames }) => frames),
      0.8,
    ) / 8;
  return groups.filter((group) => group.frames > fewestFrames || longestMs(group) >= AT_REST_MS);
}

/** The longest seen come first, and are all kept: whatever passes behind a number makes many brief pictures of it. */
function fewOf(groups: readonly Group[], count: number): Group[] {
  const half = Math.ceil(count / 2);
  return [...groups.slice(0, half), ...spread(groups.slice(half), count - half)];
}

/** One crop for each picture that the number fields show. */
export async function lookAlikeCrops({ recordings, fields: all, size }: TeachingFootage): Promise<Sample[]> {
  const crops: Sample[] = [];
  for (const recording of recordings) {
    for (const [group, fields] of groupBy(all, (field) => field.group)) {
      const { groups } = await groupLookAlikes(recording, { size, fields, tolerance: 'normal' });
      for (const { whole, stretches } of fewOf(atRest(groups), Math.floor(CROPS_A_GROUP / recordings.length) || 1)) {
        const { field, fromMs } = stretches[0];
        crops.push({ field, group, image: whole, text: null, where: `${recording.dir}: ${field} at ${fromMs} ms` });
      }
    }
  }
  return crops;
}

/** Has the general reader label crops, and their shapes judge it. `answers` are a person's, by each crop's file. */
export async function labelByReading(
  models: TextModels,
  crops: readonly Sample[],
  answers = new Map<string, string | null>(),
): Promise<Settled> {
  const groups: Settled[] = [];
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
  return { labelled: groups.flatMap(({ labelled }) => labelled), unsure: groups.flatMap(({ unsure }) => unsure) };
}
