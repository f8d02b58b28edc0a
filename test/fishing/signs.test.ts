import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Input } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { cropImage } from '../../src/core/image.ts';
import { runLoop } from '../../src/core/loop.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { scratch } from '../support/cli.ts';
import { scriptedWorld } from '../support/footage.ts';
import { draw } from '../support/match-scenes.ts';
import { familyOf, PLAIN } from '../support/number-boxes.ts';

const size = { width: 200, height: 100 };
const region = { x: 40, y: 20, width: 120, height: 60 };
const scene = (word: string, ink: string) =>
  draw(size.width, size.height, (context) => {
    Object.assign(context, { fillStyle: '#39a7d8' }).fillRect(0, 0, size.width, size.height);
    Object.assign(context, { fillStyle: ink, font: `40px ${familyOf(PLAIN.font)}` }).fillText(word, 65, 65);
  });
const SCENES = { '.': scene('', '#000'), n: scene('tug', '#102030'), B: scene('HIT', '#e01b1b') };

async function profileWith(biteSign: object) {
  const dir = scratch();
  const profile = { version: 2, bot: 'fishing', size, biteSign, cooldownSeconds: 0.5, reel: { click: 'bobber' } };
  writeFileSync(join(dir, 'profile.json'), JSON.stringify(profile));
  await writePng(join(dir, 'hit.png'), cropImage(SCENES.B, { x: 60, y: 30, width: 70, height: 42 }));
  return loadBot(dir);
}

test.each([{ text: 'hit' }, { picture: 'hit.png' }, { colour: '#e01b1b', leastPixels: 60 }])(
  'a bite that is shown by %j is reeled once, with no bobber',
  async (sign) => {
    const { bot, close } = await profileWith({ ...sign, region });
    const inputs = [...'...nn.BBBBBB...B'].map(
      (mark, at): Input => ({ kind: 'frame', ms: at * 250, ageMs: 0, frame: PatchFrame.of(SCENES[mark]) }),
    );
    const actions: string[] = [];
    const onStep = ({ input, effects }) => {
      for (const { label } of effects) if (label) actions.push(`${label} ${input.ms}`);
    };
    await runLoop(bot, scriptedWorld(inputs), { observers: [{ onStep }] }).finally(close);
    expect(actions).toEqual(['cast 0', 'reel 1500', 'cast 2000', 'reel 3750']);
  },
);

test.each([
  [{ region }, /one of "text", "picture" and "colour"/],
  [{ text: '!', region }, /needs a "picture" or a "colour"/],
  [{ colour: '#e01b1b', region: { ...region, x: 150 } }, /biteSign.region is not inside/],
])('the sign %j is refused', async (sign, message) => {
  await expect(profileWith(sign)).rejects.toThrow(message);
});
