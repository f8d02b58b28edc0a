import { describe, expect, it } from 'vitest';
import { createRenderer, SiegeGame } from '../../src/arena/index.ts';
import { statBox } from '../../src/arena/siege/layout.ts';
import { copyPixels, createImage, type Image } from '../../src/core/image.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { inPixels } from '../../src/kits/monitor/bot/stats/fields.ts';
import { parseCount, parseDuration, wordsAfterLabel } from '../../src/kits/monitor/bot/stats/parse.ts';
import { inspectImage } from '../../src/tools/inspect/inspect.ts';
import { Ocr } from '../../src/vision/text/ocr.ts';
import { readFigure } from '../../src/vision/text/ocr-text.ts';
import { draw } from '../support/match-scenes.ts';
import { siegeProfile, timeOf } from '../support/siege.ts';

describe('the parsers', () => {
  it('take whole counts and nothing like them', () => {
    expect(['0', '1234', '1,234', '1.234.567', '1 234'].map(parseCount)).toEqual([0, 1234, 1234, 1234567, 1234]);
    for (const text of ['', '1,23', '1,2345', '12.5', '1,234.567', '007', '12a', '-3', ',123'])
      expect(parseCount(text)).toBeNull();
  });

  it('take whole durations and nothing like them', () => {
    expect(['12:05', '0:59', '95:00', '1:02:03'].map(parseDuration)).toEqual([725, 59, 5700, 3723]);
    for (const text of ['', '1205', '12:5', '12:60', '1:61:00', '1:2:03', '12.05'])
      expect(parseDuration(text)).toBeNull();
  });

  it('find a value between its label and the next', () => {
    const line = 'Units Lost: 12 UNITS KILLED .... 1 234'.split(' ').map((text) => ({ text }));
    const after = (label: string) =>
      wordsAfterLabel({ name: '', kind: 'count', labels: [label] }, line)?.map(({ text }) => text);
    expect(['units lost', 'units_killed', 'units built'].map(after)).toEqual([['12'], ['1', '234'], undefined]);
  });
});

describe('a result screen', { timeout: 120_000 }, () => {
  const game = new SiegeGame({ seed: 31, endings: 'D' });
  const ms = timeOf(game, 'defeat');
  const truth = Object.fromEntries(
    Object.entries(game.viewAt(ms).battle.stats).map(([name, value]) => [`stats.${name}`, value]),
  );

  async function read(keys: object, image: Image) {
    const loaded = await loadBot(await siegeProfile({ keys }));
    return inspectImage(loaded.bot, image).finally(() => loaded.close());
  }

  it('is read by regions at another resolution, with null and the raw text where there is no number', async () => {
    const shown = (await createRenderer(game, { scale: 1.5 })).frame(ms);
    const word = draw(177, 42, (context) => {
      Object.assign(context, { fillStyle: '#222634' }).fillRect(0, 0, 177, 42);
      Object.assign(context, { fillStyle: '#fff', font: '30px arena-barlow' }).fillText('none', 90, 30);
    });
    copyPixels(word, { x: 0, y: 0, width: 177, height: 42 }, shown, { x: statBox(1).x * 1.5, y: statBox(1).y * 1.5 });
    const { readings, details } = await read({}, shown);
    expect(readings).toEqual({ screen: 'defeat', ...truth, 'stats.units_lost': null });
    expect(details['stats.units_lost'].detail.raw).toBe('none');
  });

  it('keeps a suffix, and flags one that it does not know', async () => {
    const shown = (await createRenderer(game)).frame(ms);
    for (const [row, text] of ['619.30Q', '1.5K', '12.4aa'].entries()) {
      const { x, y, width, height } = statBox(row);
      const box = draw(width, height, (context) => {
        Object.assign(context, { fillStyle: '#222634' }).fillRect(0, 0, width, height);
        Object.assign(context, { fillStyle: '#fff', font: '22px arena-barlow', textAlign: 'right' }).fillText(
          text,
          width - 6,
          21,
        );
      });
      copyPixels(box, { x: 0, y: 0, width, height }, shown, { x, y });
    }
    const { readings, details } = await read({}, shown);
    const [big, small, unknown] = Object.keys(truth);
    expect([readings[big], readings[small], readings[unknown]]).toEqual([6.193e20, 1500, null]);
    expect(details[unknown].detail).toEqual({ raw: '12.4aa', unknownSuffix: true });
    const stats = { ...game.profile().stats, suffixes: { aa: 1e15 } };
    expect((await read({ stats }, shown)).readings[unknown]).toBe(1.24e16);
  });

  it.each([
    ['down by one row', 0, statBox(1).y - statBox(0).y],
    ['off its place', -330, 20],
  ])('is read by its captions when the panel has moved %s', async (_, right, down) => {
    const [before, shown] = [(await createRenderer(game)).frame(ms), (await createRenderer(game)).frame(ms)];
    const panel = inPixels(game.profile().stats.panel, before);
    copyPixels(createImage(panel), { ...panel, x: 0, y: 0 }, shown, panel);
    copyPixels(before, panel, shown, { x: panel.x + right, y: panel.y + down });
    expect((await read({}, shown)).readings).toMatchObject(truth);
  });

  it('is read by labels where a field has no region, or its region is empty', async () => {
    const { panel, fields } = game.profile().stats;
    const bare = Object.fromEntries(Object.keys(fields).map((name) => [name, {}]));
    const stats = {
      panel,
      fields: { ...bare, units_built: { region: { x: 0.5, y: 0.32, width: 0.03, height: 0.03 } } },
    };
    expect((await read({ stats }, (await createRenderer(game)).frame(ms))).readings).toEqual({
      screen: 'defeat',
      ...truth,
    });
  });
});

it('a 9 that Tesseract takes for an 8 is told by its one hole', { timeout: 60_000 }, async () => {
  const game = new SiegeGame({ seed: 10_043, endings: 'V', playSeconds: 2 });
  const box = (await createRenderer(game)).region(timeOf(game, 'victory'), statBox(6));
  const ocr = new Ocr();
  expect((await readFigure(ocr, box).finally(() => ocr.close())).text).toBe('1,319');
});
