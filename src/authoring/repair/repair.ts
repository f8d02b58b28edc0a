// `bot repair`: what broke in an update, and how to mend it.
import { relative, resolve } from 'node:path';
import { WordReader } from '../../api/words.ts';
import { InputError } from '../../core/errors.ts';
import { findRecordings, type LabelledRecording, profileFor, withLabels } from '../../gate/find.ts';
import { hasSteps } from '../../gate/play/read-play.ts';
import { searchProject } from '../../gate/project.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { PASS_ACCURACY, readPass } from '../../profile/pass.ts';
import { footageId, readManifest } from '../../recording/manifest.ts';
import { openRecording } from '../../recording/recording.ts';
import { readersFrom } from '../../vision/text/languages.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { LocatorList } from '../codegen/locator-list.ts';
import { candidatesFor, shotOf } from './candidates.ts';
import { type Edit, editFor, type Mend, type Scene } from './mends.ts';
import { type Moved, movedIn } from './moved.ts';
import { MendSearch, type Tried, usesIn } from './search.ts';
import { type Trial, trialOn } from './trial.ts';

export interface Change extends Readonly<Edit['changes'][number]> {
  kind: 'broke' | 'popUp';
  recording: string;
  /** How it looked in an older recording, if one shows it, and how it looks now. */
  was: Scene | null;
  now: Scene;
}

export interface Repair {
  profile: string;
  changes: Change[];
  /** Locators that are still found, somewhere else. They need no change. */
  moved: Moved[];
  /** For an incident, until one is chosen: what its lost locator may have become, the likeliest first. */
  choice: { locator: string; was: Scene | null; candidates: { code: string; now: Scene }[] } | null;
  /** The recordings on which the script passes, with the changes if there are any. */
  passing: string[];
  /** Why it cannot be mended. */
  problem: string | null;
  warnings: string[];
  edit: Edit | null;
}

export interface RepairOptions {
  profile?: string;
  /** One of `choice.candidates`, counted from 0. */
  candidate?: number;
  onProgress?(doing: string): void;
}

/** The project's other recordings for this profile: those that name it, that its pass rests on, or that it was made from. */
function othersFor({ file, taughtFrom }: LoadedBot, given: string[]): string[] {
  const ids = [...taughtFrom, ...(readPass(file.dir)?.evidence.map(({ recording }) => recording) ?? [])];
  return searchProject().recordings.filter((dir) => {
    if (given.some((other) => resolve(other) === resolve(dir))) return false;
    try {
      const manifest = readManifest(dir);
      return (
        (manifest.profile !== undefined && relative(manifest.profile, file.dir) === '') ||
        ids.includes(footageId(manifest))
      );
    } catch {
      // A damaged recording of another bot is no concern of this one.
      return false;
    }
  });
}

function sceneIn({ uses }: Pick<Trial, 'uses'>, locator: string): Scene | null {
  const [use] = uses.get(locator) ?? [];
  return use ? { image: shotOf(use.frame).image, region: use.region } : null;
}

function proposal(loaded: LoadedBot, mends: Mend[], old: Pick<Trial, 'uses'>): Pick<Repair, 'changes' | 'edit'> {
  const edit = editFor(loaded, mends);
  const changes = mends.map(
    (mend, at): Change => ({
      ...edit.changes[at],
      kind: mend.kind === 'look' ? 'broke' : 'popUp',
      recording: mend.recording.dir,
      was: sceneIn(old, edit.changes[at].locator),
      now: mend.scene,
    }),
  );
  return { changes, edit };
}

async function fromIncident(
  loaded: LoadedBot,
  words: WordReader,
  search: MendSearch,
  { recording, trial: { stuck } }: Tried,
  old: Pick<Trial, 'uses'>,
  candidate: number | undefined,
): Promise<Partial<Repair>> {
  const shot = stuck && shotOf(stuck.frame);
  const lost: string[] = [];
  for (const name of stuck?.wait.locators ?? []) {
    const reading = await loaded.bot.seeField?.(name, (shot as NonNullable<typeof shot>).frame);
    if (reading?.value === null || reading?.detail?.doubt) lost.push(name);
  }
  const [locator] = lost;
  if (!shot || !locator)
    return { problem: `In ${recording.dir}, the script was not waiting for a locator that it could not find` };
  const targets = await candidatesFor(words, loaded.bot, locator, shot, old.uses.get(locator) ?? []);
  if (targets.length === 0)
    return {
      problem: `In ${recording.dir}, nothing on screen could be ${locator}. Record a play of the game as it is now`,
    };
  const sceneOf = (at: number): Scene => ({ image: shot.image, region: targets[at].region });
  if (candidate === undefined || !targets[candidate]) {
    const codeOf = (at: number): string =>
      'phrase' in targets[at].known ? new LocatorList().codeOf(targets[at]) : 'a picture of it';
    return {
      choice: {
        locator,
        was: sceneIn(old, locator),
        candidates: targets.map((_, at) => ({ code: codeOf(at), now: sceneOf(at) })),
      },
    };
  }
  const mends: Mend[] = [
    { kind: 'look', locator, target: targets[candidate], replaces: false, recording, scene: sceneOf(candidate) },
  ];
  const harm = await search.harmOf(mends);
  return harm ? { problem: `That cannot be ${locator}, as ${harm}` } : proposal(loaded, mends, old);
}

