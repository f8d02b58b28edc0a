import { afterAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { NumberReader } from '../../src/api/numbers.ts';
import { profileFor, type TableView } from '../../src/arena/index.ts';
import type { Input, Readings } from '../../src/core/bot.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { offsetRect } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import { runLoop } from '../../src/core/loop.ts';
import { tablesBot } from '../../src/kits/tables/bot/index.ts';
import { Pictures, STILL_SKIN } from '../../src/kits/tables/simulate/pictures.ts';
import { DigitReader, teachFont } from '../../src/vision/digits/index.ts';
import { Ocr } from '../../src/vision/text/ocr.ts';

class CountingOcr extends Ocr {
  calls = 0;

  override readLine(image: Image, characters: string) {
    this.calls++;
    return super.readLine(image, characters);
  }
}

const pictures = await Pictures.open();
const ocr = new CountingOcr();
afterAll(() => ocr.close());

/** The font is never shown a 4, so the templates leave every number with one unread. */
const lessons = (['timer', 'blue', 'red', 'scoreboard'] as const).flatMap((box) =>
  [0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 12, 13, 15, 16, 17, 18, 19, 20, 23, 25].map((value) => ({
    field: box,
    group: box === 'blue' || box === 'red' ? 'score' : box,
    image: pictures.number(box, value),
    text: String(value),
  })),
);
const digits = new DigitReader(teachFont(lessons).font);

type Shown = { timer: number; cover?: TableView['cover']; red?: number; score?: number };

/** Plays two tables that show the same, and returns each frame's readings and OCR calls. */
async function watch(shownAt: (ms: number) => Shown, untilMs: number, settings = {}) {
  const profile = profileFor({ skin: STILL_SKIN, tables: 2 });
  const assets = { numbers: () => new NumberReader(digits, ocr, true) };
  const bot = await tablesBot.create(
    { ...z.object(tablesBot.settings).parse({ ...profile, ...settings }), size: profile.size },
    assets as never,
  );
  const inputs = Array.from({ length: untilMs / 100 }, (_, at): Input => {
    const { timer, cover = null, red = 13, score } = shownAt(at * 100);
    const images = {
      timer: pictures.timer(timer, cover),
      blue: pictures.number('blue', 7),
      red: pictures.number('red', red),
    };
    const patches = profile.tables.flatMap((origin) =>
      (['timer', 'blue', 'red'] as const).map((box) => patchOf(offsetRect(profile.layout[box], origin), images[box])),
    );
    if (score) patches.push(patchOf(profile.scoreboard, pictures.number('scoreboard', score)));
    return { kind: 'frame', ms: at * 100, ageMs: 0, frame: new PatchFrame(profile.size, patches) };
  });
  const frames: Readings[] = [];
  const results: unknown[] = [];
  const callsBefore = ocr.calls;
  await runLoop(
    bot,
    { next: () => inputs.shift() ?? null, perform() {} },
    {
      observers: [
        {
          onStep({ readings, effects }) {
            frames.push(readings as Readings);
            for (const effect of effects)
              if (effect.kind === 'event' && effect.name.endsWith('.result')) results.push(effect.value);
          },
        },
      ],
    },
  );
  const byOcr = frames.map((readings) =>
    Object.entries(readings).flatMap(([name, { source, value }]) => (source === 'ocr' ? `${name} ${value}` : [])),
  );
  return { frames, byOcr, results, calls: ocr.calls - callsBefore };
}

const from = (start: number) => (ms: number) => ({ timer: Math.max(0, start - Math.floor(ms / 1000)) });

describe('the OCR fallback', () => {
  test('starts after three unread frames, reads one field a frame, is marked, and gives way to templates', async () => {
    const { frames, byOcr } = await watch(from(15), 2200);
    expect(frames.slice(10, 13).map((readings) => readings['table1.timer'].value)).toEqual([null, null, null]);
    expect(byOcr.slice(0, 13).flat()).toEqual([]);
    expect(byOcr.slice(13, 20).map((fields) => fields.length)).toEqual(Array(7).fill(1));
    expect(new Set(byOcr.flat())).toEqual(new Set(['table1.timer 14', 'table2.timer 14']));
    expect(frames[20]['table1.timer']).toMatchObject({ value: 13 });
    expect(byOcr.slice(20).flat()).toEqual([]);
  });

  test("is not believed off the timer's course", async () => {
    const { byOcr, calls } = await watch((ms) => ({ timer: ms < 1000 ? 19 : 14 }), 2000);
    expect(calls).toBeGreaterThan(0);
    expect(byOcr.flat()).toEqual([]);
  });

  test('may raise a count by one in the deal, and neither by more nor before it', async () => {
    const rising = (red: number, start: number) => (ms: number) => ({ ...from(start)(ms), red: ms < 1500 ? 13 : red });
    expect((await watch(rising(14, 1), 2600)).results).toEqual(['B', 'B']);
    expect((await watch(rising(24, 1), 2600)).byOcr.flat()).toEqual([]);
    expect((await watch(rising(14, 9), 2600)).byOcr.flat()).toEqual([]);
  });

  test.each(['whole', 'left', 'right', 'bottom'] as const)(
    'never makes a number of a box under a %s cover',
    async (cover) => {
      const { frames } = await watch((ms) => ({ ...from(13)(ms), cover: ms < 500 ? null : cover }), 13_000);
      expect(frames.slice(5).flatMap((readings, at) => (readings['table1.timer'].source ? at : []))).toEqual([]);
    },
  );

  test('reads a scoreboard that is near its last value, and no other', async () => {
    const lastRead = async (score: number) =>
      (await watch((ms) => ({ timer: 0, score: ms < 500 ? 20 : score }), 1500)).frames.at(-1)?.scoreboard;
    expect(await lastRead(24)).toMatchObject({ value: 24, source: 'ocr' });
    expect(await lastRead(44)).toMatchObject({ value: null });
  });

  test('never reads a scoreboard that a limit rests on', async () => {
    const { frames } = await watch((ms) => ({ timer: 0, score: ms < 500 ? 20 : 24 }), 1500, { targetScore: 30 });
    expect(frames.at(-1)?.scoreboard).toMatchObject({ value: null });
  });

  test('can be turned off', async () => {
    expect((await watch(from(15), 2000, { ocrFallback: false })).calls).toBe(0);
  });
});

describe('Tesseract', () => {
  const values = [14, 4, 7, 0, 25, 11, 1, 18, 9];
  const crops = values.map((value) => pictures.number('timer', value));

  test('reads single digits and pairs, the same whatever came before', async () => {
    const readAll = async (engine: Ocr, images: Image[]) => {
      const answers = [];
      for (const image of images) answers.push(await engine.readLine(image, '0123456789:'));
      return answers;
    };
    const fresh = new Ocr();
    const backwards = await readAll(fresh, crops.toReversed()).finally(() => fresh.close());
    await ocr.readLine(pictures.timer(12, 'whole'), 'abcdefghijklmnopqrstuvwxyz');
    const forwards = await readAll(ocr, crops);
    expect(forwards).toEqual(backwards.toReversed());
    // Tesseract now and then sees nothing in a lone digit.
    expect(forwards.filter(({ text }, at) => text !== String(values[at])).length).toBeLessThanOrEqual(1);
  });

  test("keeps to each call's own characters", async () => {
    const crop = pictures.number('timer', 25);
    expect((await ocr.readLine(crop, '2')).text).toMatch(/^2*$/);
    expect((await ocr.readLine(crop, '0123456789')).text).toBe('25');
  });
});
