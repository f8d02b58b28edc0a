import { join } from 'node:path';
import { expect } from '@playwright/test';
import { bot } from '../support/cli.ts';
import { usersInput } from '../support/live.ts';
import { click, headless, press, puppetWorkspace, resultsOf, test } from '../support/puppet.ts';
import { paintedCanvas } from '../support/site.ts';

const ASKING_GAME = `${paintedCanvas()}<script>
  const asks = { 10: () => confirm('Sell all?'), 20: () => prompt('Name?', 'Bob'), 30: () => alert('Saved') };
  game.onclick = ({ offsetX }) => report(offsetX + ' ' + asks[offsetX]?.());
  onkeydown = ({ key }) => report(key === 'r' ? 'reset ' + confirm('Reset?') : 'stray ' + key);
  onkeyup = ({ key }) => report(key + ' up');
</script>`;

test('a bot answers a confirm and a prompt with keys, in a frame of another site too', async ({ site, play }) => {
  const inner = await site(ASKING_GAME);
  const page = await site(`<iframe width="500" height="400" src="${inner.url.replace('127.0.0.1', 'localhost')}">`);
  const type = (text: string) => ({ kind: 'type', text });
  const turns = [
    [click(10), press('Enter'), click(10), press('Escape')],
    [click(20), type('Zoë 77'), press('Backspace'), press('KeyW:z'), press('Enter')],
    [click(20), press('Enter'), click(20), press('Backspace'), type('\n'), click(20), type('x'), press('Esc')],
    [click(30), press('r')],
    [press('Enter'), click(40)],
  ];
  const cwd = puppetWorkspace({ turns });
  const { stderr } = await play(cwd, headless(page)).finished;
  expect(inner.seen()).toEqual([
    ...['10 true', '10 false', '20 Zoë 7z', '20 Bob', '20 ', '20 null', '30 undefined'],
    ...['reset true', 'r up', '40 undefined'],
  ]);
  expect(resultsOf(cwd).map(({ status }) => status)).toEqual(turns.flat().map(() => 'done'));
  expect([stderr.includes('Alert'), usersInput(join(cwd, 'run'))]).toEqual([false, []]);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});