async function repairOf(
  loaded: LoadedBot,
  words: WordReader,
  given: LabelledRecording[],
  options: RepairOptions,
): Promise<Repair> {
  const { onProgress = () => {} } = options;
  if (!loaded.bot.script)
    throw new InputError(
      loaded.file.path,
      'its bot is not a script',
      'Cut its pictures again with `bot templates capture`, or in the UI.',
    );
  const isByStep = ({ recording, labels }: LabelledRecording): boolean => hasSteps(recording, loaded.bot, labels);
  const bare = given.find((one) => !isByStep(one) && !one.recording.manifest.bot);
  if (bare)
    throw new InputError(
      bare.recording.dir,
      'nobody plays in it',
      "Give a play of the updated game, or a failed run's incident.",
    );
  const others = othersFor(
    loaded,
    given.map(({ recording }) => recording.dir),
  )
    .map(openRecording)
    .map(withLabels);
  const tried: Tried[] = [];
  for (const one of [...given, ...others.filter((other) => isByStep(other) || other.labels.length > 0)]) {
    onProgress(`Replaying ${one.recording.dir}`);
    tried.push({ ...one, trial: await trialOn(loaded, one) });
  }
  const [own, rest] = [tried.slice(0, given.length), tried.slice(given.length)];
  const sound = tried.filter((one) => (isByStep(one) || rest.includes(one)) && !one.trial.failure);
  const isShort = ({ trial }: Tried): boolean => (trial.accuracy ?? 1) < PASS_ACCURACY;
  const [broken, [incident]] = [
    own.filter((one) => isByStep(one) && one.trial.failure),
    own.filter((one) => !isByStep(one)),
  ];
  const warnings = rest.flatMap(({ recording, trial }) =>
    trial.failure ? `${recording.dir} fails already, and is left out. Name it to have it mended too.` : [],
  );
  for (const { recording } of sound.filter(isShort))
    warnings.push(`${recording.dir} falls short of its labels, which repair does not mend.`);
  if (sound.length === 0)
    warnings.push('No other recording passes, so nothing shows that the old version still works.');
  const dirsOf = (some: Tried[]): string[] => some.map(({ recording }) => recording.dir);
  const old = usesIn(sound.map(({ trial }) => trial));
  const repair: Repair = {
    profile: loaded.file.dir,
    changes: [],
    moved: [],
    choice: null,
    passing: dirsOf(sound.filter((one) => !isShort(one))),
    problem: null,
    warnings,
    edit: null,
  };
  if (broken.length === 0 && !incident) {
    const before = rest.length > 0 ? rest : own.slice(1);
    return { ...repair, moved: movedIn(usesIn(before.map(({ trial }) => trial)), own[0].trial) };
  }
  const search = new MendSearch(loaded, words, sound, onProgress);
  if (broken.length === 0)
    return { ...repair, ...(await fromIncident(loaded, words, search, incident, old, options.candidate)) };
  const outcome = await search.mend(broken);
  if ('problem' in outcome) return { ...repair, ...outcome };
  const { changes, edit } = proposal(loaded, outcome.mends, old);
  const moved = movedIn(old, usesIn(outcome.trials)).filter(
    ({ locator }) => !changes.some((change) => change.locator === locator),
  );
  return { ...repair, changes, edit, moved, passing: [...repair.passing, ...dirsOf(broken)] };
}

/** Changes no file. */
export async function proposeRepair(paths: string[], options: RepairOptions = {}): Promise<Repair> {
  const given = findRecordings(paths).map(openRecording).map(withLabels);
  const profile = profileFor(
    given.map(({ recording }) => recording),
    options.profile,
  );
  const readers = readersFrom(profile, (cause, nextStep) => {
    throw new InputError(profile, cause, nextStep);
  });
  return withTextModels(async (models) => {
    const words = new WordReader(models, true, readers);
    const loaded = await loadBot(profile, { words });
    return repairOf(loaded, words, given, options).finally(loaded.close);
  });
}
