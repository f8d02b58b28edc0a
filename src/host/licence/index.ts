import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, RefusedError } from '../../core/errors.ts';
import { writeDurably } from '../../files/durable.ts';
import { keepFileOutOfGit } from '../../files/git.ts';
import { readText } from '../../files/text.ts';
import { profileAsset } from '../../profile/profile.ts';
import type { Profile } from '../profile.ts';
import { checkKey, type Issuer, type Licence } from './keys.ts';

export { checkKey, dayOf, type Issuer, issueKey, type KeyCheck, type Licence, revokeKeys } from './keys.ts';
export { createIssuerKey } from './signing.ts';

const ACTIVATED_FILE = 'license.key';

export function issuerOf({ file, settings: { license } }: Profile): Issuer {
  if (!license) throw new InputError(file.path, 'this profile names no issuer', 'It needs no licence key.');
  return { ...license, revocations: license.revocations && profileAsset(file, license.revocations) };
}

/** A key as it was typed, or the file that holds it. */
export function keyFrom(argument: string): string {
  return argument.trimStart().startsWith('reelbot-key-') && !existsSync(argument) ? argument : readText(argument);
}

export function activatedKey({ file }: Profile): string {
  const path = join(file.dir, ACTIVATED_FILE);
  if (existsSync(path)) return readText(path);
  throw new RefusedError(
    `${file.dir} needs a licence key to act, and has none.`,
    `Get one from the profile's author, then run \`bot license activate KEY --profile ${file.dir}\`.`,
  );
}

function acceptKey(profile: Profile, key: string): Licence {
  const check = checkKey(key, issuerOf(profile));
  if (check.valid) return check.licence;
  throw new RefusedError(
    `${profile.file.dir} needs a valid licence key, but ${check.reason}.`,
    "Ask the profile's author for help.",
  );
}

/** Keeps a valid key in the profile's folder. An invalid one leaves the old key as it was. */
export function activate(profile: Profile, key: string): Licence {
  const licence = acceptKey(profile, key);
  const path = join(profile.file.dir, ACTIVATED_FILE);
  keepFileOutOfGit(path);
  writeDurably(path, `${key.replace(/\s/g, '')}\n`);
  return licence;
}

/** Refuses to act with a profile that names an issuer, unless a valid key has been activated in it. */
export function requireLicence(profile: Profile): void {
  if (profile.settings.license) acceptKey(profile, activatedKey(profile));
}
