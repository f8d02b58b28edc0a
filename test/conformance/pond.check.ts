import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PatchFrame } from '../../src/core/frame.ts';
import { centreOf, formatRect } from '../../src/core/geometry.ts';
import { copyPixels } from '../../src/core/image.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

/** A copy, since a pass is written into its profile. */
function profileOf(picture: string, json: string) {
  const dir = scratch();
  copyFileSync(picture, join(dir, 'bobber.png'));
  writeFileSync(join(dir, 'profile.json'), json);
  return dir;
}

async function bitesIn(clip: string, leastHits: number, ...importFlags: string[]) {
  const from = (name: string) => join(dirname(clip), name);
  const profile = profileOf(from('bobber.png'), readFileSync(from('profile.json'), 'utf8'));
  const out = join(scratch(), 'rec');
  const imported = await bot(['import', clip, '--labels', from('clip.csv'), '--out', out, ...importFlags]);
  assert.equal(imported.code, 0, imported.stderr);
  const { stdout } = await bot(['replay', out, '--profile', profile, '--assert-accuracy', '0.99', '--json']);
  const [{ frames, score }] = JSON.parse(stdout).recordings;
  const [{ hits, expected, falseAlarms, delayMs }] = score.events;
  const summary = `${hits} of ${expected} bites and ${falseAlarms} false in ${frames} frames, median delay ${delayMs?.median} ms`;
  assert.ok(hits >= leastHits && falseAlarms === 0, summary);
  return summary;
}

async function featherInLake(data: string) {
  const lake = await readImage(join(data, 'bobber/lake.png'));
  const json = JSON.stringify({ version: 1, bot: 'fishing', size: { width: lake.width, height: lake.height } });
  const { bot: fishing } = await loadBot(profileOf(join(data, 'bobber/feather.png'), json));
  const look = async () =>
    (await fishing.see({ frame: PatchFrame.of(lake), previous: null, state: fishing.init(), ms: 0 })).bobber;
  const found = await look();
  const { x, y } = centreOf(found.region);
  assert.ok(found.value === 'yes' && Math.hypot(x - 1534, y - 388) <= 5, JSON.stringify(found));
  copyPixels(lake, { x: 1380, y: 350, width: 100, height: 90 }, lake, { x: 1480, y: 350 });
  const gone = await look();
  assert.equal(gone.value, null, `with the bobber painted out: ${JSON.stringify(gone)}`);
  return `${formatRect(found.region)}, score ${found.score}; with it painted out, the best is ${gone.score}`;
}

async function bobberOnWaters(data: string) {
  const dir = join(data, 'bobber/waters');
  const { bot: fishing } = await loadBot(dir);
  const rows = readFileSync(join(dir, 'truth.csv'), 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((row) => row.split(','));
  let found = 0;
  for (const [file, x, y] of rows) {
    const frame = PatchFrame.of(await readImage(join(dir, file)));
    const { bobber } = await fishing.see({ frame, previous: null, state: fishing.init(), ms: 0 });
    if (bobber.value === null) continue;
    const centre = centreOf(bobber.region);
    assert.ok(
      x && Math.hypot(centre.x - Number(x), centre.y - Number(y)) <= 45,
      `${file}: ${formatRect(bobber.region)}`,
    );
    found++;
  }
  const summary = `${found} of ${rows.filter(([, x]) => x).length} found, and none where there is none`;
  assert.ok(found >= 12, summary);
  return summary;
}

export const checks: Checks = {
  'pond: every bite with the profile as given': (data) => bitesIn(join(data, 'pond/clip.mp4'), 12),
  'pond: the same with every second frame dropped': (data) => bitesIn(join(data, 'pond/clip.mp4'), 12, '--fps', '10'),
  'bites: a tiny bobber in a dithered clip': (data) => bitesIn(join(data, 'bites/clip.gif'), 10),
  'waters: one picture finds the bobber on each': bobberOnWaters,
  'pond: the default search finds a small, darker, larger feather in a lake': featherInLake,
};
