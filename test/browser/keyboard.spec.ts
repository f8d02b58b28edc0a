import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { withShownKeys } from '../../src/gate/play/hidden-keys.ts';
import { usersInput } from '../support/live.ts';
import { recordPlayer } from '../support/own-browser.ts';
import { headless, press, puppetWorkspace, test } from '../support/puppet.ts';
import { paintedCanvas } from '../support/site.ts';

const SHIFT = 8;

/** As AZERTY, German and Russian keyboards send them: the place, what it gives, its `keyCode`, and any Shift. */
const FOREIGN_KEYS = [
  ['KeyW', 'z', 90],
  ['KeyQ', 'A', 65, SHIFT],
  ['Digit1', '&', 49],
  ['Digit1', '1', 49, SHIFT],
  ['Digit2', 'é', 50],
  ['KeyM', ',', 188],
  ['KeyZ', 'y', 89],
  ['BracketRight', '+', 187],
  ['IntlBackslash', '<', 226],
  ['BracketLeft', 'Dead', 219],
  ['NumpadDecimal', ',', 110],
  ['Numpad8', 'ArrowUp', 38],
  ['KeyW', 'ц', 87],
  ['KeyE', 'e', 69],
] as const;

test('a key that was recorded on any layout replays as the same key', async ({ site, play }) => {
  const page = await site(`${paintedCanvas()}<script>
    for (const type of ['keydown', 'keypress', 'keyup'])
      addEventListener(type, ({ code, key, keyCode, shiftKey }) => key === 'Shift' || report([type, code, key, keyCode, shiftKey].join()));
  </script>`);
  const recording = await recordPlayer(page.url, async (tab) => {
    const session = await tab.context().newCDPSession(tab);
    for (const [code, key, windowsVirtualKeyCode, modifiers] of FOREIGN_KEYS) {
      const event = { code, key, windowsVirtualKeyCode, modifiers };
      const text = key.length === 1 ? key : undefined;
      await session.send('Input.dispatchKeyEvent', { ...event, type: 'keyDown', text });
      await session.send('Input.dispatchKeyEvent', { ...event, type: 'keyUp' });
      // In one row, they might be a password, and would stay hidden.
      await tab.locator('#game').click();
    }
  });
  const played = page.seen();
  const presses = withShownKeys(usersInput(recording.dir)).filter(({ down }) => down);
  const cwd = puppetWorkspace({ turns: [presses.map(({ key, modifiers }) => press(key, { modifiers }))] });
  await play(cwd, headless(page)).finished;
  expect(page.seen().slice(played.length)).toEqual(played);
  expect([presses.length, presses[0].key, presses.at(-1).key]).toEqual([FOREIGN_KEYS.length, 'KeyW:z', 'e']);
  expect(usersInput(join(cwd, 'run'))).toEqual([]);
});

test('the last key that is held repeats, and a tap does not, however slow the page', async ({ site, play }) => {
  const page = await site(`${paintedCanvas()}<script>
    onkeydown = ({ key, repeat }) => {
      report(key + (repeat ? ' again' : ''));
      for (const end = Date.now() + 700; key === 't' && Date.now() < end; );
    };
    onkeyup = ({ key }) => report(key + ' up');
  </script>`);
  const held = { kind: 'click', x: 9, y: 9, holdMs: 1500 };
  const turn = [press('t'), { kind: 'keyDown', key: 'w' }, held, press('KeyQ:a', { holdMs: 2000 }), held];
  const cwd = puppetWorkspace({ turns: [turn] });
  await play(cwd, headless(page)).finished;
  expect(page.seen().filter((line, at, all) => line !== all[at - 1])).toEqual([
    ...['t', 't up', 'w', 'w again'],
    ...['a', 'a again', 'a up', 'w up'],
  ]);
  expect(usersInput(join(cwd, 'run'))).toEqual([]);
});

test('a button that is pressed while another is held is journalled too', async ({ site }) => {
  const page = await site(paintedCanvas('red', 'position:absolute;left:0;top:0'));
  const { dir } = await recordPlayer(page.url, async ({ mouse }) => {
    await mouse.move(40, 30);
    await mouse.down({ button: 'right' });
    await mouse.click(100, 100);
    await mouse.move(200, 100);
    await mouse.down({ button: 'middle' });
    await mouse.up({ button: 'right' });
    await sleep(50);
    await mouse.up({ button: 'middle' });
  });
  expect(usersInput(dir)).toMatchObject([
    { kind: 'userClick', x: 100, y: 100 },
    { kind: 'userDrag', from: { x: 40, y: 30 }, to: { x: 200, y: 100 }, button: 'right' },
    { kind: 'userClick', x: 200, y: 100, button: 'middle' },
  ]);
});
