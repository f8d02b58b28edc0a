import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WordReader } from '../../src/api/words.ts';
import { labelByReading } from '../../src/authoring/teach/by-reading.ts';
import { readSamples } from '../../src/authoring/teach/from-samples.ts';
import { saveTaughtFont } from '../../src/authoring/teach/taught.ts';
import { formatTable } from '../../src/cli/output.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import { readCsv } from '../../src/files/csv.ts';
import { DigitReader, loadFont, parseNumber, type Sample, teachFont } from '../../src/vision/digits/index.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { TextModels } from '../../src/vision/text/models.ts';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

interface Tally {
  name: string;
  right: number;
  unread: number;
  wrong: number;
}

/** The sets whose digits are outlined or in segments, over scenery. The rest are plain print. */
const OVER_ART = ['coc-loot', 'fgo-item-digits', 'mk8-points'];

const rowsOf = (path: string) => readCsv(path, ['file', 'value']).rows.map(({ cells }) => cells);

async function succeed(args: string[]) {
  const { code, stdout, stderr } = await bot(args);
  assert.equal(code, 0, `bot ${args.join(' ')}: ${stderr}`);
  return stdout;
}

/** The networks load once for all the checks, and see each picture once. */
class RememberingModels extends TextModels {
  readonly #known = new Map<string, Promise<unknown>>();

  #once<Answer>(how: string, { width, data }: Image, work: () => Promise<Answer>) {
    const key = createHash('sha1').update(`${how} ${width}`).update(data).digest('base64');
    if (!this.#known.has(key)) this.#known.set(key, work());
    return this.#known.get(key) as Promise<Answer>;
  }

  override boxes(image: Image, scale: number) {
    return this.#once(`boxes ${scale}`, image, () => super.boxes(image, scale));
  }

  override characters(line: Image, squeeze = 1) {
    return this.#once(`characters ${squeeze}`, line, () => super.characters(line, squeeze));
  }
}

const models = new RememberingModels();
const words = new WordReader(models, false);

/** Teaches as `bot teach --samples` does, and gives the font from its file. */
async function readerFrom(samples: Sample[], isAuto: boolean) {
  const unlabelled = samples.map((sample) => ({ ...sample, text: null }));
  const learned = teachFont(isAuto ? (await labelByReading(models, unlabelled)).labelled : samples);
  const fontDir = scratch();
  const { failures } = await saveTaughtFont(learned, { source: `${samples[0].where}`, fontDir, taughtFrom: [] });
  assert.deepEqual(failures, []);
  return new DigitReader(loadFont(fontDir));
}

function tallyOf(name: string, answers: { expected: unknown; seen: unknown }[]): Tally {
  const failed = answers.filter(({ expected, seen }) => seen !== expected);
  const unread = failed.filter(({ seen }) => seen === null).length;
  return { name, right: answers.length - failed.length, unread, wrong: failed.length - unread };
}

const totalOf = (name: string, some: Tally[]): Tally =>
  some.reduce((a, b) => ({ name, right: a.right + b.right, unread: a.unread + b.unread, wrong: a.wrong + b.wrong }));

function tableOf(tallies: Tally[]) {
  const rows = tallies.map(({ name, right, unread, wrong }) => [name, right, unread, wrong].map(String));
  return ['', ...formatTable([['', 'right', 'unread', 'wrong'], ...rows], [1, 2, 3])].join('\n        ');
}

function assertMostlyRight({ right, unread, wrong }: Tally, leastRight: number, table: string) {
  assert.ok(
    wrong === 0 && right >= leastRight * (right + unread),
    `under ${100 * leastRight}% right, or some wrong:${table}`,
  );
}

/** With `isUnreadRight`, the test crops have a separator that was not taught. */
async function tryCrops(data: string, name: string, isAuto: boolean, isUnreadRight = false): Promise<Tally> {
  const reader = await readerFrom(await readSamples(join(data, name, 'teach.csv')), isAuto);
  const answers = rowsOf(join(data, name, 'test.csv')).map(async ({ file, value }) => ({
    expected: value === 'none' ? null : value,
    seen: reader.read(await readImage(join(data, name, file))).text,
  }));
  const tally = tallyOf(name, await Promise.all(answers));
  return isUnreadRight ? { ...tally, right: tally.right + tally.unread, unread: 0 } : tally;
}

/** What `number(box)` gives for each crop of a set. A crop with no number counts only if it is read as one. */
async function tryWithNoFont(data: string, name: string): Promise<Tally> {
  const answers = [];
  for (const list of ['teach.csv', 'test.csv']) {
    for (const { image, text } of await readSamples(join(data, 'numbers', name, list))) {
      const { value } = await words.number(PatchFrame.of(image), wholeOf(image));
      if (text !== null || value !== null) answers.push({ expected: text && parseNumber(text).value, seen: value });
    }
  }
  return tallyOf(name, answers);
}

