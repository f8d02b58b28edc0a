import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import { stillFrom } from '../../authoring/pictures/file-still.ts';
import { profilePath, workspacePath } from '../../server/paths.ts';
import { inWorkspace, readIfSound } from '../../server/workspace.ts';
import type { Panel } from '../kit.ts';
import type { MonitorSettings } from './bot/settings.ts';
import { type StatField, statFields, statsSchema } from './bot/stats/fields.ts';
import { GAMES_FOLDER } from './outcome-files.ts';
import { teachColours } from './templates/capture.ts';

const SHOWN_GAMES = 50;

const gameSchema = z.object({
  game: z.number(),
  outcome: z.string(),
  reason: z.string(),
  duration_ms: z.number().nullable(),
  stats: z
    .object({
      settled: z.boolean(),
      fields: z.record(
        z.string(),
        z.object({ value: z.number().nullable(), raw: z.string().optional(), unknownSuffix: z.boolean().optional() }),
      ),
    })
    .nullable(),
});
const lessonSchema = z.object({
  profile: profilePath,
  recording: workspacePath,
  ms: z.number().min(0),
  name: z.string(),
});

export type Game = z.output<typeof gameSchema>;
export type ColourLesson = z.output<typeof lessonSchema>;

export interface SessionKeys {
  /** The last of them, newest first. */
  games: Game[];
}

export interface ProfileKeys {
  /** The stats that are read when the profile names none. */
  standardStats: StatField[];
  /** The hue examples, counted by screen. */
  templates?: { colours: Record<string, number> };
}

function gamesIn(folder: string): Game[] {
  const names = existsSync(folder) ? readdirSync(inWorkspace(folder)).filter((name) => name.endsWith('.json')) : [];
  return names
    .sort((a, b) => b.length - a.length || b.localeCompare(a, 'en'))
    .slice(0, SHOWN_GAMES)
    .flatMap((name) => readIfSound(gameSchema, folder, name) ?? []);
}

/** Adds a frame to a screen's hue examples, and returns any warnings. */
async function learnColours({ profile, recording, ms, name }: ColourLesson): Promise<string[]> {
  return teachColours(name, [await stillFrom(recording, ms)], profile).warnings;
}

export const panel: Panel = {
  routes: { learnColours: { input: lessonSchema, run: learnColours } },
  ofSession: (dir): SessionKeys => ({ games: gamesIn(posix.join(dir, GAMES_FOLDER)) }),
  ofProfile({ file, settings }): ProfileKeys {
    if (file.bot !== 'monitor') return { standardStats: [] };
    const taught = Object.entries((settings as unknown as MonitorSettings).colours);
    const colours = Object.fromEntries(taught.map(([name, { examples }]) => [name, examples.length]));
    return { standardStats: statFields(statsSchema.parse({})), templates: { colours } };
  },
};
