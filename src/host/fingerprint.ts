import { sha256 } from '../files/hash.ts';
import { PASS_VERSION, type ProfileFingerprint } from '../profile/pass.ts';
import { DETECTOR_BEHAVIOUR_VERSION } from '../vision/behaviour.ts';
import { canonicalJson } from './canonical-json.ts';
import type { Profile } from './profile.ts';

/** What a pass vouches for. `assets` has a hash of each picture and font that the bot loaded. */
export function fingerprintOf(
  { definition, settings, module }: Profile,
  assets: Map<string, string>,
): ProfileFingerprint {
  // Where the game is and who may use it have no bearing on what the bot sees.
  const { $schema: _, version: __, license: ___, page, ...own } = settings;
  // The schema has put its own keys in order. Any order that is left is the user's, and a bot may go by it.
  const ownText = JSON.stringify(own, (key, value) => (definition.policyKeys.includes(key) ? undefined : value));
  const conditions = {
    'page.capture': page.capture,
    'page.deviceScale': page.deviceScale ?? 'unset',
    "the behaviour version of Reelbot's detectors": DETECTOR_BEHAVIOUR_VERSION,
    "the bot's behaviour version": definition.behaviourVersion ?? 1,
  };
  const fingerprint = sha256(canonicalJson([ownText, module?.meaningHash(), Object.fromEntries(assets)]));
  return { version: PASS_VERSION, fingerprint, conditions };
}

/** Recordings keep this, so that a replay can say that the profile has changed since. */
export function profileHashOf({ file, settings, module }: Profile, assets: Map<string, string>): string {
  const own = canonicalJson(settings, ['$schema', 'page', 'license']);
  return sha256(canonicalJson({ '': own, [file.bot]: module?.textHash, ...Object.fromEntries(assets) })).slice(0, 16);
}
