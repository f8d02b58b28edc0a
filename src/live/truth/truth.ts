import { join } from 'node:path';
import { describeError, InputError } from '../../core/errors.ts';
import { loadBot } from '../../host/load-bot.ts';
import { UserModule } from '../../host/user-module.ts';
import { writeLabelRows } from '../../recording/label-rows.ts';
import { isActionField } from '../../recording/labels.ts';
import { LABELS_FILE } from '../../recording/manifest.ts';
import type { Stage } from '../stage.ts';
import { TruthFeed } from './truth-feed.ts';
import { labelsFrom } from './truth-labels.ts';

const USUAL_GAP_MS = 150;

export interface TruthOptions {
  truth?: string;
  truthGap?: number;
  profile?: string;
  screen?: unknown;
}

/** Takes labels from a page while it is recorded. */
export interface Truth {
  follow(stage: Stage): void;
  /** `takenAt` has each frame's time on the `performance.now()` clock. Returns what went wrong, if nothing was labelled. */
  writeLabels(dir: string, takenAt: number[], note: (message: string) => void): Promise<string | null>;
}

/** A profile that has not been taught yet cannot load its bot, and then every field is a reading. */
async function eventsOf(profile: string | undefined): Promise<string[]> {
  try {
    const loaded = profile === undefined ? null : await loadBot(profile);
    await loaded?.close();
    return Object.entries(loaded?.bot.fields ?? {}).flatMap(([field, kind]) => (kind === 'event' ? field : []));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Checks the module before any browser opens. It runs in the page alone. */
export async function prepareTruth({
  truth: path,
  truthGap = USUAL_GAP_MS,
  profile,
  screen,
}: TruthOptions): Promise<Truth | null> {
  if (path === undefined) return null;
  if (screen) throw new InputError('--truth', 'it runs in a page, and --screen has none', 'Leave one of them out.');
  const bundle = new UserModule(path).forPage('truthModule');
  const events = await eventsOf(profile);
  const isEvent = (field: string): boolean => events.includes(field) || isActionField(field);
  let feed: TruthFeed;
  return {
    follow(stage) {
      feed = new TruthFeed(bundle, async () => stage.gameFrame?.() ?? null);
    },
    async writeLabels(dir, takenAt, note) {
      const [firstAt = 0] = takenAt;
      const held = (await feed.stop()).map((one) => ({
        ...one,
        fromMs: one.fromMs - firstAt,
        toMs: one.toMs - firstAt,
      }));
      const frameTimes = takenAt.map((at) => Math.round(at - firstAt));
      const rows = takenAt.length > 0 ? labelsFrom(held, { frameTimes, gapMs: truthGap, isEvent }) : [];
      const threw = feed.error && `${path} threw in the page (${describeError(feed.error)})`;
      if (held.length === 0) return threw ?? `${path} returned no field`;
      if (threw) note(`Warning: ${threw}, and nothing is labelled while it did.`);
      const restless = [...new Set(held.map(({ field }) => field))].filter((field) =>
        rows.every((row) => row.field !== field),
      );
      const tooQuick = `${restless.join(', ')} never held still for a frame; lower --truth-gap from ${truthGap}, or raise --fps`;
      if (rows.length === 0) return tooQuick;
      if (restless.length > 0) note(`Warning: ${tooQuick}.`);
      writeLabelRows(join(dir, LABELS_FILE), rows);
      note(`Wrote ${rows.length} labels from the game's own state.`);
      return null;
    },
  };
}
