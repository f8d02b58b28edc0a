import { parse } from 'jsonc-parser';
import type { NumberField } from '../../api/numbers.ts';
import type { FieldKind, Json, Readings, Value } from '../../core/bot.ts';
import { RefusedError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { writeDurably } from '../../files/durable.ts';
import { readJson } from '../../files/json.ts';
import { readText } from '../../files/text.ts';
import { whyNotActing } from '../../gate/pass-rules.ts';
import { canonicalJson } from '../../host/canonical-json.ts';
import { loadBot, loadProfile } from '../../host/load-bot.ts';
import { POP_UP_KEYS } from '../../host/pop-ups.ts';
import { editedText } from '../../profile/edit.ts';
import { readProfile } from '../../profile/profile.ts';
import { PAGE_WORDS } from '../cures.ts';
import { asHttpError } from '../http.ts';
import { panelKeys } from '../panels.ts';
import { botAt } from './known-bot.ts';
import { profileStamp } from './profile-stamp.ts';
import { recordingAt } from './recordings.ts';
import { type Setting, settingsOf } from './settings-form.ts';
import { type ProfileTemplates, templatesOf } from './templates.ts';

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
  templates: ProfileTemplates;
  /** These four are known once the bot can run. */
  fields: Record<string, FieldKind>;
  values: Record<string, readonly Value[]>;
  isOnDemand: boolean;
  isScript: boolean;
  /** Why the bot cannot run yet. */
  problem: string | null;
  /** Why it may not act. */
  whyNotActing: string | null;
}

async function readinessOf(
  dir: string,
): Promise<Pick<ProfileInfo, 'problem' | 'whyNotActing' | 'fields' | 'values' | 'isOnDemand' | 'isScript'>> {
  try {
    const loaded = await botAt(dir);
    const { fields, values = {}, seeField, script } = loaded.bot;
    return {
      problem: null,
      whyNotActing: whyNotActing(loaded, PAGE_WORDS),
      fields,
      values,
      isOnDemand: seeField !== undefined,
      isScript: script !== undefined,
    };
  } catch (error) {
    return {
      problem: asHttpError(error).message,
      whyNotActing: 'it cannot run yet',
      fields: {},
      values: {},
      isOnDemand: false,
      isScript: false,
    };
  }
}

export async function profile({ profile: dir }: { profile: string }): Promise<ProfileInfo> {
  const loaded = await loadProfile(dir);
  const { file, definition, settings } = loaded;
  const content = readJson(file.path) as ProfileInfo['content'];
  const added: { templates?: object } = await panelKeys((panel) => panel.ofProfile?.(loaded));
  return {
    ...added,
    path: dir,
    bot: file.bot,
    size: settings.size,
    content,
    stamp: profileStamp(dir),
    settings: settingsOf({ ...POP_UP_KEYS, ...definition.settings }, settings.size, content),
    numberFields: definition.numberFields?.(settings) ?? [],
    decidesBy: definition.decidesBy?.(settings) ?? [],
    acts: definition.acts ?? true,
    templates: { ...added.templates, ...(await templatesOf(loaded)) },
    ...(await readinessOf(dir)),
  };
}

function textWith(text: string, edits: Edit[]): string {
  return editedText(
    text,
    edits.map(({ path, value }) => ({ keys: path, value })),
  );
}

function overtaken(what: string): RefusedError {
  return new RefusedError(`${what} elsewhere, so this change was not saved.`, 'The file is as it was.');
}

/**
 * An edit that would make the profile unreadable is refused, and the file stays as it was. So is one whose keys no
 * longer have their `expected` values. Null means saved, but not read back, as when an editor is writing the file.
 */
export async function editProfile(input: {
  profile: string;
  edits: Edit[];
  expected?: Edit[];
}): Promise<ProfileInfo | null> {
  const { profile: dir, edits, expected = [] } = input;
  const { path } = readProfile(dir);
  const [before, content] = [readText(path), readJson(path)];
  const valueAt = (keys: Edit['path']): unknown =>
    keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], content);
  const changed = expected.find((one) => canonicalJson(valueAt(one.path) ?? null) !== canonicalJson(one.value ?? null));
  if (changed) throw overtaken(`${changed.path.join('.')} has been changed in ${path}`);
  const text = textWith(before, edits);
  await loadProfile(dir, parse(text));
  if (readText(path) !== before) throw overtaken(`${path} has been changed`);
  writeDurably(path, text);
  return profile({ profile: dir }).catch(() => null);
}

/** What a freshly started bot would read in one frame, with edits that are not saved. */
export async function tryProfile(input: {
  profile: string;
  edits: Edit[];
  recording: string;
  ms: number;
}): Promise<Readings> {
  const draft = parse(textWith(readText(readProfile(input.profile).path), input.edits));
  const { bot, close } = await loadBot(input.profile, { draft });
  try {
    const { ms, stored } = recordingAt(input.recording).frameAt(input.ms);
    return await bot.see({ frame: fitFrame(await stored.load(), bot.size), previous: null, state: bot.init(), ms });
  } finally {
    await close();
  }
}
