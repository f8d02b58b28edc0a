import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { type Generated, generateScript } from '../../authoring/codegen/codegen.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { jsonText, writeAllOrNothing } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { pathInside } from '../../files/paths.ts';
import { suggest } from '../../files/suggest.ts';
import { searchProject } from '../../gate/project.ts';
import { kitNames } from '../../host/kits.ts';
import { loadUserBot, MODULE_NAME } from '../../host/user-bot.ts';
import { UserModule } from '../../host/user-module.ts';
import { commonSchema, hasProfile, PROFILE_FILE, PROFILE_VERSION } from '../../profile/profile.ts';

import { pageOf } from '../../profile/recorded-page.ts';
import { MANIFEST_FILE } from '../../recording/manifest.ts';
import { outsideRecordings } from '../places.ts';
import { undoably } from './file-changes.ts';
import { nameProfileIfNone, recordingAt } from './recordings.ts';

/** The bot's own keys in the profile that its module lies in. A key with no default could not be left out. */
function neededSettings(module: string, size: Size): object {
  const home = dirname(module);
  const content = (hasProfile(home) ? readJson(join(home, PROFILE_FILE)) : {}) as Record<string, unknown>;
  const needed = Object.entries(loadUserBot(module).definition.settings)
    .filter(([key, schema]) => !(key in commonSchema.shape) && !z.safeParse(schema, undefined).success)
    .map(([key, schema]) => [
      key,
      [content[key], ...startingValues(size)].find((value) => z.safeParse(schema, value).success),
    ]);
  return Object.fromEntries(needed);
}

/** Something to edit, for each usual kind of key. */
function startingValues({ width, height }: Size): unknown[] {
  const middle = { x: width >> 2, y: height >> 2 };
  return [[], { ...middle, width: width >> 1, height: height >> 1 }, middle, 0, 1, '', false, {}];
}

/** A profile holds all that its bot knows, so it gets a copy of the module and of the files which that imports. */
function copyOfModule(module: string, dir: string): [string, Buffer][] {
  const home = dirname(module);
  const { sources } = new UserModule(module);
  const outside = sources.find((source) => pathInside(home, join(home, source)) === null);
  if (outside) {
    const nextStep = `Make the profile in ${home}, or move that file there.`;
    throw new InputError(module, `it imports ${outside}, which a copy would not find`, nextStep);
  }
  return sources.map((source) => [join(dir, source), readFileSync(join(home, source))]);
}

function writeProfile(input: { profile: string; bot: string; recording: string }): void {
  const { profile: dir, bot } = input;
  const known = [...kitNames(), ...searchProject().modules];
  if (!known.includes(bot)) throw new InputError(dir, `there is no bot called "${bot}"`, suggest(bot, known));
  const isModule = MODULE_NAME.test(bot);
  const isBesideModule = isModule && dirname(bot) === dir && !hasProfile(dir);
  // These two are left when the making of a profile is undone.
  const isInUse = existsSync(dir) && readdirSync(dir).some((name) => !['pass.json', '.replaced'].includes(name));
  if (!isBesideModule && isInUse) throw new InputError(dir, 'this folder is not empty', 'Choose another name.');
  const recording = recordingAt(input.recording);
  const page = pageOf(recording.manifest);
  const { size } = recording.frameAt(0).stored;
  const own = isModule ? { bot: `./${basename(bot)}`, ...neededSettings(bot, size) } : {};
  const profile = { version: PROFILE_VERSION, bot, size, ...(Object.keys(page).length > 0 && { page }), ...own };
  writeAllOrNothing([
    ...(isModule && !isBesideModule ? copyOfModule(bot, dir) : []),
    [join(dir, PROFILE_FILE), jsonText(profile)],
  ]);
}

/** Making a profile and naming it in its recording are one step to undo. */
function madeFrom<Made extends object>(
  input: { profile: string; recording: string },
  make: () => Promise<Made>,
): Promise<Made & { change: string }> {
  const makeAndName = async (): Promise<Made> => {
    const made = await make();
    nameProfileIfNone(input);
    return made;
  };
  return undoably(outsideRecordings(input.profile), makeAndName, { also: [join(input.recording, MANIFEST_FILE)] });
}

/** `bot` is a bundled bot's name, or the path of a module that the workspace lists. */
export function createProfile(input: { profile: string; bot: string; recording: string }): Promise<{ change: string }> {
  return madeFrom(input, async () => {
    writeProfile(input);
    return {};
  });
}

export function codegen(input: { profile: string; recording: string }): Promise<Generated & { change: string }> {
  return madeFrom(input, () => generateScript([input.recording], input.profile));
}
