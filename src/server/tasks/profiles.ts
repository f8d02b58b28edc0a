import { parse } from 'jsonc-parser';
import type { NumberField } from '../../api/numbers.ts';
import type { Json, Readings } from '../../core/bot.ts';
import type { Size } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { writeDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { stampOf } from '../../files/stamps.ts';
import { readText } from '../../files/text.ts';
import { whyNotActing } from '../../gate/pass-rules.ts';
import { loadBot, loadProfile } from '../../host/load-bot.ts';
import { panelKeys } from '../../kits/registry.ts';
import { editedText } from '../../profile/edit.ts';
import { readProfile } from '../../profile/profile.ts';
import { asHttpError } from '../http.ts';
import { recordingAt } from './recordings.ts';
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
  acts: boolean;
  templates: TemplateShelf;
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
  const loaded = await loadProfile(dir);
  const { file, definition, settings } = loaded;
  const added: { templates?: object } = await panelKeys((panel) => panel.ofProfile?.(loaded));
  return {
    ...added,
    path: dir,
    bot: file.bot,
    size: settings.size,
    content: readJson(file.path) as ProfileInfo['content'],
    stamp: stampOf(dir),
    settings: settingsOf(definition.settings, settings.size),
    numberFields: definition.numberFields?.(settings) ?? [],
    decidesBy: definition.decidesBy?.(settings) ?? [],
    acts: definition.acts ?? true,
    templates: { ...added.templates, ...(await templatesOf(loaded)) },
    ...(await standingOf(dir)),
  };
}

function textWith(file: string, edits: Edit[]): string {
  return editedText(
    readText(file),
    edits.map(({ path, value }) => ({ keys: path, value })),
  );
}

/** An edit that would make the profile unreadable is refused, and the file stays as it was. */
export async function editProfile({ profile: dir, edits }: { profile: string; edits: Edit[] }): Promise<ProfileInfo> {
  const { path } = readProfile(dir);
  const text = textWith(path, edits);
  await loadProfile(dir, parse(text));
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
