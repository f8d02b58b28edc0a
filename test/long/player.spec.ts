// `record` leaves a game to its player, and a script does again what they did.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { withShownKeys } from '../../src/gate/play/hidden-keys.ts';
import { bot, scratch, startBot } from '../support/cli.ts';
import { inputsOf, until, usersInput } from '../support/live.ts';
import { recordPlayer } from '../support/own-browser.ts';
import { click, headless, press, puppetWorkspace, record, resultsOf, test } from '../support/puppet.ts';
import { paintedCanvas } from '../support/site.ts';
import { openVirtualScreen } from '../support/virtual-screen.ts';

const SHOP = `${paintedCanvas('navy', 'position:absolute;left:0;top:0', { width: 640, height: 400 })}<script>
  with (game.getContext('2d')) { fillStyle = 'white'; font = '28px sans-serif'; fillText('Market', 40, 350); fillText('Rename', 440, 350); }
  game.onclick = ({ offsetX }) =>
    offsetX < 320 ? setTimeout(() => report(confirm('Sell every fish?')), 1200) : rename(prompt('Your boat is called', 'Tub'));
  // An answer that the game never shows may be a password, and stays hidden.
  const rename = (name) => { game.getContext('2d').fillText(name, 260, 80); report(name); };
  onkeydown = ({ key }) => report('stray ' + key);
</script>`;

test('a script of a play gives the answers that the person gave, once they are asked for', async ({ site, play }) => {
  const page = await site(SHOP);
  const { cwd, dir, stderr } = await recordPlayer(page.url, async (tab) => {
    // The first answer takes longer than a page may otherwise be silent.
    for (const [x, thinkingMs, text] of [
      [80, 7000],
      [490, 1500, 'Wave 2'],
    ] as const) {
      await sleep(1000);
      const [asked, clicking] = [tab.waitForEvent('dialog'), tab.mouse.click(x, 340)];
      const dialog = await asked;
      await sleep(thinkingMs);
      await Promise.all([dialog.accept(text).catch(() => {}), clicking]);
    }
  });
  expect(page.seen()).toEqual([true, 'Wave 2']);
  expect([stderr.includes('Alert'), inputsOf(dir).some(({ kind }) => kind === 'captureFailed')]).toEqual([
    false,
    false,
  ]);
  expect(withShownKeys(usersInput(dir)).flatMap(({ key = 'click', down = true }) => (down ? key : []))).toEqual([
    ...['click', 'Enter', 'click'],
    ...['W', 'a', 'v', 'e', 'Space', '2', 'Enter'],
  ]);
  expect((await bot(['codegen', 'rec', '--out', 'profile'], { cwd })).code).toBe(0);
  const run = await play(cwd, headless(page)).finished;
  const script = readFileSync(join(cwd, 'profile/bot.ts'), 'utf8');
  expect([run.code, page.seen().slice(2)], script).toEqual([0, [true, 'Wave 2']]);
});

test('a dialog that a bot leaves blocks its clicks, and is cancelled with an alert', async ({ site, play }) => {
  const page = await site(`${paintedCanvas()}<script>
    game.onclick = ({ offsetX }) => report(offsetX === 10 ? confirm('Delete the save?') : 'click');</script>`);
  const cwd = puppetWorkspace({ turns: [[click(10)], [press('f')], [click(20)]], loops: true });
  const run = play(cwd, headless(page));
  await run.says(/Alert: The game asked "Delete the save\?".*cancelled/);
  await until('the answer', () => page.seen().length > 0);
  run.child.kill('SIGINT');
  expect([(await run.finished).code, page.seen()[0]]).toEqual([0, false]);
  const blocked = { status: 'blocked', reason: expect.stringContaining('Delete the save?') };
  expect(resultsOf(cwd).slice(0, 3)).toMatchObject([{ status: 'done' }, blocked, blocked]);
});

