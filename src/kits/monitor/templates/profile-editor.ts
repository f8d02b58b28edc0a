import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../core/errors.ts';
import type { Size } from '../../../core/geometry.ts';
import { writeJsonDurably } from '../../../files/durable.ts';
import type { ProfileEdit } from '../../../profile/edit.ts';
import { hasProfile, PROFILE_FILE, PROFILE_VERSION, type ProfileFile, readProfile } from '../../../profile/profile.ts';
import { KNOWN_SCREENS, screenOf, TEMPLATE_NAME } from '../bot/screens.ts';
import { type MonitorSettings, settingsKeys } from '../bot/settings.ts';

export interface MonitorProfile {
  file: ProfileFile;
  settings: MonitorSettings;
}

export function readMonitorProfile(dir: string): MonitorProfile {
  const file = readProfile(dir);
  if (file.bot !== 'monitor') {
    const cause = `this profile is for the "${file.bot}" bot, and screen templates are the monitor's`;
    throw new InputError(file.path, cause, 'Name a monitor profile, or a new folder to make one in.');
  }
  return { file, settings: file.settings(settingsKeys) };
}

export function openOrCreate(dir: string, { width, height }: Size): MonitorProfile {
  if (hasProfile(dir)) return readMonitorProfile(dir);
  mkdirSync(dir, { recursive: true });
  writeJsonDurably(join(dir, PROFILE_FILE), { version: PROFILE_VERSION, bot: 'monitor', size: { width, height } });
  return readMonitorProfile(dir);
}

/** Sets the keys of one entry, and removes those that are undefined. The rest of the file stays as it was typed. */
export function entryEdits(entry: string[], keys: Record<string, unknown>): ProfileEdit[] {
  return Object.entries(keys).map(([key, value]) => ({ keys: [...entry, key], value }));
}

/** Refuses a name that cannot be one, and warns of one that looks like a slip. */
export function checkName(name: string): string[] {
  if (!TEMPLATE_NAME.test(name) || name in Object.prototype) {
    const nextStep = 'Use letters, digits, _ and -, such as victory or in_game.night.';
    throw new InputError(JSON.stringify(name), 'this cannot be the name of a state', nextStep);
  }
  const screen = screenOf(name);
  if (['none', 'unknown', 'ignore'].includes(screen.toLowerCase()))
    throw new InputError(name, 'this word has a meaning of its own in labels and logs', 'Choose another name.');
  const plain = (text: string): string => text.toLowerCase().replace(/[_-]/g, '');
  const meant = KNOWN_SCREENS.find((known) => known !== screen && plain(known) === plain(screen));
  return meant ? [`"${screen}" is a state of your own, ranked with the menus. Did you mean "${meant}"?`] : [];
}
