import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { scratch } from '../support/cli.ts';
import { gateOn, recordPlay } from '../support/plays.ts';
import { type Box, scriptWith } from '../support/toy-game.ts';

const show = (): Box[] => [{ colour: 'red' }, { colour: 'blue', x: 200 }];

it('a clip of a play keeps its slips, says when the script fails on it, and keeps whole frames', async () => {
  const play = await recordPlay({ show }, async (hand) => {
    for (const x of [30, 100, 210]) await hand.wait(2000).then(() => hand.click({ x, y: 30 }));
    await hand.wait(700);
  });
  writeFileSync(join(play, 'labels.csv'), 'field,from_ms,to_ms,value\naction.click,3500,5500,ignore\n');
  const locators = 'boxed: colour([255, 0, 0]).in({ x: 0, y: 0, width: 50, height: 50 }), word: text("Start")';
  const body = "await game.sees('word'); await game.click('red'); await game.click('blue');";
  const profile = scriptWith(body, { locators });
  const cut = (from: number, more = {}) =>
    cutClip(play, { from, to: 9000, profile, out: join(scratch(), 'clip'), ...more });

  const out = join(scratch(), 'trimmed');
  expect(await cut(1000, { out })).toMatchObject({ droppedActions: false, scriptFailure: undefined });
  expect(await gateOn(out, profile)).toMatchObject({ passed: true });
  expect((await cut(3200)).scriptFailure).toContain('at step 1');
  await expect(cut(0, { regionsOnly: true })).rejects.toThrow('looks at whole frames');
});