test('a question at the start waits for the person, and a password in a prompt is not kept', async ({ site }) => {
  const page = await site(`${paintedCanvas()}<script>
    if (location.search) setTimeout(() => report(confirm('Load the save?')), 100);
    game.onpointerdown = () => report(prompt('Password'));</script>`);
  const { dir } = await recordPlayer(page.url, async (tab) => {
    tab.on('dialog', (dialog) => setTimeout(() => dialog.accept('hunter2').catch(() => {}), 1000));
    await tab.goto(`${page.url}?again`);
    await until('the answer', () => page.seen().length > 0);
    await sleep(2500);
    await tab.mouse.click(100, 100);
    await until('the password', () => page.seen().length > 1);
  });
  expect(page.seen()).toEqual([true, 'hunter2']);
  expect(usersInput(dir).map(({ kind, key = kind }) => key)).toEqual([
    'userClick',
    ...Array(2 * 'hunter2'.length).fill('Hidden'),
    ...['Enter', 'Enter'],
  ]);
});

const EXPORT = `const save = () => Object.assign(document.createElement('a'), { href: URL.createObjectURL(new Blob(['gold 7'])), download: 'save.txt' }).click();`;
const WIDE_GAME = `${paintedCanvas('red', 'width:100%;height:2000px')}<script>report(game.clientWidth); ${EXPORT}</script>`;

function emptyHome() {
  const HOME = scratch();
  const downloads = join(HOME, 'Downloads');
  mkdirSync(downloads);
  const saved = () => readdirSync(downloads).map((name) => [name, readFileSync(join(downloads, name), 'utf8')]);
  return { env: { HOME, XDG_CONFIG_HOME: join(HOME, '.config') }, saved };
}

test('in a window, the player answers a dialog and keeps a save, on a page as wide as a headless one', async ({
  site,
}) => {
  test.skip(process.platform !== 'linux', 'Xvfb is for Linux');
  const page = await site(`${WIDE_GAME}<script>game.onclick = () => { report(confirm('Export?')); save(); };</script>`);
  const [cwd, home, screen] = [scratch(), emptyHome(), await openVirtualScreen('1500x1000', { managed: true })];
  const run = startBot(['record', '--out', 'played', '--url', page.url], { cwd, env: { ...screen.env, ...home.env } });
  try {
    run.child.stdin.write('\n');
    await until('the first frame', () => run.output.stderr.includes('Recording.'));
    screen.xdotool('sleep', '1', 'mousemove', '300', '600', 'click', '1', 'sleep', '2', 'key', 'Return', 'sleep', '2');
    await until('the answer', () => page.seen().length > 1);
  } finally {
    run.child.kill('SIGINT');
    await run.finished.then(screen.close);
  }
  await record(cwd, page.url, 0.5);
  const [windowed, answer, unseen] = page.seen();
  expect({ answer, unseen, saved: home.saved() }).toEqual({
    answer: true,
    unseen: windowed,
    saved: [['save.txt', 'gold 7']],
  });
  expect(usersInput(join(cwd, 'played')).map(({ key = 'click' }) => key)).toEqual(['click', 'Enter', 'Enter']);
});

test('a save that a bot exports as it ends is kept, beside an older one', async ({ site, play }) => {
  test.skip(process.platform !== 'linux', 'elsewhere, HOME does not move the Downloads folder');
  const page = await site({
    '/': `${paintedCanvas()}<script>game.onclick = () => (location = '/save.txt');</script>`,
    '/save.txt': (_, response) => {
      response.writeHead(200, { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' });
      response.write('gold');
      setTimeout(() => response.end(' 7'), 3500);
    },
  });
  const home = emptyHome();
  for (const name of ['save.txt', 'save (1).txt']) {
    const cwd = puppetWorkspace({ turns: [[click(), press('a', { holdMs: 2000 })]] });
    expect((await play(cwd, headless(page), home.env).finished).stderr).toContain(join('Downloads', name));
  }
  expect(home.saved().map(([, text]) => text)).toEqual(['gold 7', 'gold 7']);
});
