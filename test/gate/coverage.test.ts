import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cropImage } from '../../src/core/image.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, scratch } from '../support/cli.ts';
import { recordPlay } from '../support/plays.ts';
import { type Box, paint, profileWith } from '../support/toy-game.ts';

const icon = (dotPx: number): Box[] => [
  { colour: 'red', x: 40, y: 40, width: 30, height: 30 },
  { colour: 'white', x: 48, y: 48, width: 8, height: dotPx },
];

test('--coverage lists the lines and locators that no recording exercised, and a match that only just held', async () => {
  const profile = profileWith(`import { colour, defineScript, picture } from 'reelbot';
export default defineScript({
  locators: { icon: picture('icon.png', { threshold: 0.9, confirm: false }), offer: colour('#0000ff'), bonus: colour('#00ff00') },
  interrupts: { offer: (game) => game.click('offer') },
  async play(game) {
    if (await game.sees('bonus')) await game.click('bonus'); // <b>
    await game.click('icon');
    if (await game.sees('bonus')) {
      game.emit('late');
    }
  },
});`);
  await writePng(join(profile, 'icon.png'), cropImage(paint(icon(14)), { x: 40, y: 40, width: 30, height: 30 }));
  const play = await recordPlay({ show: () => icon(12) }, (hand) =>
    hand.wait(600).then(() => hand.click({ x: 55, y: 55 })),
  );
  const html = join(scratch(), 'report.html');
  const { code, stdout } = await bot(['replay', play, '--profile', profile, '--coverage', '--html', html]);
  expect([code, stdout.match(/bot\.ts:\d+/g)]).toEqual([0, ['bot.ts:4', 'bot.ts:6', 'bot.ts:9']]);
  expect(stdout).toMatch(
    /1 of 3 locators were found.*No recording showed:\s+offer\s+bonus.*only just held:\s+icon +scored 0\.9\d against 0\.90/s,
  );
  expect(readFileSync(html, 'utf8')).toMatch(/bot\.ts:6.*\/\/ &\S+;b&\S+;.*only just held/s);
});
