// A bot's module as text, for the page's editor.

import { join, relative } from 'node:path';
import { InputError, RefusedError } from '../../../core/errors.ts';
import { writeDurably } from '../../../files/durable.ts';
import { sha256 } from '../../../files/hash.ts';
import { readText } from '../../../files/text.ts';
import { MODULE_NAME } from '../../../host/user-bot.ts';
import { profileAsset, readProfile } from '../../../profile/profile.ts';
import { inWorkspace, unlessDamaged } from '../../workspace.ts';
import { filesOf, keepChange, snapshotOf } from '../file-changes.ts';
import { moduleFiles } from '../profile-stamp.ts';

export interface SourceFile {
  /** From the profile's folder, as a script's lines are named. */
  name: string;
  /** Its lines end in a line feed, whatever they do on disk. */
  text: string;
  revision: string;
}

/** The module comes first. While it does not compile, its imports are not known, so all the code beside it is given. */
function namesOf(profile: string): string[] {
  const file = readProfile(profile);
  if (!MODULE_NAME.test(file.bot)) return [];
  const main = profileAsset(file, file.bot);
  const names = [main, ...(moduleFiles(profile) ?? filesOf(profile))].map((path) =>
    relative(profile, path).replaceAll('\\', '/'),
  );
  return [...new Set(names)].filter(
    (name) => MODULE_NAME.test(name) && unlessDamaged(() => inWorkspace(join(profile, name))),
  );
}

/** Empty for a bundled bot. */
export function sources({ profile }: { profile: string }): SourceFile[] {
  return namesOf(profile).map((name) => {
    const text = readText(join(profile, name));
    return { name, text: text.replace(/\r\n?/g, '\n'), revision: sha256(text) };
  });
}

/** Saves only over the text that `revision` names. Code that does not compile is saved too. */
export function saveSource({ profile, name, text, revision }: SourceFile & { profile: string }): {
  revision: string;
  change: string;
} {
  const path = join(profile, name);
  if (!namesOf(profile).includes(name))
    throw new InputError(path, "this is not one of the bot's files", 'Open the script again.');
  const old = readText(path);
  if (sha256(old) !== revision)
    throw new RefusedError(`${path} has been changed elsewhere, so it was not saved.`, 'The file is as it was.');
  const [before, written] = [snapshotOf([path]), old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text];
  writeDurably(path, written);
  return { revision: sha256(written), change: keepChange(before) };
}
