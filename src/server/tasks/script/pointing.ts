// A locator for whatever a person points at, made as codegen makes one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pictureTarget } from '../../../authoring/codegen/by-picture.ts';
import { textTarget } from '../../../authoring/codegen/by-text.ts';
import { LocatorList } from '../../../authoring/codegen/locator-list.ts';
import { shotsBefore } from '../../../authoring/codegen/stills.ts';
import type { Target } from '../../../authoring/codegen/target.ts';
import { applyRepair } from '../../../authoring/repair/apply.ts';
import { type Edit, editFor } from '../../../authoring/repair/mends.ts';
import { ScriptSource } from '../../../authoring/repair/script-source.ts';
import { InputError } from '../../../core/errors.ts';
import type { Point, Rect } from '../../../core/geometry.ts';
import type { LoadedBot } from '../../../host/profile.ts';
import { inWorkspace } from '../../workspace.ts';
import { undoably } from '../file-changes.ts';
import { pngUrl } from '../look-alikes.ts';
import { type InFrame, toolsFor } from './locator-tools.ts';

/** A picture is cut from this much footage, so that what flickers in it is left out. */
const STEADY_MS = 600;

type Pointing = InFrame & { at: Point };

export interface Pointed {
  code: string;
  /** A name that the script does not have yet. */
  name: string;
  region: Rect;
  picture: string | null;
  doubt: string | null;
}

const listFor = ({ bot, file }: LoadedBot): LocatorList =>
  new LocatorList({ name: (name) => name in bot.fields, file: (name) => existsSync(join(file.dir, name)) });

async function targetAt(input: Pointing): Promise<Awaited<ReturnType<typeof toolsFor>> & { target: Target }> {
  const [opened, { at, ms }] = [await toolsFor(input), input];
  const shots = await shotsBefore(opened.footage, ms - STEADY_MS, ms);
  const target = (await textTarget(opened.tools.words(), shots[shots.length - 1], at)) ?? pictureTarget(shots, at);
  if (target) return { ...opened, target };
  throw new InputError(
    `${at.x},${at.y}`,
    'nothing there can be told from the rest',
    'Point at words, or at a thing with a look of its own.',
  );
}

export async function pointAt(input: Pointing): Promise<Pointed> {
  const { loaded, target } = await targetAt(input);
  const [list, { known, region, doubt = null }] = [listFor(loaded), target];
  const picture = 'picture' in known ? await pngUrl(known.picture) : null;
  return { code: list.codeOf(target), name: list.nameOf(target), region, picture, doubt };
}

function withNewLocator(loaded: LoadedBot, locator: string, target: Target): Omit<Edit, 'changes'> {
  if (!/^[\p{L}_$][\p{L}\d_$]*$/u.test(locator))
    throw new InputError(locator, 'this cannot be the name of a locator', 'Use letters and digits, as in newGame.');
  if (locator in loaded.bot.fields)
    throw new InputError(locator, 'the script has this name already', 'Choose another.');
  const [source, list] = [new ScriptSource(loaded.module?.files() ?? []), listFor(loaded)];
  source.add('locators', [`${locator}: ${list.codeOf(target)}`], list.imports);
  return { sources: source.changed, pictures: list.pictures };
}

/** Writes it into the script: as a new locator, as a further look of one, or in place of one's looks. */
export async function writePointed(
  input: Pointing & { locator: string; as: 'new' | 'look' | 'only' },
): Promise<{ change: string }> {
  const { loaded, footage, target } = await targetAt(input);
  const [{ profile, locator, as }, { recording }] = [input, footage];
  const scene = { image: await footage.picture(footage.frameAt(input.ms)), region: target.region };
  const edit =
    as === 'new'
      ? withNewLocator(loaded, locator, target)
      : editFor(loaded, [{ kind: 'look', locator, target, replaces: as === 'only', recording, scene }]);
  return writeEdit({ profile, changes: [{ recording: recording.dir }], edit });
}

export function writeEdit(repair: Parameters<typeof applyRepair>[0]): Promise<{ change: string }> {
  const also = repair.edit?.sources.map(({ path }) => join(inWorkspace(path)));
  return undoably(repair.profile, () => applyRepair(repair).then(() => ({})), { also });
}