async function scoreOn(folder: string, profile: string) {
  const [{ score }] = JSON.parse(
    await succeed(['replay', join(folder, 'test'), '--profile', profile, '--json']),
  ).recordings;
  const sum = (key: string): number => score.readings.reduce((total, reading) => total + reading[key], 0);
  return { right: sum('right'), unread: sum('unread'), wrong: sum('wrong') };
}

async function tryRecordings(data: string, name: string, isAuto: boolean): Promise<Tally> {
  const [profile, footage] = [scratch(), scratch()];
  cpSync(join(data, name, 'profile'), profile, { recursive: true });
  cpSync(join(data, name, 'teach'), footage, { recursive: true });
  if (isAuto) rmSync(join(footage, 'labels.csv'));
  await succeed(['teach', footage, '--profile', profile, ...(isAuto ? ['--auto'] : [])]);
  return { name, ...(await scoreOn(join(data, name), profile)) };
}

/** Crops and frames are judged apart, as the frames are many and alike. */
async function tryAll(data: string, isAuto: boolean, leastRight: number) {
  const [crops, frames]: Tally[][] = [[], []];
  for (const name of readdirSync(join(data, 'numbers'))) crops.push(await tryCrops(data, `numbers/${name}`, isAuto));
  crops.push(await tryCrops(data, 'faults/point-for-comma', isAuto, true));
  for (const name of ['padded-score', 'tile-colours']) frames.push(await tryRecordings(data, `faults/${name}`, isAuto));
  const totals = [totalOf('all crops', crops), totalOf('all frames', frames)];
  const table = tableOf([...crops, ...frames, ...totals]);
  for (const total of totals) assertMostlyRight(total, leastRight, table);
  return table;
}

const TILE_BOT = `import { defineBot } from 'reelbot';
const place = (index) => Math.round(121.25 * index);
const FIELDS = Array.from({ length: 16 }, (_, at) => ({
  name: 't' + at, group: 'tile', region: { x: 21 + place(at % 4), y: 230 + place(at >> 2), width: 94, height: 64 },
}));
export default defineBot({
  classFields: () => FIELDS,
  create(_, assets) {
    const tiles = assets.classifier('tile');
    return {
      fields: Object.fromEntries(FIELDS.map(({ name }) => [name, 'class'])),
      see: ({ frame }) => Object.fromEntries(FIELDS.map((field) => [field.name, tiles.read(frame, field)])),
      step: (state) => ({ state, effects: [] }),
    };
  },
});`;

export const checks: Checks = {
  'numbers from real games, taught from labels': (data) => tryAll(data, false, 0.97),
  'numbers from real games, taught with --auto': (data) => tryAll(data, true, 0.9),

  async 'a number in two inks'(data) {
    const samples = await readSamples(join(data, 'faults/two-ink-number/crops/teach.csv'));
    const reader = await readerFrom(
      samples.filter((_, at) => at % 2 === 0),
      false,
    );
    const others = samples.filter((_, at) => at % 2 === 1);
    const tally = tallyOf(
      'other crops',
      others.map(({ image, text }) => ({ expected: text, seen: reader.read(image).text })),
    );
    assertMostlyRight(tally, 0.8, tableOf([tally]));
    return `${tally.right} of ${others.length} other crops right, and none wrong`;
  },

  async 'numbers from real games, with no font'(data) {
    const sets: Tally[] = [];
    for (const name of readdirSync(join(data, 'numbers'))) sets.push(await tryWithNoFont(data, name));
    const [plain, all] = [
      totalOf(
        'plain print',
        sets.filter(({ name }) => !OVER_ART.includes(name)),
      ),
      totalOf('all', sets),
    ];
    const table = tableOf([...sets, plain, all]);
    assert.equal(all.wrong, 0, table);
    assertMostlyRight(plain, 0.85, table);
    return table;
  },

  async 'words from real games'(data) {
    const sets = [];
    for (const name of readdirSync(join(data, 'words'))) {
      const crops = [];
      for (const { file, value } of rowsOf(join(data, 'words', name, 'test.csv'))) {
        const image = await readImage(join(data, 'words', name, file));
        crops.push({ expected: value, seen: (await words.read(PatchFrame.of(image), wholeOf(image))).value ?? 'none' });
      }
      sets.push({ name, of: crops.length, right: crops.filter(({ expected, seen }) => seen === expected).length });
    }
    const summary = sets.map(({ name, right, of }) => `${name} ${right} of ${of}`).join(', ');
    assert.ok(sets.reduce((sum, { right, of }) => sum + of - right, 0) <= 3, summary);
    return summary;
  },

  async "2048's tiles as classes"(data) {
    const [folder, profile] = [join(data, 'faults/tile-colours'), scratch()];
    cpSync(join(folder, 'profile/profile.json'), join(profile, 'profile.json'));
    writeFileSync(join(profile, 'bot.ts'), TILE_BOT);
    await succeed(['teach', join(folder, 'teach'), '--profile', profile]);
    const { right, ...missed } = await scoreOn(folder, profile);
    assert.deepEqual(missed, { unread: 0, wrong: 0 });
    return `all ${right} right`;
  },
};
