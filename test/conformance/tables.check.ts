import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

const cwd = scratch();

async function succeed(...args: string[]) {
  const { code, stdout, stderr } = await bot(args, { cwd });
  assert.equal(code, 0, `bot ${args.join(' ')} exited ${code}\n${stdout}${stderr}`);
  return stdout;
}

async function teachAndScore(data: string, profile: string, ...teachFlags: string[]) {
  mkdirSync(join(cwd, profile));
  writeFileSync(join(cwd, profile, 'profile.json'), readFileSync(join(data, 'tables/profile.json')));
  await succeed('teach', 'teach', '--profile', profile, ...teachFlags);
  const { score } = JSON.parse(
    await succeed('replay', 'test', '--profile', profile, '--assert-accuracy', '0.99', '--json'),
  ).recordings[0];
  const sum = (items: Record<string, number>[], key: string) => items.reduce((total, item) => total + item[key], 0);
  const [frames, right, wrong] = ['frames', 'right', 'wrong'].map((key) => sum(score.readings, key));
  assert.ok(wrong === 0 && right / frames >= 0.999, `${right} of ${frames} readings are right and ${wrong} wrong`);
  return `${right} of ${frames} readings, none wrong; ${sum(score.events, 'hits')} of ${sum(score.events, 'expected')} results`;
}

async function exitsWith(expected: number, data: string, edit: (labels: string) => string) {
  writeFileSync(join(cwd, 'edited.csv'), edit(readFileSync(join(data, 'tables/test.csv'), 'utf8')));
  const { code } = await bot(
    ['replay', 'test', '--profile', 'labelled', '--labels', 'edited.csv', '--assert-accuracy', '0.99'],
    { cwd },
  );
  assert.equal(code, expected);
  return `exit ${code}`;
}

export const checks: Checks = {
  async 'tables, taught from labels'(data) {
    const clip = (name: string) =>
      succeed('import', join(data, `tables/${name}.mp4`), '--out', name, '--labels', join(data, `tables/${name}.csv`));
    await Promise.all([clip('teach'), clip('test')]);
    return teachAndScore(data, 'labelled');
  },
  'tables, taught from the countdown': (data) => teachAndScore(data, 'countdown', '--from-countdown'),
  async 'tables, a clip from the middle'() {
    await succeed('clip', 'test', '--from', '43000', '--to', '84000', '--out', 'middle');
    const report = await succeed('replay', 'middle', '--profile', 'labelled', '--assert-accuracy', '0.99', '--json');
    const { frames, score } = JSON.parse(report).recordings[0];
    assert.equal(score.events.length, 6);
    return `${frames} frames, accuracy ${score.accuracy}`;
  },
  'tables, one wrong result label': (data) =>
    exitsWith(1, data, (labels) => labels.replace(/(result,\d+,\d+),P/, '$1,B')),
  'tables, empty labels': (data) => exitsWith(2, data, (labels) => labels.split('\n')[0]),
  'tables, a misspelt field': (data) => exitsWith(2, data, (labels) => labels.replace('table1.timer', 'table1.timr')),
};
