import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bandLevels, SILENCE_DB, SOUND_WINDOW } from '../../src/core/sound.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { importRecording } from '../../src/tools/import.ts';
import { scratch } from '../support/cli.ts';
import { fish, pondBot, pondProfile, soundIn } from '../support/pond.ts';

describe('on the arena pond', { timeout: 120_000 }, () => {
  test.each([
    ['day', 'still', 30],
    ['dusk', 'drifting', 10],
    ['rain', 'bobbing', 20],
  ])('sees every bite of an angler by %s, %s, at %i frames a second, through shakes', async (weather, water, fps) => {
    const { score } = await fish(
      await pondBot(),
      { seed: fps, weather, water, shakeRate: 1, waitSeconds: 4 },
      { fps, bites: 3 },
    );
    expect(score).toMatchObject({ hits: 3, falseAlarms: 0 });
  });

  test.each([
    ['a shake throws it sideways', 14.25, 3],
    ['its size has just been fitted anew', 30.5, 2],
  ])('lands a fish that bites as %s', async (_, fps, caught) => {
    const seconds = 4.3 * caught;
    const { record } = await fish(await pondBot(), { seed: 41, waitSeconds: 3.5 }, { fps, seconds, sound: true });
    expect(record.totals).toMatchObject({ caught, early: 0, late: 0, missed: 0 });
  });

  test.each(['day', 'rain'])(
    'sees the bites of a 13 px bobber in a slow, dithered, choppy picture, by %s',
    async (weather) => {
      const pond = { bobberScale: 0.45, dither: true, chop: 0.5 };
      const { score } = await fish(
        await pondBot({}, pond),
        { ...pond, seed: 7, weather, waitSeconds: 3 },
        { fps: 10, bites: 3 },
      );
      expect(score).toMatchObject({ hits: 3, falseAlarms: 0 });
    },
  );

  test('fishes by itself with the mouse, inside a selection', async () => {
    const controls = { cast: { click: { x: 400, y: 300 } }, reel: { click: 'bobber' } };
    const bot = await pondBot({ ...controls, selection: { x: 60, y: 130, width: 600, height: 270 } });
    const { record } = await fish(bot, { seed: 8, waitSeconds: 2 }, { fps: 10, seconds: 12 });
    expect(record.totals).toMatchObject({ caught: 3, early: 0, late: 0, missed: 0 });
  });

  test('leaves a poor likeness for the real bobber', async () => {
    const { score, events } = await fish(
      await pondBot({ matchThreshold: 0.2 }),
      { seed: 4, waitSeconds: 6 },
      { fps: 10, bites: 2 },
    );
    expect(events.find(({ value }) => value === 'monitoring')?.ms).toBeLessThan(900);
    expect(score).toMatchObject({ hits: 2, falseAlarms: 0 });
  });

  test('sound brings in faint bites', async () => {
    const bot = await pondBot();
    const run = async (sound: boolean) =>
      (await fish(bot, { seed: 9, faintRate: 1, waitSeconds: 2 }, { fps: 10, sound, bites: 4 })).score;
    const [silent, heard] = [await run(false), await run(true)];
    expect(heard.hits).toBeGreaterThan(silent.hits);
    expect(heard.falseAlarms).toBe(0);
  });
});

describe('a profile', () => {
  test.each([
    [{ cast: 'Spaec' }, /cast.*the nearest is "Space"/],
    [{ bobber: 'float.png' }, /float\.png/],
    [{ reel: { click: { x: 900, y: 1 } } }, /reel\.click is outside the 800x450 canvas/],
    [{ selection: { x: 900, y: 0, width: 50, height: 50 } }, /selection.*outside/],
    [{ selection: { x: 0, y: 0, width: 9, height: 9 } }, /30x41, too large for the 9x9/],
    [{ scales: { from: 2, to: 1 } }, /scales\.from/],
    [{ audioBandLowHz: 5000, audioBandHighHz: 400 }, /holds no sound/],
  ])('with %j is refused', async (changes, message) => {
    await expect(pondBot(changes)).rejects.toThrow(message);
  });

  test('with a blank picture is refused', async () => {
    const dir = await pondProfile();
    const blank = sharp({ create: { width: 30, height: 30, channels: 3, background: 'red' } });
    writeFileSync(join(dir, 'bobber.png'), await blank.png().toBuffer());
    await expect(loadBot(dir)).rejects.toThrow('bobber.png shows no shape to follow');
  });
});

describe('sound', { timeout: 60_000 }, () => {
  test.each([
    [48_000, 700, 3],
    [44_100, 6000, 6],
    [8000, 180, 1],
  ])('at %i Hz, a sine of %i Hz fills band %i alone', (rate, hz, band) => {
    const levels = bandLevels(
      Array.from({ length: SOUND_WINDOW }, (_, at) => 0.1 * Math.sin((2 * Math.PI * hz * at) / rate)),
      rate,
    );
    expect(levels[band]).toBe(-20);
    expect(Math.max(...levels.filter((_, at) => at !== band))).toBeLessThan(-60);
  });

  async function importVideo(...inputs: string[]) {
    const dir = scratch();
    const film = ['-f', 'lavfi', '-i', 'testsrc=size=64x48:rate=10:duration=2'];
    execFileSync(findFfmpeg(), [
      '-v',
      'error',
      ...inputs,
      ...film,
      '-c:v',
      'ffv1',
      '-c:a',
      'flac',
      join(dir, 'clip.mkv'),
    ]);
    await importRecording(join(dir, 'clip.mkv'), { out: join(dir, 'rec') });
    return soundIn(join(dir, 'rec'));
  }
  const beepAtOneSecond = ['-f', 'lavfi', '-i', 'aevalsrc=0.5*sin(2*PI*3000*t)*between(t\\,1\\,1.2):duration=3'];

  test.each([
    ['0', 1050],
    ['0.4', 650],
  ])('is imported in step with a picture that starts %s s in', async (offset, firstMs) => {
    const sound = await importVideo(...beepAtOneSecond, '-itsoffset', offset);
    expect(sound).toHaveLength(38);
    expect(sound[0].levels).toEqual(new Array(8).fill(SILENCE_DB));
    expect(sound.filter(({ levels }) => levels[5] > -10).map(({ ms }) => ms - firstMs)).toEqual([0, 50, 100, 150]);
  });

  test('is absent from a silent film', async () => {
    expect(await importVideo()).toEqual([]);
  });
});
