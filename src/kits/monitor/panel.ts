import { existsSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import { z } from 'zod';
import { stillFrom } from '../../authoring/pictures/file-still.ts';
import { groupBy } from '../../core/lists.ts';
import { fileStamp } from '../../files/stamps.ts';
import type { Panel, SessionReading } from '../../server/panels.ts';
import { profilePath, workspacePath } from '../../server/paths.ts';
import { undoably } from '../../server/tasks/file-changes.ts';
import { inWorkspace, readIfSound } from '../../server/workspace.ts';
import type { MonitorSettings } from './bot/settings.ts';
import { type StatField, statFields, statsSchema } from './bot/stats/fields.ts';
import { GAMES_FOLDER } from './outcome-files.ts';
import { teachColours } from './templates/colours.ts';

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
  /** Counted over the whole session. */
  outcomes: Record<string, number>;
}

export interface ProfileKeys {
  /** The stats that are read when the profile names none. */
  standardStats: StatField[];
  /** The hue examples, counted by screen. */
  templates?: { colours: Record<string, number> };
}

/** A run asks again after every game, and a game's file seldom changes. */
const known = new Map<string, { stamp: string; game: Game | null }>();

function gamesIn(folder: string, { whole, tell }: SessionReading): SessionKeys {
  const names = existsSync(folder) ? readdirSync(inWorkspace(folder)).filter((name) => name.endsWith('.json')) : [];
  const games = names
    .sort((a, b) => b.length - a.length || b.localeCompare(a, 'en'))
    .flatMap((name) => {
      const path = posix.join(folder, name);
      const [stamp, before] = [fileStamp(path), known.get(path)];
      const game = (before?.stamp === stamp && before.game) || readIfSound(gameSchema, path, tell);
      known.set(path, { stamp, game });
      return game ?? [];
    });
  const outcomes = [...groupBy(games, ({ outcome }) => outcome)].map(([outcome, { length }]) => [outcome, length]);
  return { games: whole ? games : games.slice(0, SHOWN_GAMES), outcomes: Object.fromEntries(outcomes) };
}

/** Adds a frame to a screen's hue examples. */
function learnColours({ profile, recording, ms, name }: ColourLesson): Promise<{ warnings: string[]; change: string }> {
  return undoably(profile, async () => {
    const { warnings } = await teachColours(name, [await stillFrom(recording, ms)], profile);
    return { warnings };
  });
}

export const panel: Panel = {
  routes: { learnColours: { input: lessonSchema, run: learnColours } },
  ofSession: (dir, reading) => gamesIn(posix.join(dir, GAMES_FOLDER), reading),
  ofProfile({ file, settings }): ProfileKeys {
    if (file.bot !== 'monitor') return { standardStats: [] };
    const taught = Object.entries((settings as unknown as MonitorSettings).colours);
    const colours = Object.fromEntries(taught.map(([name, { examples }]) => [name, examples.length]));
    return { standardStats: statFields(statsSchema.parse({})), templates: { colours } };
  },
};
