import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readLabels } from '../../src/recording/labels.ts';
import { bot } from '../support/cli.ts';
import { inputsOf } from '../support/live.ts';
import { click, puppetWorkspace, record, test } from '../support/puppet.ts';

const LAMP = `<canvas id="game" width="400" height="300"></canvas><script>
let colour = '#f00';
const context = game.getContext('2d');
const draw = () => { Object.assign(context, { fillStyle: colour }).fillRect(0, 0, 400, 300); requestAnimationFrame(draw); };
draw();
setInterval(() => (colour = colour === '#f00' ? '#00f' : '#f00'), 1100);
</script>`;

test("a game's own state labels a recording, which earns a pass with nothing typed", async ({ site }) => {
  const { url } = await site(LAMP);
  const cwd = puppetWorkspace({ version: 2, turns: [[click()]] });
  writeFileSync(
    join(cwd, 'truth.ts'),
    'declare const colour: string;\nexport default () => ({ colour, unknown: undefined });',
  );
  expect((await record(cwd, url, 6, '--profile', 'profile', '--truth', 'truth.ts')).code).toBe(0);
  const labels = readLabels(join(cwd, 'rec/labels.csv'));
  expect(new Set(labels.map(({ field, value, source }) => `${field} ${value} ${source}`))).toEqual(
    new Set(['colour #f00 truth', 'colour #00f truth']),
  );
  expect(labels[2].fromMs - labels[1].toMs).toBeGreaterThanOrEqual(199);
  expect(JSON.stringify(inputsOf(join(cwd, 'rec')).filter(({ kind }) => kind !== 'frame'))).not.toContain('#f00');
  await bot(['approve', 'rec', '--yes'], { cwd });
  expect((await bot(['replay', '--all'], { cwd })).stdout).toContain('profile has its pass');
});

test('a truth module that throws is named, and the footage is kept', async ({ site }) => {
  const cwd = puppetWorkspace({});
  writeFileSync(join(cwd, 'truth.js'), 'export default () => ({ score: nothing.here });');
  const { code, stderr } = await record(cwd, (await site(LAMP)).url, 1, '--truth', 'truth.js');
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/Wrote rec.*truth.js threw in the page \(nothing is not defined/s),
  ]);
});
