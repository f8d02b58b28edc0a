import { setTimeout as sleep } from 'node:timers/promises';
import { fileStamp, stampOf } from '../files/stamps.ts';
import { loadBot } from '../host/load-bot.ts';
import { readManifest } from '../recording/manifest.ts';
import { findRecordings } from './find.ts';
import type { GateOptions } from './job.ts';

const POLL_MS = 150;

/** Its module may import and read files outside its folder. Null while it cannot be loaded, of which the replay tells. */
async function sourcesOf(profile: string): Promise<string[] | null> {
  const loaded = await loadBot(profile).catch(() => null);
  await loaded?.close();
  return loaded && (loaded.module?.files() ?? []);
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
    for (const dir of new Set(due.flatMap((recording) => profile ?? namedProfile(recording) ?? [])))
      sources.set(dir, (await sourcesOf(dir)) ?? sources.get(dir) ?? []);
    replayed = new Map([...replayed, ...due.map((dir): [string, string] => [dir, stampFor(dir)])]);
    // One that names no profile is refused by itself, so that the others are still replayed.
    const unnamed = due.filter((dir) => (profile ?? namedProfile(dir)) === undefined);
    for (const dir of unnamed) yield [dir];
    if (unnamed.length < due.length) yield due.filter((dir) => !unnamed.includes(dir));
  }
}
