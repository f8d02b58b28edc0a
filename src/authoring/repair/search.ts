// Tries mends in turn, until the script passes on the new plays and still passes on every other recording.
import type { WordReader } from '../../api/words.ts';
import { formatRect, overlaps } from '../../core/geometry.ts';
import type { LabelledRecording } from '../../gate/find.ts';
import { Footage } from '../../gate/play/footage.ts';
import { readPlay } from '../../gate/play/read-play.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { type Moment, momentsOf } from '../codegen/moments.ts';
import { type Diagnosis, diagnose } from './diagnose.ts';
import { editFor, type Mend } from './mends.ts';
import { type Trial, trialOn, type Use, withMended } from './trial.ts';

/** Each trial is a replay. */
const MOST_TRIALS = 40;

export interface Tried extends LabelledRecording {
  /** With the script as it is. */
  trial: Trial;
}

export type Outcome = { mends: Mend[]; trials: Trial[] } | { problem: string };

/** Where all these recordings showed each locator. */
export function usesIn(trials: Trial[]): Pick<Trial, 'uses' | 'pressed'> {
  const uses: Trial['uses'] = new Map();
  for (const [name, own] of trials.flatMap((trial) => [...trial.uses]))
    uses.set(name, [...(uses.get(name) ?? []), ...own]);
  return { uses, pressed: new Set(trials.flatMap(({ pressed }) => [...pressed])) };
}

function harmIn({ recording: { dir }, trial: before }: Tried, after: Trial, mends: readonly Mend[]): string | null {
  if (after.failure) return `it would then fail on ${dir}: ${after.failure.message}`;
  if ((after.accuracy ?? 1) < (before.accuracy ?? 1)) return `it would then fall short of the labels of ${dir}`;
  for (const { locator } of mends.filter((mend) => mend.kind === 'look')) {
    const isNew = ({ region }: Use): boolean => !before.uses.get(locator)?.some((use) => overlaps(use.region, region));
    const stray = after.uses.get(locator)?.find(isNew);
    if (stray) return `${locator} would then match something else in ${dir}, at ${formatRect(stray.region)}`;
  }
  return null;
}

export class MendSearch {
  readonly #loaded: LoadedBot;
  readonly #words: WordReader;
  readonly #sound: Tried[];
  readonly #onProgress: (doing: string) => void;
  readonly #moments = new Map<Tried, Moment[]>();
  #trials = 0;

  /** `sound` are the recordings that pass now. */
  constructor(loaded: LoadedBot, words: WordReader, sound: Tried[], onProgress: (doing: string) => void) {
    this.#loaded = loaded;
    this.#words = words;
    this.#sound = sound;
    this.#onProgress = onProgress;
  }

  /** Why these mends may not be made, if one of the sound recordings says so. */
  harmOf(mends: Mend[]): Promise<string | null> {
    return this.#with(mends, async (mended) => {
      for (const tried of this.#sound) {
        this.#onProgress(`Checking ${tried.recording.dir}`);
        const harm = harmIn(tried, await trialOn(mended, tried), mends);
        if (harm) return harm;
      }
      return null;
    });
  }

  /** `reached` is the step of the first failing play before the last mends, which these must get past. */
  async mend(broken: Tried[], mends: Mend[] = [], reached?: { play: Tried; step: number }): Promise<Outcome> {
    this.#trials++;
    const trials: Trial[] = [];
    const stop = await this.#with(mends, async (mended) => {
      for (const play of broken) {
        this.#onProgress(`Replaying ${play.recording.dir}, with ${mends.length} changes`);
        const trial = mends.length === 0 ? play.trial : await trialOn(mended, play);
        trials.push(trial);
        if (trial.failure) return { play, trial, diagnosis: await this.#diagnose(mended, play, trial) };
      }
      return null;
    });
    if (!stop) {
      const harm = await this.harmOf(mends);
      return harm ? { problem: `A mend was found, but ${harm}` } : { mends, trials };
    }

    const { play, trial, diagnosis } = stop;
    const step = trial.failure?.step ?? Number.POSITIVE_INFINITY;
    const isSetBack = reached && (broken.indexOf(play) - broken.indexOf(reached.play) || step - reached.step) < 0;
    let deeper: string | undefined;
    for (const option of isSetBack ? [] : diagnosis.options) {
      if (
        this.#trials >= MOST_TRIALS ||
        option.some((mend) => mends.some((made) => isSecondTry(made, mend, step === reached?.step)))
      )
        continue;
      const outcome = await this.mend(broken, [...mends, ...option], { play, step });
      if ('mends' in outcome) return outcome;
      deeper ??= outcome.problem;
    }
    const failure = `In ${play.recording.dir}, ${trial.failure?.message.replace(/\.$/, '')}`;
    const { changedFlow } = diagnosis;
    return { problem: changedFlow ? `The flow has changed, as ${changedFlow}. ${failure}` : (deeper ?? failure) };
  }

  async #diagnose({ bot }: LoadedBot, play: Tried, trial: Trial): Promise<Diagnosis> {
    if (!this.#moments.has(play)) {
      const footage = new Footage(play.recording, bot.size);
      this.#moments.set(play, await momentsOf(this.#words, footage, (await readPlay(footage, play.labels)).steps));
    }
    const old = usesIn(this.#sound.map((tried) => tried.trial));
    return diagnose({ words: this.#words, bot, moments: this.#moments.get(play) as Moment[], trial, old });
  }

  #with<Result>(mends: Mend[], work: (mended: LoadedBot) => Promise<Result>): Promise<Result> {
    return mends.length === 0
      ? work(this.#loaded)
      : withMended(this.#loaded, editFor(this.#loaded, mends), this.#words, work);
  }
}

/** One play gives a locator one look, and one step one pop-up. More would be a wrong guess with another on top. */
function isSecondTry(made: Mend, mend: Mend, isSameStep: boolean): boolean {
  if (made.recording !== mend.recording) return false;
  if (made.kind === 'look' && mend.kind === 'look') return made.locator === mend.locator;
  return made.kind === 'popUp' && mend.kind === 'popUp' && isSameStep;
}
