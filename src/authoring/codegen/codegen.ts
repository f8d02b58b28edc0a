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
import { replay } from '../../gate/replay.ts';
import { loadBot } from '../../host/load-bot.ts';
import { hasProfile, PROFILE_FILE, PROFILE_VERSION } from '../../profile/profile.ts';
import { pageOf } from '../../profile/recorded-page.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import { footageId } from '../../recording/manifest.ts';
import { openRecording, type Recording } from '../../recording/recording.ts';
import { encodePng } from '../../vision/image-file.ts';
import { withTextModels } from '../../vision/text/models.ts';
import { isStarter, SCRIPT_FILE } from '../starter.ts';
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
  /** Whether the script, replayed on the recording, did all that the person did and nothing else. */
  repeatsPlay: boolean;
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
function reachOf(recording: Recording, out: string): { size: Size; page?: object } {
  const dir = [namedProfile(recording), out].find((one) => one !== null && hasProfile(one));
  const { size, page } = (dir ? readJson(join(dir, PROFILE_FILE)) : {}) as {
    size?: Size;
    page?: { inputLayer?: string };
  };
  const layers = [...new Set([page?.inputLayer ?? [], layersIn(recording)].flat())];
  const isElsewhere = dir !== undefined && resolve(String(dir)) !== resolve(out);
  return {
    size: size ?? recording.frameAt(0).stored.size,
    page: {
      ...pageOf(recording.manifest),
      ...page,
      ...(recording.manifest.canvas && { canvas: recording.manifest.canvas }),
      ...(layers.length > 0 && { inputLayer: layers.join(', ') }),
      ...(isElsewhere && { setup: undefined }),
    },
  };
}

/** Holds the script to the play, and marks the step at which they part. */
async function check(
  recording: Recording,
  out: string,
  plan: Plan,
): Promise<Pick<Generated, 'repeatsPlay' | 'warnings'>> {
  const loaded = await loadBot(out);
  const { script } = await replay(recording, loaded.bot, { identity: loaded.definition }).finally(loaded.close);
  const failure = script?.failure;
  if (failure?.step) plan.steps[failure.step - 1]?.doubts.push('replayed on the recording, the script did not do this');
  return { repeatsPlay: !failure, warnings: failure ? [`In ${recording.dir}, ${failure.message}.`] : [] };
}

/** Writes a script that does what the person in a recording did. */
export async function generateScript(dir: string, out: string, force = false): Promise<Generated> {
  const { recording, labels } = withLabels(openRecording(dir));
  const { size, page } = reachOf(recording, out);
  const footage = new Footage(recording, size);
  const { steps } = recording.isPlayed ? await readPlay(footage, labels) : { steps: [] };
  if (steps.length === 0)
    throw new InputError(
      dir,
      'nobody clicks or types in it',
      'Play the game in its browser window while `bot record` runs.',
    );
  if (pathInside(dir, out) !== null)
    throw new InputError(out, 'a profile cannot go in a recording', 'Choose another folder.');
  const isOurs = isStarter(join(out, SCRIPT_FILE));
  if (!force && !isOurs) refuseToReplace(out, [SCRIPT_FILE, PROFILE_FILE]);
  checkWritable(out);

  const plan = await withTextModels((models) => planScript(new WordReader(models, true), footage, steps));
  const name = basename(resolve(out));
  const { code, pictures, secrets } = sourceOf(plan, name);
  if (!force) refuseToReplace(out, [...pictures.keys()]);
  const script = join(out, SCRIPT_FILE);
  // Footage that gave a picture must not earn the pass.
  const tunedOn = pictures.size > 0 ? [footageId(recording.manifest)] : undefined;
  const profile = { version: PROFILE_VERSION, bot: `./${SCRIPT_FILE}`, size, page, tunedOn };
  const files: [string, FileContent][] = [
    [join(out, PROFILE_FILE), jsonText(profile)],
    [script, code],
  ];
  for (const [file, picture] of pictures) files.push([join(out, file), await encodePng(picture)]);
  if (!isOurs) for (const [path] of files) keepEarlier(path);
  writeAllOrNothing(files);
  if (tunedOn) await rememberFootage(out, [recording]);

  const checked = await check(recording, out, plan);
  writeDurably(script, sourceOf(plan, name).code);
  const unsure = plan.steps.flatMap(({ doubts }, at) => (doubts.length > 0 ? at + 1 : []));
  return { script, pictures: [...pictures.keys()], secrets, steps: plan.steps.length, unsure, ...checked };
}
