import assert from 'node:assert/strict';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatTable } from '../../src/cli/output.ts';
import { formatCsv, readCsv } from '../../src/files/csv.ts';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

interface Tally {
  name: string;
  right: number;
  unread: number;
  wrong: number;
}

const rowsOf = (path: string) => readCsv(path, ['file', 'value']).rows.map(({ cells }) => cells);

async function succeed(args: string[]) {
  const { code, stdout, stderr } = await bot(args);
  assert.equal(code, 0, `bot ${args.join(' ')}: ${stderr}`);
  return stdout;
}

async function readAll(folder: string, flags: string[]) {
  const rows = rowsOf(join(folder, 'test.csv'));
  const answers = JSON.parse(
    await succeed(['read', ...rows.map(({ file }) => join(folder, file)), ...flags, '--json']),
  );
  return rows.map(({ value }, at) => ({ expected: value, seen: answers[at].value ?? 'none' }));
}

/** With `isUnreadRight`, the test crops have a separator that was not taught. */
async function tryCrops(data: string, name: string, isAuto: boolean, isUnreadRight = false): Promise<Tally> {
  const [folder, font] = [join(data, name), scratch()];
  const unlabelled = join(scratch(), 'crops.csv');
  writeFileSync(
    unlabelled,
    formatCsv([['file'], ...rowsOf(join(folder, 'teach.csv')).map(({ file }) => [join(folder, file)])]),
  );
  await succeed([
    'teach',
    '--font',
    font,
    '--samples',
    ...(isAuto ? [unlabelled, '--auto'] : [join(folder, 'teach.csv')]),
  ]);
  const crops = await readAll(folder, ['--font', font]);
  const failed = crops.filter(({ expected, seen }) => seen !== expected && !(isUnreadRight && seen === 'none'));
  const unread = failed.filter(({ seen }) => seen === 'none').length;
  return { name, right: crops.length - failed.length, unread, wrong: failed.length - unread };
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
  const totalOf = (name: string, some: Tally[]): Tally =>
    some.reduce((a, b) => ({ name, right: a.right + b.right, unread: a.unread + b.unread, wrong: a.wrong + b.wrong }));
  const totals = [totalOf('all crops', crops), totalOf('all frames', frames)];
  const rows = [...crops, ...frames, ...totals].map(({ name, right, unread, wrong }) =>
    [name, right, unread, wrong].map(String),
  );
  const table = ['', ...formatTable([['', 'right', 'unread', 'wrong'], ...rows], [1, 2, 3])].join('\n        ');
  for (const { right, unread, wrong } of totals)
    assert.ok(
      wrong === 0 && right >= leastRight * (right + unread),
      `under ${100 * leastRight}% right, or some wrong:${table}`,
    );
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

  async 'words from real games'(data) {
    const sets = [];
    for (const name of readdirSync(join(data, 'words'))) {
      const crops = await readAll(join(data, 'words', name), []);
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
