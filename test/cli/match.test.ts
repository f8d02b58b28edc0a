import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { createImage } from '../../src/core/image.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, scratch } from '../support/cli.ts';
import { controlOf, scene, shaded } from '../support/match-scenes.ts';

const cwd = scratch();
const { image, region } = controlOf(3);
const run = (line: string) => bot(['match', ...line.split(' ')], { cwd });
const json = async (line: string) => JSON.parse((await run(`${line} --json`)).stdout);

beforeAll(async () => {
  const dusk = shaded(resizeImage(scene(3), { width: 450, height: 250 }), 0.5);
  const pictures = { button: image, screen: scene(3), dusk, clear: createImage({ width: 4, height: 4 }) };
  for (const [name, picture] of Object.entries(pictures)) await writePng(join(cwd, `${name}.png`), picture);
  await sharp(join(cwd, 'button.png')).toColourspace('grey16').toFile(join(cwd, 'grey16.png'));
  await sharp(join(cwd, 'screen.png')).toColourspace('b-w').toFile(join(cwd, 'grey8.png'));
  writeFileSync(join(cwd, 'text.png'), 'not a picture');
});

test('prints the match, or all of them, as JSON', async () => {
  const expected = { found: true, score: 1, region, scale: 1 };
  expect(await json('button.png screen.png')).toEqual(expected);
  expect(await json('button.png screen.png --all --region 5,5,350,190 --threshold 0.9')).toEqual([expected]);
});

test('16-bit and grey files match', async () => {
  expect(await json('grey16.png grey8.png')).toMatchObject({ found: true, region });
});

test('light, scales and confirming have flags', async () => {
  expect((await json('button.png dusk.png --scales 1,1.25')).reason).toMatch(/darker/);
  expect((await json('button.png dusk.png --scales 1.25 --no-confirm')).found).toBe(true);
  expect((await json('button.png dusk.png --scales 0.8-1.5 --any-light')).found).toBe(true);
});

test('a miss is an answer', async () => {
  const { code, stdout } = await run('screen.png button.png');
  expect(code).toBe(0);
  expect(stdout).toContain(`the 360x200 template does not fit in the ${region.width}x${region.height} image`);
});

test.each([
  ['text.png screen.png', 'text.png'],
  ['clear.png screen.png', 'clear.png'],
  ['button.png screen.png --region 1,2,3', '--region'],
  ['button.png screen.png --scales 2-1', '--scales'],
])('%s is unusable input', async (line, named) => {
  expect(await run(`${line} --json`)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(named) });
});
