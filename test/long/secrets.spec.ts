import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, scratch } from '../support/cli.ts';
import { inputsOf } from '../support/live.ts';
import { recordInBrowser } from '../support/plays.ts';
import { test } from '../support/puppet.ts';

const PASSWORD = 'Zq7#xKv9';
/** It draws its own login, and then a square that the keys steer. */
const GAME = `<body style="margin:0"><canvas id="game" width="400" height="240"></canvas><script>
let [fields, at, place] = [['', ''], 0, null];
const context = game.getContext('2d');
const draw = () => {
  Object.assign(context, { fillStyle: '#203050', font: '24px sans-serif' }).fillRect(0, 0, 400, 240);
  context.fillStyle = '#fff';
  if (place) return context.fillRect(180 + 30 * place[0], 100 + 30 * place[1], 24, 24);
  ['Name', fields[0], 'Password', '*'.repeat(fields[1].length)].forEach((words, row) => context.fillText(words, 30, 45 + 50 * row));
};
onkeydown = (event) => {
  const step = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] }[event.key];
  if (place) step && report(String((place = [place[0] + step[0], place[1] + step[1]])));
  else if (event.key === 'Tab') { at = 1; event.preventDefault(); }
  else if (event.key === 'Enter') { report(fields.join()); place = [0, 0]; }
  else if (event.key.length === 1) fields[at] += event.key;
  draw();
};
draw();</script>`;

test('a password typed into a canvas reaches no file and no output, while a name and WASD do', async ({ site }) => {
  const [cwd, game] = [scratch(), await site(GAME)];
  const recorded = await recordInBrowser(cwd, game.url, ['--out', 'play'], async (hand) => {
    for (const keys of [[...'Robin', 'Tab'], [...PASSWORD, 'Enter'], [...'wddsd']]) {
      await hand.wait(900);
      for (const key of keys) await hand.press(key).then(() => hand.wait(80));
    }
  });
  const played = game.seen();
  const run = (env: object, ...args: string[]) => bot(args, { cwd, env });
  const live = (env: object) =>
    run(env, 'live', '--profile', 'made', '--url', game.url, '--headless', '--act', '--record', 'run', '--force');
  const env = { GAME_PASSWORD: PASSWORD };
  const outputs = [
    recorded,
    await run(env, 'codegen', 'play', '--out', 'made'),
    await run(env, 'replay', 'play', '--profile', 'made', '--assert-accuracy', '0.99', '--trace', 'trace.jsonl'),
    await live(env),
    await run(env, 'approve', 'run', '--yes'),
    await run({}, 'replay', 'run', '--verify', '--assert-accuracy', '0.99', '--html', 'report.html'),
  ];
  expect(
    outputs.map(({ code }) => code),
    JSON.stringify(outputs),
  ).toEqual([0, 0, 0, 0, 0, 0]);
  expect(played).toEqual([`Robin,${PASSWORD}`, '0,-1', '1,-1', '2,-1', '2,0', '3,0']);
  expect(game.seen()).toEqual([...played, ...played]);

  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = [
    JSON.stringify(outputs),
    ...files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')),
  ];
  expect(texts.filter((text) => text.includes(PASSWORD) || /"key":"[Zq7#xKv9]"/.test(text))).toEqual([]);
  expect(readFileSync(join(cwd, 'made/bot.ts'), 'utf8')).toMatch(
    /type\('Robin'\)[\s\S]*type\(secret\('GAME_PASSWORD'\)\)[\s\S]*press\('w'/,
  );
  expect([
    openRecording(join(cwd, 'run')).isPlayed,
    inputsOf(join(cwd, 'play')).some(({ key }) => key === 'Hidden'),
  ]).toEqual([false, true]);
  expect(await live({})).toMatchObject({ code: 1, stderr: expect.stringContaining('GAME_PASSWORD is not set') });
});
