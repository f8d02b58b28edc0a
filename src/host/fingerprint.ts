import { createHash } from 'node:crypto';
import type { Standing } from '../profile/pass.ts';
import { DETECTOR_BEHAVIOUR_VERSION } from '../vision/behaviour.ts';
import { canonicalJson } from './canonical-json.ts';
import type { Profile } from './profile.ts';

/** Where the game is, how it is captured and who may use it have no bearing on what the bot sees. */
const UNHASHED_KEYS = ['$schema', 'page', 'license'];

function hashOf(
  { file, settings }: Profile,
  sourceHash: string | undefined,
  assets: Map<string, string>,
  skippedKeys: string[],
): string {
  const parts = { '': canonicalJson(settings, skippedKeys), [file.bot]: sourceHash, ...Object.fromEntries(assets) };
  return createHash('sha256').update(canonicalJson(parts)).digest('hex');
}

/** What a pass vouches for. `assets` has a hash of each picture and font that the bot loaded. */
export function standingOf(profile: Profile, assets: Map<string, string>): Standing {
  const { definition, settings, module } = profile;
  const skippedKeys = [...UNHASHED_KEYS, ...definition.policyKeys];
  if (settings.version === 1)
    return { version: 1, fingerprint: hashOf(profile, module?.textHash, assets, skippedKeys) };
  const conditions = {
    'page.capture': settings.page.capture,
    'page.deviceScale': settings.page.deviceScale ?? 'unset',
    "the behaviour version of Reelbot's detectors": DETECTOR_BEHAVIOUR_VERSION,
    "the bot's behaviour version": definition.behaviourVersion ?? 1,
  };
  return { version: 2, fingerprint: hashOf(profile, module?.meaningHash(), assets, skippedKeys), conditions };
}

export function profileHashOf(profile: Profile, assets: Map<string, string>): string {
  return hashOf(profile, profile.module?.textHash, assets, UNHASHED_KEYS).slice(0, 16);
}
