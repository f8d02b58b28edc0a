import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { formatCsv } from '../../src/files/csv.ts';
import { readLabels } from '../../src/recording/labels.ts';
import { settleLabels } from '../../src/vision/digits/teach/ocr-labels.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, scratch } from '../support/cli.ts';
import { replaceIn } from '../support/moles.ts';
import { drawBox, numbersOf, PLAIN, samplesOf } from '../support/number-boxes.ts';

const STYLE = { ...PLAIN, room: 6 };

test('look-alikes outvote a witness that is sure of its mistakes, and what is left is asked', () => {
  const texts = [...numbersOf(24, '01234569'), '15', '41', '17'];
  const slips = { '15': '75', '41': '47', '17': '77' };
  const samples = [...samplesOf(texts, PLAIN), ...samplesOf(['SOS'], PLAIN)];
  const heard = samples.map((sample) => ({
    sample,
    text: slips[sample.text] ?? sample.text.replace('SOS', '505'),
    isAgreed: true,
    others: [],
    isTyped: false,
  }));
  const { labelled, unsure } = settleLabels(heard);
  const wrong = labelled.filter(({ image, text }) => samples.find((one) => one.image === image).text !== text);
  expect(wrong.map(({ text }) => text)).toEqual([]);
  expect(labelled.length).toBeGreaterThanOrEqual(20);
  expect(unsure.map(({ text }) => text)).toContain('SOS');
});

test('crops teach with no labels, and typed answers settle what it is not sure of', { timeout: 120_000 }, async () => {
  const cwd = scratch();
  const texts = numbersOf(17, '01234567').map((text, at) => `${text}.${at % 8}${'KM'[at % 2]}`);
  for (const [at, text] of [...texts, '7.3M'].entries())
    await writePng(join(cwd, `${at}.png`), drawBox(text, STYLE, new Random(at)));
  await writePng(
    join(cwd, '16.png'),
    drawBox('31.5K', STYLE, new Random(1), { cover: { from: 0.1, to: 0.3, colour: '#c33' } }),
  );
  writeFileSync(join(cwd, 'crops.csv'), formatCsv([['file'], ...texts.map((_, at) => [`${at}.png`])]));
  const teach = () => bot(['teach', '--samples', 'crops.csv', '--font', 'font', '--auto'], { cwd });
  const first = await teach();
  expect(first).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/missing 8, 9[\s\S]*not sure of 1 of the crops.*unsure.csv/),
  });
  expect(JSON.parse((await bot(['read', '17.png', '--font', 'font', '--json'], { cwd })).stdout)[0].value).toBe('7.3M');
  replaceIn(join(cwd, 'font/unsure.csv'), '.png,,', '.png,none,');
  expect((await teach()).stdout).not.toContain('not sure');
});

describe('a recording', { timeout: 120_000 }, () => {
  const cwd = scratch();
  const SHOWN = ['12/30', '12/30', '45/67', '', '89/105', '12/30', '230/546', '78/91', '3/20'];
  const run = (...args: string[]) => bot(args, { cwd });
  const gate = (recording: string) => run('replay', recording, '--profile', 'game', '--assert-accuracy', '0.99');

  beforeAll(async () => {
    const boxes = SHOWN.map((text) => drawBox(text, { ...STYLE, room: 7 }, new Random(1)));
    const { width, height } = boxes[0];
    for (const folder of ['frames', 'game']) mkdirSync(join(cwd, folder));
    for (const [at, box] of boxes.entries()) await writePng(join(cwd, `frames/${at}.png`), box);
    await run('import', 'frames', '--out', 'rec', '--fps', '10');
    writeFileSync(
      join(cwd, 'game/profile.json'),
      JSON.stringify({ version: 1, bot: './bot.ts', size: { width, height } }),
    );
    writeFileSync(
      join(cwd, 'game/bot.ts'),
      `import { defineBot } from 'reelbot';
      const health = { name: 'health', group: 'health', countdown: false, region: { x: 0, y: 0, width: ${width}, height: ${height} } };
      export default defineBot({
        numberFields: () => [health],
        create(_, assets) {
          const numbers = assets.numbers();
          return { fields: { health: 'number' }, see: ({ frame }) => ({ health: numbers.read(frame, health) }), step: (state) => ({ state, effects: [] }) };
        },
      });`,
    );
    expect(await run('teach', 'rec', '--profile', 'game', '--auto')).toMatchObject({ code: 0 });
  }, 120_000);

  test('gets suggestions that count only once they are accepted, as corrected and marked', async () => {
    expect((await run('suggest', 'rec', '--profile', 'game')).stdout).toContain('7 pictures, and 7 of them');
    expect(await gate('rec')).toMatchObject({ code: 2, stderr: expect.stringContaining('labels') });
    expect(await run('suggest', 'rec', '--profile', 'game')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('there already'),
    });
    cpSync(join(cwd, 'rec'), join(cwd, 'corrected'), { recursive: true });
    await run('suggest', 'rec', '--accept');
    expect(readLabels(join(cwd, 'rec/labels.csv')).map(({ value, source }) => `${value} ${source}`)).toEqual(
      SHOWN.slice(1).map((text) => `${text || 'none'} accepted`),
    );
    expect([(await gate('rec')).code, existsSync(join(cwd, 'rec/suggestions.csv'))]).toEqual([0, false]);

    replaceIn(join(cwd, 'corrected/suggestions.csv'), '45/67', '45/68');
    await run('suggest', 'corrected', '--accept');
    expect(await gate('corrected')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('expected 45/68, saw 45/67'),
    });
  });

  test('teaches the classes of a field from its labels', async () => {
    cpSync(join(cwd, 'game'), join(cwd, 'classes'), { recursive: true });
    for (const [from, to] of [
      ['numberFields', 'classFields'],
      ['numbers()', "classifier('health')"],
      ["'number'", "'class'"],
    ])
      replaceIn(join(cwd, 'classes/bot.ts'), from, to);
    writeFileSync(join(cwd, 'some.csv'), 'field,from_ms,to_ms,value\nhealth,0,200,low\nhealth,200,300,high\n');
    const replay = () => run('replay', 'rec', '--profile', 'classes', '--labels', 'some.csv', '--trace', 'trace.jsonl');
    expect((await replay()).stderr).toContain('has not been taught the classes of "health"');
    expect((await run('teach', 'rec', '--profile', 'classes', '--labels', 'some.csv')).stdout).toContain(
      'classes low (2), high (1)',
    );
    await replay();
    const lines = readFileSync(join(cwd, 'trace.jsonl'), 'utf8').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).readings.health)).toEqual([
      'low',
      'low',
      'high',
      null,
      null,
      'low',
      null,
      null,
      null,
    ]);
  });
});
