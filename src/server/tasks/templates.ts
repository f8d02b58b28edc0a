import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { cutFrom, type Shot, shotFrom } from '../../authoring/pictures/stills.ts';
import { InputError } from '../../core/errors.ts';
import { type Rect, sameRect } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { writeDurably } from '../../files/durable.ts';
import { suggest } from '../../files/suggest.ts';
import { loadProfile, type Profile } from '../../host/load-bot.ts';
import { KNOWN_SCREENS } from '../../kits/monitor/bot/screens.ts';
import { defaultTemplateFile, type MonitorSettings, templateEntries } from '../../kits/monitor/bot/settings.ts';
import { captureTemplate, teachColours } from '../../kits/monitor/templates/capture.ts';
import { editProfile } from '../../profile/edit.ts';
import { profileAsset } from '../../profile/profile.ts';
import { encodePng, readImage } from '../../vision/image-file.ts';
import { inWorkspace } from '../workspace.ts';
import { pngUrl } from './look-alikes.ts';

/** For each bot with a fixed set of pictures: their names, and the keys that hold their files. */
const PICTURE_KEYS: Record<string, Record<string, string>> = {
  tables: { confirm: 'confirmTemplate' },
  fishing: { bobber: 'bobber' },
};

export interface TemplateShelf {
  /** The names that this bot knows. */
  names: string[];
  cut: { name: string; path: string[]; threshold?: number; picture: string | null }[];
  /** The monitor's hue examples, counted by screen. */
  colours?: Record<string, number>;
}

async function pictureOf({ file }: Profile, name: string): Promise<string | null> {
  const path = profileAsset(file, name);
  return existsSync(path) ? readImage(path).then(pngUrl, () => null) : null;
}

export async function templatesOf(profile: Profile): Promise<TemplateShelf> {
  const keys = PICTURE_KEYS[profile.file.bot] ?? {};
  const cut: TemplateShelf['cut'] = [];
  if (profile.file.bot === 'monitor') {
    const settings = profile.settings as unknown as MonitorSettings;
    for (const { name, file, threshold } of templateEntries(settings))
      cut.push({ name, path: ['templates', name], threshold, picture: await pictureOf(profile, file) });
    const colours = Object.entries(settings.colours).map(([name, { examples }]) => [name, examples.length]);
    return { names: [...KNOWN_SCREENS], cut, colours: Object.fromEntries(colours) };
  }
  for (const [name, key] of Object.entries(keys)) {
    const file = profile.settings[key];
    const picture = typeof file === 'string' && (await pictureOf(profile, file));
    if (picture) cut.push({ name, path: [key], picture });
  }
  return { names: Object.keys(keys), cut };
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
async function maskedShot({ recording, ms, region, hidden }: Cut, { settings }: Profile): Promise<Shot> {
  const shot = await shotFrom(recording, ms);
  const frame = fitFrame(shot.frame, settings.size);
  const crop = cutFrom({ ...shot, frame }, region);
  if (new Set(hidden).size >= region.width * region.height)
    throw new InputError(recording, 'the mask hides the whole template', 'Leave the part that should be matched.');
  const data = Uint8Array.from(crop.data);
  for (const pixel of hidden) data[pixel * 4 + 3] = 0;
  return {
    ...shot,
    frame: { size: frame.size, crop: (part) => (sameRect(part, region) ? { ...crop, data } : frame.crop(part)) },
  };
}

/** Returns any warnings. */
export async function cutTemplate(cut: Cut): Promise<string[]> {
  const profile = loadProfile(cut.profile);
  const { file } = profile;
  const shot = await maskedShot(cut, profile);
  if (file.bot === 'monitor') {
    inWorkspace(dirname(profileAsset(file, defaultTemplateFile(cut.name))));
    return (await captureTemplate(cut.name, shot, cut)).warnings;
  }
  const keys = PICTURE_KEYS[file.bot] ?? {};
  if (!Object.hasOwn(keys, cut.name))
    throw new InputError(file.path, `this bot has no template "${cut.name}"`, suggest(cut.name, Object.keys(keys)));
  const name = `${cut.name}.png`;
  writeDurably(profileAsset(file, name), await encodePng(cutFrom(shot, cut.region)));
  editProfile(file.path, [
    { keys: [keys[cut.name]], value: name },
    // Footage that gave the picture must not earn the pass.
    { keys: ['tunedOn'], value: [...new Set([...(profile.settings.tunedOn ?? []), ...shot.footage])] },
  ]);
  return [];
}

/** Adds a frame to a screen's hue examples, and returns any warnings. */
export async function learnColours({
  profile,
  recording,
  ms,
  name,
}: Omit<Cut, 'region' | 'hidden'>): Promise<string[]> {
  return teachColours(name, [await shotFrom(recording, ms)], profile).warnings;
}
