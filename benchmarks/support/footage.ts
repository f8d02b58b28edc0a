// Labelled recordings of the arena's tables, made on a virtual clock.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createGame, createRenderer, exactLabels, formatLabels, profileFor } from '../../src/arena/index.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { offsetRect, type Point } from '../../src/core/geometry.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { regionsAt } from '../../src/host/profile.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { LABELS_FILE } from '../../src/recording/manifest.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { scratch } from '../../test/support/cli.ts';
import { sized } from '../../test/support/size.ts';
import { costOfBot } from './process.ts';

/** The bot's quickest rate, which six staggered tables ask for nearly all the time. */
export const FRAME_MS = 100;
const TABLES_A_GAME = 6;
const TEACHING = { seed: 1, seconds: sized(60, 6) };

export interface Take {
  skin: string;
  seed: number;
  seconds: number;
  /** Games side by side on one canvas, each with a seed of its own. */
  games?: number;
}

function originOf(game: number): Point {
  return { x: game * profileFor().size.width, y: 0 };
}

export function writeProfile(skin: string, games = 1, dir = scratch()): string {
  const profile = profileFor({ skin });
  const origins = Array.from({ length: games }, (_, game) => originOf(game));
  const tables = origins.flatMap((origin) => profile.tables.map(({ x, y }) => ({ x: origin.x + x, y })));
  const size = { ...profile.size, width: profile.size.width * games };
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ ...profile, size, tables }));
  return dir;
}

/** Keeps the regions that the bot watches, as a live run does. */
export async function recordWatched({ skin, seed, seconds, games = 1 }: Take, dir = join(scratch(), 'rec')) {
  const { size, scoreboard } = profileFor({ skin });
  const regions = regionsAt(await loadProfile(writeProfile(skin)), size);
  const played = Array.from({ length: games }, (_, game) => createGame({ skin, seed: seed + game, wander: true }));
  const renderers = await Promise.all(played.map((game) => createRenderer(game)));
  const files = new RecordingFiles(dir, { id: `${skin}-${seed}-${games}`, source: 'import' });
  const recorder = new Recorder(new ExactStorage(), [files]);
  for (let ms = 0; ms < seconds * 1000; ms += FRAME_MS) {
    const patches = renderers.flatMap((renderer, game) =>
      regions
        .filter(({ x, y }) => game === 0 || x !== scoreboard.x || y !== scoreboard.y)
        .map((region) => patchOf(offsetRect(region, originOf(game)), renderer.region(ms, region))),
    );
    const frame = new PatchFrame({ ...size, width: size.width * games }, patches);
    await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame });
    // The canvas library frees its buffers only when the event loop turns.
    await nextTurn();
  }
  files.close();
  const labels = played.flatMap((game, index) =>
    exactLabels(game, 0, seconds * 1000)
      .filter(({ field }) => index === 0 || field !== 'scoreboard')
      .map((label) => ({
        ...label,
        field: label.field.replace(/\d+/, (table) => String(Number(table) + index * TABLES_A_GAME)),
      })),
  );
  writeFileSync(join(dir, LABELS_FILE), formatLabels(labels));
  return dir;
}

/** A profile taught on a seed that no benchmark scores on. */
export async function taughtProfile(skin: string): Promise<string> {
  const profile = writeProfile(skin);
  costOfBot('teach', await recordWatched({ skin, ...TEACHING }), '--profile', profile);
  return profile;
}
