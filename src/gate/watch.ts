import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileStamp, stampOf } from '../files/stamps.ts';
import { MODULE_NAME } from '../host/user-bot.ts';
import { UserModule } from '../host/user-module.ts';
import { profileAsset, readProfile } from '../profile/profile.ts';
import { readManifest } from '../recording/manifest.ts';
import { findRecordings } from './find.ts';
import type { GateOptions } from './job.ts';

const POLL_MS = 150;

/** Its module may import files from outside its folder. */
function sourcesOf(profile: string): string[] {
  try {
    const file = readProfile(profile);
    const module = MODULE_NAME.test(file.bot) ? profileAsset(file, file.bot) : null;
    return module ? new UserModule(module).sources.map((name) => join(dirname(module), name)) : [];
  } catch {
    // The replay says what is wrong with it.
    return [];
  }
}

function namedProfile(recording: string): string | undefined {
  try {
    return readManifest(recording).profile;
  } catch {
    return undefined;
  }
}

/** Yields the recordings at first, and from then on those that a saved file affects. */
export async function* affectedRecordings(paths: string[], { profile, labels }: GateOptions): AsyncGenerator<string[]> {
  const sources = new Map<string, string[]>();
  const stampFor = (recording: string): string => {
    const dir = profile ?? namedProfile(recording);
    if (dir && !sources.has(dir)) sources.set(dir, sourcesOf(dir));
    const files = [...(labels ? [labels] : []), ...(sources.get(dir ?? '') ?? [])];
    return [stampOf(recording, ...(dir ? [dir] : [])), ...files.map(fileStamp)].join();
  };
  const look = (): Map<string, string> => new Map(findRecordings(paths).map((dir) => [dir, stampFor(dir)]));
  let replayed = new Map<string, string>();
  for (let before = look(); ; await sleep(POLL_MS)) {
    const now = look();
    // An editor may save in several writes, and a recording may be in the making.
    const due = [...now.keys()].filter((dir) => now.get(dir) === before.get(dir) && now.get(dir) !== replayed.get(dir));
    before = now;
    if (due.length === 0) continue;
    sources.clear();
    replayed = new Map([...replayed, ...due.map((dir): [string, string] => [dir, stampFor(dir)])]);
    yield due;
  }
}
