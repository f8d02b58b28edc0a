// `bot repair` and `bot replay --coverage`, for the page.
import { randomUUID } from 'node:crypto';
import type { Scene } from '../../../authoring/repair/mends.ts';
import { type Change, proposeRepair, type Repair } from '../../../authoring/repair/repair.ts';
import { pictureOfScene } from '../../../authoring/repair/sheet.ts';
import { RefusedError } from '../../../core/errors.ts';
import { readCache, writeCache } from '../../../files/cache.ts';
import type { Coverage } from '../../../gate/coverage/coverage.ts';
import { runGate } from '../../../gate/gate.ts';
import { footage } from '../footage.ts';
import { pngUrl } from '../look-alikes.ts';
import { writeEdit } from './pointing.ts';

type Pictured = { was: string | null; now: string };

export interface ShownRepair extends Pick<Repair, 'moved' | 'passing' | 'problem' | 'warnings'> {
  /** For `takeRepair`, so that just what was shown is written. */
  id: string;
  changes: (Omit<Change, keyof Pictured> & Pictured)[];
  choice: { locator: string; was: string | null; candidates: { code: string; now: string }[] } | null;
  /** The recordings that its pictures are cut from. */
  cutFrom: string[];
}

const pictureOf = (scene: Scene): Promise<string> => pngUrl(pictureOfScene(scene));

/** Changes no file of the user's. */
export async function repair(input: { profile: string; recording: string; candidate?: number }): Promise<ShownRepair> {
  const { profile, changes, choice, edit, ...rest } = await proposeRepair([input.recording], input);
  const id = randomUUID();
  const recordings = changes.map(({ recording }) => ({ recording }));
  writeCache(['repair', id], { profile, edit, changes: recordings });
  return {
    ...rest,
    id,
    cutFrom: edit?.pictures.size ? recordings.map(({ recording }) => recording) : [],
    changes: await Promise.all(
      changes.map(async (one) => ({
        ...one,
        was: one.was && (await pictureOf(one.was)),
        now: await pictureOf(one.now),
      })),
    ),
    choice: choice && {
      ...choice,
      was: choice.was && (await pictureOf(choice.was)),
      candidates: await Promise.all(
        choice.candidates.map(async ({ code, now }) => ({ code, now: await pictureOf(now) })),
      ),
    },
  };
}

export function takeRepair({ id }: { id: string }): Promise<{ change: string }> {
  const kept = readCache<Parameters<typeof writeEdit>[0]>(['repair', id]);
  if (!kept) throw new RefusedError('This repair is no longer kept.', 'Look for a mend again.');
  return writeEdit(kept);
}

/** Over the recording on show, and the plays and runs that name the profile. It leaves the pass alone. */
export async function coverage(
  input: { profile: string; recording: string },
  onProgress: (share: number) => void,
): Promise<Coverage & { recordings: string[] }> {
  const recordings = (await footage(input))
    .filter(({ path, profile, played, labelled }) => path === input.recording || (profile && (played || labelled)))
    .map(({ path }) => path);
  const report = await runGate(recordings, {
    profile: input.profile,
    coverage: true,
    onProgress: (dir, share) => onProgress((recordings.indexOf(dir) + share) / recordings.length),
  });
  return { ...(report.coverage as Coverage[])[0], recordings };
}
