import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readCsv } from '../../src/files/csv.ts';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

async function readSet(folder: string) {
  const font = scratch();
  const taught = await bot(['teach', '--samples', join(folder, 'teach.csv'), '--font', font]);
  assert.equal(taught.code, 0, taught.stderr);
  const rows = readCsv(join(folder, 'test.csv'), ['file', 'value']).rows.map(({ cells }) => cells);
  const read = await bot(['read', ...rows.map(({ file }) => join(folder, file)), '--font', font, '--json']);
  assert.equal(read.code, 0, read.stderr);
  const answers: { value: string | null }[] = JSON.parse(read.stdout);
  return rows.map(({ file, value }, at) => ({ file, expected: value, seen: answers[at].value }));
}

export const checks: Checks = {
  async 'numbers from real games'(dataFolder) {
    const folder = join(dataFolder, 'numbers');
    const sets = [];
    for (const name of readdirSync(folder)) sets.push({ name, crops: await readSet(join(folder, name)) });
    const crops = sets.flatMap((set) => set.crops);
    const rightOf = (some: typeof crops) => some.filter(({ expected, seen }) => seen === expected).length;
    const summary = sets.map((set) => `${set.name} ${rightOf(set.crops)} of ${set.crops.length}`).join(', ');
    assert.deepEqual(
      crops.filter(({ expected, seen }) => seen !== null && seen !== expected),
      [],
    );
    assert.ok(rightOf(crops) / crops.length >= 0.97, `under 97% right: ${summary}`);
    return `${summary}, none wrong`;
  },
};
