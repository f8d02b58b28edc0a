import { InputError } from '../../core/errors.ts';
import { groupBy } from '../../core/lists.ts';
import {
  type Footage,
  labelFromCountdown,
  type Sample,
  spread,
  type TeachReport,
  teachFont,
} from '../../vision/digits/index.ts';
import { type TextModels, withTextModels } from '../../vision/text/models.ts';
import { guessNumber } from '../../vision/text/number-guess.ts';
import { labelByReading, lookAlikeCrops } from './by-reading.ts';
import { writeContactSheet } from './contact-sheet.ts';
import { saveInProfile, type TeachingFootage } from './from-recordings.ts';
import type { Taught } from './taught.ts';
import { checkTimers, cropsInTime } from './timer-check.ts';

const MOST_WRONG_SHARE = 0.05;
const WITNESSED_VALUES = 6;
/** A reader that misreads some digits leaves their values unread, and so follows less of the countdown than shapes do. */
const LEAST_TICKS_SHARE = 0.9;

type Learned = ReturnType<typeof teachFont>;

/** Labels, the font that they teach, and why each group that has none was left out. */
interface Lesson {
  samples: Sample[];
  learned: Learned;
  failures: Map<string, string>;
}

const digitsOf = (text: string | null): string => (text ?? '').replace(/\D/g, '').replace(/^0+(?=\d)/, '');

/** By shape alone, a letter of a caption or a unit can pass for a digit. The general reader then sees another length. */
async function witness(models: TextModels, samples: readonly Sample[]): Promise<'agrees' | 'objects' | 'unsure'> {
  const values = [...groupBy(samples, ({ text }) => digitsOf(text))].sort(([a], [b]) => Number(a) - Number(b));
  let [same, otherLength] = [0, 0];
  for (const [digits, crops] of spread(values, WITNESSED_VALUES)) {
    const { text, isAgreed } = await guessNumber(models, crops[crops.length >> 1].image);
    same += Number(isAgreed && digitsOf(text) === digits);
    otherLength += Number(isAgreed && digitsOf(text).length !== digits.length);
  }
  if (otherLength >= Math.min(2, values.length) && 2 * otherLength >= same) return 'objects';
  return same >= WITNESSED_VALUES / 2 ? 'agrees' : 'unsure';
}

/** Labels taken from the timer's shapes have no countdown to prove them, so they must at least agree with each other. */
function contradictsItself({ groups }: TeachReport, group: string): boolean {
  const { right = 0, wrong = 0 } = groups.find(({ name }) => name === group)?.crossValidated ?? {};
  return wrong > MOST_WRONG_SHARE * (right + wrong);
}

class CountdownTeacher {
  readonly #source: TeachingFootage;
  readonly #footage: Footage[];
  readonly #models: TextModels;
  readonly #timerGroups: string[];

  constructor(source: TeachingFootage, footage: Footage[], models: TextModels) {
    this.#source = source;
    this.#footage = footage;
    this.#models = models;
    this.#timerGroups = source.fields.flatMap(({ group, countdown }) => (countdown ? group : []));
  }

  /** Shapes come first, as they need no known typeface. Whichever labels are used, the font must read a countdown. */
  async teach(): Promise<Lesson> {
    const { samples, failures } = labelFromCountdown(this.#footage);
    if (samples.length === 0) return (await this.#byReading(0)) ?? this.#refuse([...failures.values()][0]);
    const byShape = { samples, failures, learned: teachFont(samples) };
    const { falls, ticks, reachesEnd, fault } = checkTimers(byShape.learned.font, this.#footage);
    const timers = samples.filter(({ group = '' }) => this.#timerGroups.includes(group));
    const said = await witness(this.#models, timers);
    const isSound = falls && !fault && (reachesEnd || said === 'agrees');
    const read = isSound && said !== 'objects' ? null : await this.#byReading(ticks * LEAST_TICKS_SHARE);
    if (read) return read;
    if (isSound) return this.#withOthersRead(byShape, said === 'agrees');
    return this.#refuse(
      fault ?? 'it was not seen to run down to 0, so a mark beside it may have been taken for a digit',
    );
  }

  async #read(isWanted: (group: string) => boolean): Promise<Sample[]> {
    const fields = this.#source.fields.filter(({ group }) => isWanted(group));
    const crops = fields.length > 0 ? await lookAlikeCrops({ ...this.#source, fields }) : [];
    return (await labelByReading(this.#models, crops)).labelled;
  }

  async #byReading(leastTicks: number): Promise<Lesson | null> {
    const timers = await this.#read((group) => this.#timerGroups.includes(group));
    if (timers.length === 0) return null;
    const { falls, ticks, fault } = checkTimers(teachFont(timers).font, this.#footage);
    if (!falls || fault || ticks < leastTicks) return null;
    const samples = [...timers, ...(await this.#read((group) => !this.#timerGroups.includes(group)))];
    return { samples, learned: teachFont(samples), failures: new Map() };
  }

  /** `canRead`: the general reader knows this game's digits, so its word counts against the other groups' labels. */
  async #withOthersRead({ samples, learned, failures }: Lesson, canRead: boolean): Promise<Lesson> {
    for (const [group = '', own] of groupBy(samples, (sample) => sample.group)) {
      if (this.#timerGroups.includes(group)) continue;
      if (contradictsItself(learned.report, group) || (canRead && (await witness(this.#models, own)) === 'objects'))
        failures.set(group, "the timer's digits gave it labels that disagree, so it needs labels");
    }
    if (failures.size === 0) return { samples, learned, failures };
    const kept = samples.filter(({ group = '' }) => !failures.has(group));
    const all = [...kept, ...(await this.#read((group) => failures.has(group)))];
    return { samples: all, learned: teachFont(all), failures };
  }

  #refuse(why: string): never {
    throw new InputError(
      this.#source.recordings.map(({ dir }) => dir).join(', '),
      `no countdown could be followed: ${why}`,
      "Draw the profile's timer rectangle round the digits alone, and record about 45 s in which the timer runs down to 0. Or teach from labels.",
    );
  }
}

/** Teaches a profile with no labels, and ignores any that the recordings have. */
export async function teachFromCountdown(source: TeachingFootage): Promise<Taught> {
  if (!source.fields.some((field) => field.countdown)) {
    throw new InputError(source.profilePath, 'this profile has no countdown', 'Teach it from labels.');
  }
  const footage = await cropsInTime(source);
  const { samples, learned, failures } = await withTextModels((models) =>
    new CountdownTeacher(source, footage, models).teach(),
  );
  const whyAbsent = (group: string): string => failures.get(group) ?? 'no number could be read in it with certainty';
  const taught = await saveInProfile(source, learned, whyAbsent);
  return { ...taught, contactSheet: await writeContactSheet(source.fontDir, samples, learned.font) };
}
