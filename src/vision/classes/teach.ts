import type { Size } from '../../core/geometry.ts';
import { groupBy } from '../../core/lists.ts';
import { median, percentile } from '../../core/statistics.ts';
import { spread } from '../digits/teach/draft.ts';
import { type ReadBack, readBack } from '../digits/teach/read-back.ts';
import type { Sample } from '../digits/teach/sample.ts';
import type { Classes, TaughtClass } from './classes-file.ts';
import { Classifier } from './classifier.ts';
import { distance, doubleOf, envelopeOf, halved, type Thumbnail, thumbnailSize } from './thumbnail.ts';

const MOST_CROPS = 60;
const MOST_EXAMPLES = 12;
const FOLDS = 3;
/** In levels: what video and rescaling do to a picture, and what is too little for an example of its own. */
const NOISE = 9;
const SAME = 3;
const FARTHEST = 255;
/** With fewer labelled places than this, one wrong label would pass for variety. */
const ENOUGH_TO_VARY = 4;

type Crop = Sample & { thumbnail: Thumbnail; fold: number };

export interface ClassReport {
  name: string;
  classes: { name: string | null; crops: number }[];
  readBack: ReadBack;
}

function slackOf(crops: readonly Crop[]): Uint8Array {
  const few = spread([...groupBy(crops, (crop) => crop.row ?? crop).values()], 15).map(([{ thumbnail }]) => thumbnail);
  if (few.length < ENOUGH_TO_VARY) return new Uint8Array(few[0].length);
  return few[0].map((_, at) => {
    const levels = few.map((thumbnail) => thumbnail[at]);
    return Math.min(FARTHEST, 1.5 * (percentile(levels, 0.7) - percentile(levels, 0.3)));
  });
}

/** Takes next whichever crop is least like those taken. `spread` is how far the others then were from them. */
function examplesOf(crops: readonly Crop[], size: Size): Omit<TaughtClass, 'name' | 'limit'> & { spread: number } {
  const slack = slackOf(crops);
  const examples: Thumbnail[] = [];
  const distances = crops.map(() => FARTHEST);
  let usual = 0;
  for (let next = crops.length >> 1; examples.length < MOST_EXAMPLES && distances[next] > SAME; ) {
    examples.push(crops[next].thumbnail);
    const envelope = envelopeOf(crops[next].thumbnail, size, slack);
    for (const [at, { thumbnail }] of crops.entries())
      distances[at] = distance(thumbnail, envelope, size, distances[at]);
    if (examples.length === 1) usual = median(distances);
    next = distances.indexOf(Math.max(...distances));
  }
  return { examples, slack, spread: usual };
}

function learnClasses(crops: readonly Crop[], size: Size): TaughtClass[] {
  const drafts = [...groupBy(crops, ({ text }) => text)].map(([name, own]) => ({ name, ...examplesOf(own, size) }));
  return drafts.map(({ name, examples, slack, spread }) => {
    const envelopes = examples.map((example) => envelopeOf(example, size, slack));
    const others = drafts.filter((other) => other.name !== name).flatMap((other) => other.examples);
    let nearest = FARTHEST;
    for (const other of others) for (const envelope of envelopes) nearest = distance(other, envelope, size, nearest);
    // Something never taught may be as like this class as its nearest neighbour is.
    const limit = Math.max(SAME, Math.min(0.6 * nearest, NOISE + 2 * spread));
    return { name, examples, slack, limit: Number(limit.toFixed(1)) };
  });
}

/** A crop that the other rows put in another class has a wrong label, and would spoil both. */
function withoutStrays(crops: readonly Crop[], heldOut: (crop: Crop) => string | null): Crop[] {
  return [...groupBy(crops, ({ text }) => text)].flatMap(([name, own]) => {
    const sound = own.filter((crop) => [name, null].includes(heldOut(crop)));
    return sound.length > own.length / 2 ? sound : own;
  });
}

/** Reads a crop with what was learned without its fold, unless its class is then unknown. */
function heldOutReader(crops: readonly Crop[], size: Size): (crop: Crop) => string | null {
  const folds = [...Array(FOLDS).keys(), -1].map((fold) => {
    const classes = learnClasses(
      crops.filter((crop) => crop.fold !== fold),
      size,
    );
    return { classes, classifier: new Classifier({ size, classes }) };
  });
  return ({ fold, text, image }) => {
    const isKnown = folds[fold].classes.some(({ name }) => name === text);
    return folds[isKnown ? fold : FOLDS].classifier.classify(image).value;
  };
}

/** Learns to tell labelled crops apart. A sample's `text` is its class. */
export function teachClasses(name: string, samples: readonly Sample[]): { classes: Classes; report: ClassReport } {
  const size = thumbnailSize(samples[0].image);
  const byClass = [...groupBy(samples, ({ text }) => text)];
  const crops = byClass.flatMap(([, own]) =>
    [...groupBy(spread(own, MOST_CROPS), (sample) => sample.row ?? sample).values()].flatMap((row, at) =>
      row.map((sample): Crop => ({ ...sample, thumbnail: halved(doubleOf(sample.image, size)), fold: at % FOLDS })),
    ),
  );
  const kept = withoutStrays(crops, heldOutReader(crops, size));
  const heldOut = heldOutReader(kept, size);
  const answers = crops.map((sample) => {
    const read = heldOut(sample);
    return { sample, read, isRight: read === sample.text };
  });
  return {
    classes: { taughtFrom: [], size, classes: learnClasses(kept, size) },
    report: { name, classes: byClass.map(([name, own]) => ({ name, crops: own.length })), readBack: readBack(answers) },
  };
}
