import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { suggest } from '../../files/suggest.ts';
import { findLabelled, type LabelledRecording, profileFor } from '../../gate/find.ts';
import { replayAndScore } from '../../gate/replay.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { distorted } from './distorted-world.ts';
import { DISTORTIONS, type Distortion } from './distortions.ts';

export interface StressOptions {
  profile: string[];
  accuracy: number;
  seed: number;
  only?: string[];
  onProgress?(doing: string): void;
}

export interface Trial {
  accuracy: number;
  weakest: string;
  /** Frames that gave a wrong value, as against none. */
  wrong: number;
}

export interface DistortionLimit {
  distortion: string;
  unit: string;
  /** The harshest level that still met the accuracy, or null if not even the mildest did. */
  survives: number | null;
  /** Of the levels. */
  share: number;
  fails: (Trial & { level: number }) | null;
}

export interface ProfileStress {
  profile: string;
  /** With no distortion. A profile that fails this survives nothing. */
  clean: Trial;
  /** The mean share of the levels that it survives. */
  robustness: number;
  distortions: DistortionLimit[];
}

async function trial(
  loaded: LoadedBot,
  footage: LabelledRecording[],
  spoil?: () => ReturnType<Distortion['prepare']>,
): Promise<Trial> {
  const worst: Trial = { accuracy: 1, weakest: '', wrong: 0 };
  for (const { recording, labels } of footage) {
    const { score } = await replayAndScore(recording, loaded.bot, {
      identity: loaded.definition,
      labels,
      through: spoil && ((world) => distorted(world, loaded.bot.size, spoil())),
    });
    if (!score) throw new InputError(recording.dir, 'none of its labels meets a frame', 'Label more of it.');
    if (score.accuracy < worst.accuracy) Object.assign(worst, { accuracy: score.accuracy, weakest: score.weakest });
    worst.wrong += score.readings.reduce((sum, { wrong }) => sum + wrong, 0);
  }
  return worst;
}

async function endure(
  loaded: LoadedBot,
  footage: LabelledRecording[],
  distortion: Distortion,
  options: StressOptions,
): Promise<DistortionLimit> {
  const { name, unit, levels } = distortion;
  const endurance: DistortionLimit = { distortion: name, unit, survives: null, share: 0, fails: null };
  for (const [at, level] of levels.entries()) {
    options.onProgress?.(`${loaded.file.dir}: ${name} ${level} ${unit}`);
    const result = await trial(loaded, footage, () => distortion.prepare(level, new Random(options.seed)));
    if (result.accuracy < options.accuracy) return { ...endurance, fails: { level, ...result } };
    Object.assign(endurance, { survives: level, share: (at + 1) / levels.length });
  }
  return endurance;
}

function chosenDistortions(only: string[] | undefined): Distortion[] {
  const names = DISTORTIONS.map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown) throw new InputError('--only', `there is no distortion called "${unknown}"`, suggest(unknown, names));
  return DISTORTIONS.filter(({ name }) => only?.includes(name) ?? true);
}

/** How much of each distortion each profile survives. The most robust comes first. */
export async function stress(paths: string[], options: StressOptions): Promise<ProfileStress[]> {
  const chosen = chosenDistortions(options.only);
  const found = findLabelled(paths, true);
  const profiles =
    options.profile.length > 0
      ? options.profile
      : [
          profileFor(
            found.map(({ recording }) => recording),
            undefined,
          ),
        ];
  const reports: ProfileStress[] = [];
  for (const profile of profiles) {
    const loaded = await loadBot(profile);
    try {
      const footage = loaded.bot.script ? found : findLabelled(paths);
      const clean = await trial(loaded, footage);
      const distortions: DistortionLimit[] = [];
      for (const distortion of clean.accuracy >= options.accuracy ? chosen : [])
        distortions.push(await endure(loaded, footage, distortion, options));
      reports.push({
        profile,
        clean,
        robustness: distortions.reduce((sum, { share }) => sum + share, 0) / chosen.length,
        distortions,
      });
    } finally {
      await loaded.close();
    }
  }
  return reports.sort((a, b) => b.robustness - a.robustness);
}
