import { createHash } from 'node:crypto';
import type { Profile } from './profile.ts';

/** Where the game is, how it is captured and who may use it have no bearing on what the bot sees. */
const UNHASHED_KEYS = ['$schema', 'page', 'license'];

/** JSON with sorted keys and without the skipped ones, so that reformatting a file does not change its hash. */
export function canonicalJson(value: unknown, skippedKeys: string[] = []): string {
  return JSON.stringify(value, (key, child: unknown) => {
    if (skippedKeys.includes(key)) return undefined;
    if (typeof child !== 'object' || child === null || Array.isArray(child)) return child;
    return Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

function hashOf({ file, settings, sourceHash }: Profile, assets: Map<string, string>, skippedKeys: string[]): string {
  const parts = { '': canonicalJson(settings, skippedKeys), [file.bot]: sourceHash, ...Object.fromEntries(assets) };
  return createHash('sha256').update(canonicalJson(parts)).digest('hex');
}

/** `assets` has a hash of each file that the bot loaded. */
export function fingerprintOf(profile: Profile, assets: Map<string, string>): string {
  return hashOf(profile, assets, [...UNHASHED_KEYS, ...profile.definition.policyKeys]);
}

export function profileHashOf(profile: Profile, assets: Map<string, string>): string {
  return hashOf(profile, assets, UNHASHED_KEYS).slice(0, 16);
}
