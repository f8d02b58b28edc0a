import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stillFrom } from '../../authoring/pictures/file-still.ts';
import { cutFrom, type Still } from '../../authoring/pictures/still.ts';
import { TemplateStore } from '../../authoring/pictures/template-store.ts';
import { InputError } from '../../core/errors.ts';
import { type Rect, sameRect } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { loadProfile } from '../../host/load-bot.ts';
import type { Profile } from '../../host/profile.ts';
import { profileAsset } from '../../profile/profile.ts';
import { TAUGHT_FOOTAGE_FILE } from '../../profile/taught-footage.ts';
import { readImage } from '../../vision/image-file.ts';
import { asHttpError, HttpError } from '../http.ts';
import { inWorkspace } from '../workspace.ts';
import { keepChange, restore, snapshotOf } from './file-changes.ts';
import { botAt } from './known-bot.ts';
import { pngUrl } from './look-alikes.ts';

export interface ProfileTemplates {
  /** The names that this bot knows. */
  names: string[];
  cut: { name: string; path: string[]; threshold?: number; picture: string | null }[];
}

export async function templatesOf({ file: profile }: Profile): Promise<ProfileTemplates> {
  const { rules } = await TemplateStore.open(profile.dir);
  const cut: ProfileTemplates['cut'] = [];
  for (const { name, file, keys, threshold } of rules.list()) {
    const path = profileAsset(profile, file);
    const picture = existsSync(path) ? await readImage(path).then(pngUrl, () => null) : null;
    // A picture with no settings of its own is just not cut yet.
    if (picture || threshold !== undefined) cut.push({ name, path: keys, threshold, picture });
  }
  return { names: rules.names, cut };
}

interface Cut {
  profile: string;
  recording: string;
  ms: number;
  name: string;
  region: Rect;
  /** The pixels that matching should ignore, counted along the rows. */
  hidden: number[];
}

/** The frame at the profile's size, with the hidden pixels of the region made transparent. */
async function maskedStill({ recording, ms, region, hidden }: Cut, { settings }: Profile): Promise<Still> {
  const still = await stillFrom(recording, ms);
  const frame = fitFrame(still.frame, settings.size);
  const crop = cutFrom({ ...still, frame }, region);
  if (new Set(hidden).size >= region.width * region.height)
    throw new InputError(recording, 'the mask hides the whole template', 'Leave the part that should be matched.');
  const data = Uint8Array.from(crop.data);
  for (const pixel of hidden) data[pixel * 4 + 3] = 0;
  return {
    ...still,
    frame: { size: frame.size, crop: (part) => (sameRect(part, region) ? { ...crop, data } : frame.crop(part)) },
  };
}

const problemOf = (profile: string): Promise<string | null> =>
  botAt(profile).then(
    () => null,
    (error) => asHttpError(error).message,
  );

/** A picture that the bot cannot run with is refused, and the one before it stays. `change` is for `swapFiles`. */
export async function cutChecked(cut: Cut): Promise<{ warnings: string[]; change: string }> {
  const [profile, store] = [await loadProfile(cut.profile), await TemplateStore.open(cut.profile)];
  const path = profileAsset(profile.file, store.rules.fileFor(cut.name));
  inWorkspace(dirname(path));
  const [couldRun, still] = [(await problemOf(cut.profile)) === null, await maskedStill(cut, profile)];
  const before = snapshotOf([path, profile.file.path, join(cut.profile, TAUGHT_FOOTAGE_FILE)]);
  const { warnings } = await store.capture(cut.name, still, { region: cut.region });
  const problem = await problemOf(cut.profile);
  if (problem === null || !(couldRun || [basename(path), `"${cut.name}"`].some((name) => problem.includes(name))))
    return { warnings, change: keepChange(before) };
  restore(before);
  throw new HttpError(400, `${problem} Nothing was changed.`);
}
