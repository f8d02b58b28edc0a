import { basename, join, resolve } from 'node:path';
import { WordReader } from '../../api/words.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { type FileContent, jsonText, writeAllOrNothing, writeDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { checkWritable, refuseToReplace } from '../../files/outputs.ts';
import { pathInside } from '../../files/paths.ts';
import { keepEarlier } from '../../files/replaced.ts';
import { profileNamedBy, withLabels } from '../../gate/find.ts';
import { Footage } from '../../gate/play/footage.ts';
import { actionsIn, readPlay } from '../../gate/play/read-play.ts';
import type { PlayStep } from '../../gate/play/steps.ts';
import { howToRecordAll } from '../../gate/play/verdict.ts';
import { replay } from '../../gate/replay.ts';
import { loadBot } from '../../host/load-bot.ts';
import { hasProfile, PROFILE_FILE, PROFILE_VERSION } from '../../profile/profile.ts';
import { pageOf } from '../../profile/recorded-page.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import type { Label } from '../../recording/labels.ts';
import { footageId } from '../../recording/manifest.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { encodePng } from '../../vision/image-file.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { isStarter, SCRIPT_FILE } from '../starter.ts';
import { type Moment, momentsOf } from './moments.ts';
import { type Plan, planScript } from './plan.ts';
import { sourceOf } from './source.ts';

export interface Generated {
  script: string;
  pictures: string[];
  /** The environment variables that it types, in place of what did not show on screen. */
  secrets: string[];
  steps: number;
  /** The steps that are marked, counted from 1. */
  unsure: number[];
  /** The interrupts that close a pop-up. */
  popUps: number;
  /** Whether the script, replayed on each recording, did all that the person did and nothing else. */
  repeatsPlay: boolean;
  /** Where and why it did not. */
  warnings: string[];
}

function namedProfile(recording: Recording): string | null {
  try {
    return profileNamedBy(recording);
  } catch {
    return null;
  }
}

/** A selector for each element over the canvas that the person pressed, which a script may then press too. */
function layersIn(recording: Recording): string[] {
  return actionsIn(recording).inputs.flatMap((input) =>
    'on' in input && typeof input.on === 'string' ? input.on : [],
  );
}

/** How the game was reached, from the profile that it was recorded with, or else from the recording. */
function reachOf(recordings: Recording[], out: string): { size: Size; page?: object } {
  const [recording] = recordings;
  const dir = [namedProfile(recording), out].find((one) => one !== null && hasProfile(one));
  const { size, page } = (dir ? readJson(join(dir, PROFILE_FILE)) : {}) as {
    size?: Size;
    page?: { inputLayer?: string };
  };
  const layers = [...new Set([page?.inputLayer ?? [], recordings.flatMap(layersIn)].flat())];
  const isElsewhere = dir !== undefined && resolve(String(dir)) !== resolve(out);
  return {
    size: size ?? recording.frameAt(0).stored.size,
    page: {
      ...pageOf(recording.manifest),
      ...page,
      ...(recording.manifest.canvas && { canvas: recording.manifest.canvas }),
      ...(recording.manifest.desktop && { window: undefined, screen: undefined, ...recording.manifest.desktop }),
      ...(layers.length > 0 && { inputLayer: layers.join(', ') }),
      ...(isElsewhere && { setup: undefined }),
    },
  };
}

/** Holds the script to each play, and marks the step at which they part. Gives a sentence for each that it does not repeat. */
async function check(words: WordReader, recordings: Recording[], out: string, plan: Plan): Promise<string[]> {
  const loaded = await loadBot(out, { words });
  const warnings: string[] = [];
  try {
    for (const recording of recordings) {
      const failure = (await replay(recording, loaded.bot, { identity: loaded.definition })).script?.failure;
      if (!failure) continue;
      warnings.push(`In ${recording.dir}, ${failure.message}.`);
      const isFailed = ({ footage, number }: Moment): boolean =>
        footage.recording === recording && number === failure.step;
      plan.steps
        .find(({ moments }) => moments.some(isFailed))
        ?.doubts.push('replayed on the recording, the script did not do this');
    }
  } finally {
    await loaded.close();
  }
  return warnings;
}

async function stepsIn(footage: Footage, labels: Label[]): Promise<PlayStep[]> {
  const { steps, missed } = await readPlay(footage, labels);
  if (footage.recording.isPlayed && steps.length > 0) return steps;
  const [problem, cure] = missed
    ? [`its only clicks are outside what was recorded, as on ${missed.on}`, howToRecordAll(footage)]
    : ['nobody clicks or types in it', 'Play the game in its window while `bot record` runs'];
  throw new InputError(footage.recording.dir, problem, `${cure}.`);
}

async function generate(words: WordReader, dirs: string[], out: string, force: boolean): Promise<Generated> {
  const labelled = dirs.map((dir) => withLabels(openRecording(dir)));
  const recordings = labelled.map(({ recording }) => recording);
  const { size, page } = reachOf(recordings, out);
  const plays: [Footage, PlayStep[]][] = [];
  for (const { recording, labels } of labelled) {
    const footage = new Footage(recording, size);
    plays.push([footage, await stepsIn(footage, labels)]);
  }
  if (dirs.some((dir) => pathInside(dir, out) !== null))
    throw new InputError(out, 'a profile cannot go in a recording', 'Choose another folder.');
  const isOurs = isStarter(join(out, SCRIPT_FILE));
  if (!force && !isOurs) refuseToReplace(out, [SCRIPT_FILE, PROFILE_FILE]);
  checkWritable(out);

  const moments: Moment[][] = [];
  for (const [footage, steps] of plays) moments.push(await momentsOf(words, footage, steps));
  const plan = await planScript(words, moments);
  const name = basename(resolve(out));
  const { code, pictures, secrets } = sourceOf(plan, name);
  if (!force) refuseToReplace(out, [...pictures.keys()]);
  const script = join(out, SCRIPT_FILE);
  // Footage that gave a picture must not earn the pass.
  const tunedOn = pictures.size > 0 ? recordings.map(({ manifest }) => footageId(manifest)) : undefined;
  const profile = { version: PROFILE_VERSION, bot: `./${SCRIPT_FILE}`, size, page, tunedOn };
  const files: [string, FileContent][] = [
    [join(out, PROFILE_FILE), jsonText(profile)],
    [script, code],
  ];
  for (const [file, picture] of pictures) files.push([join(out, file), await encodePng(picture)]);
  if (!isOurs) for (const [path] of files) keepEarlier(path);
  writeAllOrNothing(files);
  if (tunedOn) await rememberFootage(out, recordings);

  const warnings = await check(words, recordings, out, plan);
  writeDurably(script, sourceOf(plan, name).code);
  const unsure = plan.steps.flatMap(({ doubts }, at) => (doubts.length > 0 ? at + 1 : []));
  const counts = { steps: plan.steps.length, popUps: plan.popUps.length };
  return {
    script,
    pictures: [...pictures.keys()],
    secrets,
    ...counts,
    unsure,
    repeatsPlay: warnings.length === 0,
    warnings,
  };
}

/** Writes a script that does what the person did in one or more plays of an errand. */
export function generateScript(dirs: string[], out: string, force = false): Promise<Generated> {
  return withTextModels((models) => generate(new WordReader(models, true), dirs, out, force));
}
