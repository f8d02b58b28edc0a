import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import type { NumberField } from '../../api/numbers.ts';
import type { Json, Readings } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { writeDurably, writeJsonDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { suggest } from '../../files/suggest.ts';
import { readText } from '../../files/text.ts';
import { whyNotActing } from '../../gate/settle-pass.ts';
import { BUNDLED_BOTS, loadBot, loadProfile } from '../../host/load-bot.ts';
import { type StatField, statFields, statsSchema } from '../../kits/monitor/bot/stats/fields.ts';
import { editedText } from '../../profile/edit.ts';
import { PROFILE_FILE, PROFILE_VERSION, readProfile } from '../../profile/profile.ts';
import { asHttpError } from '../http.ts';
import { stampOf } from '../workspace.ts';
import { nameProfile, recordingAt } from './recordings.ts';
import { type Setting, settingsOf } from './settings-form.ts';
import { type TemplateShelf, templatesOf } from './templates.ts';

/** Sets one key of `profile.json`, or removes it when there is no value. */
export interface Edit {
  path: (string | number)[];
  value?: Json;
}

export interface ProfileInfo {
  path: string;
  bot: string;
  size: Size;
  /** The file as it is written, without defaults. */
  content: { [key: string]: Json };
  stamp: string;
  settings: Setting[];
  numberFields: NumberField[];
  /** The fields that a pass needs labels for. */
  decidesBy: string[];
  templates: TemplateShelf;
  /** For the monitor: the stats that it reads when the profile names none. */
  standardStats: StatField[];
  /** Why the bot cannot run yet. */
  problem: string | null;
  /** Why it may not act. */
  whyNotActing: string | null;
}

async function standingOf(dir: string): Promise<Pick<ProfileInfo, 'problem' | 'whyNotActing'>> {
  try {
    const loaded = await loadBot(dir);
    await loaded.close();
    return { problem: null, whyNotActing: whyNotActing(loaded) };
  } catch (error) {
    return { problem: asHttpError(error).message, whyNotActing: 'it cannot run yet' };
  }
}

export async function profile({ profile: dir }: { profile: string }): Promise<ProfileInfo> {
  const loaded = loadProfile(dir);
  const { file, definition, settings } = loaded;
  return {
    path: dir,
    bot: file.bot,
    size: settings.size,
    content: readJson(file.path) as ProfileInfo['content'],
    stamp: stampOf(dir),
    settings: settingsOf(definition.settings, settings.size),
    numberFields: definition.numberFields?.(settings) ?? [],
    decidesBy: definition.decidesBy?.(settings) ?? [],
    templates: await templatesOf(loaded),
    standardStats: file.bot === 'monitor' ? statFields(statsSchema.parse({})) : [],
    ...(await standingOf(dir)),
  };
}

export function createProfile(input: { profile: string; bot: string; recording: string }): void {
  const { profile: dir, bot } = input;
  const names = BUNDLED_BOTS.map(({ name }) => name);
  if (!names.includes(bot)) throw new InputError(dir, `there is no bot called "${bot}"`, suggest(bot, names));
  if (existsSync(dir) && readdirSync(dir).length > 0)
    throw new InputError(dir, 'this folder is not empty', 'Choose another name.');
  const recording = recordingAt(input.recording);
  const { url } = recording.manifest;
  mkdirSync(dir, { recursive: true });
  const { size } = recording.frameAt(0).stored;
  writeJsonDurably(join(dir, PROFILE_FILE), { version: PROFILE_VERSION, bot, size, ...(url && { page: { url } }) });
  nameProfile(input);
}

function textWith(file: string, edits: Edit[]): string {
  return editedText(
    readText(file),
    edits.map(({ path, value }) => ({ keys: path, value })),
  );
}

/** An edit that would make the profile unreadable is refused, and the file stays as it was. */
export function editProfile({ profile: dir, edits }: { profile: string; edits: Edit[] }): Promise<ProfileInfo> {
  const { path } = readProfile(dir);
  const text = textWith(path, edits);
  loadProfile(dir, parse(text));
  writeDurably(path, text);
  return profile({ profile: dir });
}

/** What a freshly started bot would read in one frame, with edits that are not saved. */
export async function tryProfile(input: {
  profile: string;
  edits: Edit[];
  recording: string;
  ms: number;
}): Promise<Readings> {
  const draft = parse(textWith(readProfile(input.profile).path, input.edits));
  const { bot, close } = await loadBot(input.profile, { draft });
  try {
    const { ms, stored } = recordingAt(input.recording).frameAt(input.ms);
    return await bot.see({ frame: fitFrame(await stored.load(), bot.size), previous: null, state: bot.init(), ms });
  } finally {
    await close();
  }
}
