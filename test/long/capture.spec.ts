import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { openRecording } from '../../src/recording/recording.ts';
import { test } from '../support/arena-fixture.ts';
import { bot, scratch, startBot } from '../support/cli.ts';
import { inputsOf, labelFrom, tablesWorkspace, until } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';

async function withSite(handler: RequestListener, work: (url: string) => Promise<void>) {
  const server = createServer((request, response) => handler(request, response.setHeader('content-type', 'text/html')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await work(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    server.close().closeAllConnections();
  }
}

const paintedCanvas = (id: string, width: number, colour: string, style = '') =>
  `<canvas id="${id}" width="${width}" height="200" style="${style}"></canvas>
  <script>with (${id}.getContext('2d')) { fillStyle = '${colour}'; fillRect(0, 0, ${width}, 200); }</script>`;

async function firstPicture(dir: string) {
  const { width, height, data } = await openRecording(dir).frameAt(0).stored.picture();
  const middle = ((height >> 1) * width + (width >> 1)) * 4;
  return { width, height, colour: [...data.subarray(middle, middle + 3)] };
}

for (const { variants, page, method } of [
  { variants: ['iframe', 'webgl'], page: {}, method: /by readback/ },
  { variants: ['tainted'], page: {}, method: /by screencast, as the canvas is tainted/ },
  { variants: ['transparent'], page: { deviceScale: 1.25 }, method: /by screencast, as the screen shows something/ },
  { variants: ['iframe'], page: { capture: 'screenshot', deviceScale: 1.25 }, method: /by screenshot/ },
] as const) {
  test(`reads the ${variants.join(' ')} page ${method.source.split(',')[0]}`, async ({ serve }) => {
    const cwd = tablesWorkspace({ page });
    const arena = await serve({ noticeRate: 0, roundSeconds: 25, staggerSeconds: 1, results: 'T' });
    const flags = ['--profile', 'profile', '--regions-only', '--headless', '--duration', '3'];
    const recorded = await bot(['record', '--out', 'rec', '--url', arena.urlFor(...variants), ...flags], { cwd });
    expect(recorded.code, recorded.stderr).toBe(0);
    expect(recorded.stderr).toMatch(method);

    labelFrom(arena, join(cwd, 'rec'));
    const { readings } = JSON.parse((await bot(['replay', 'rec', '--json'], { cwd })).stdout).recordings[0].score;
    const numbers = readings.filter(({ field }) => !field.endsWith('confirm'));
    expect(numbers.map(({ unread }) => unread)).toEqual(Array(19).fill(0));
    // A picture of the screen trails the page by an unknown time, so a timer may be a second behind its label.
    const confusions = numbers.flatMap(({ field, confusions }) => confusions.map((each) => ({ field, ...each })));
    expect(
      confusions.filter(({ field, expected, seen }) => !field.endsWith('timer') || Math.abs(seen - expected) > 1),
    ).toEqual([]);
  });
}

test('with no profile it takes the largest canvas, and keeps no token', async () => {
  const cwd = scratch();
  const page = paintedCanvas('small', 100, 'red') + paintedCanvas('large', 300, '#123456');
  await withSite(
    (_, response) => response.end(page),
    async (url) => {
      const flags = ['--out', 'rec', '--url', `${url}play?token=SECRET#SECRET`, '--headless', '--duration', '1'];
      expect((await bot(['record', ...flags], { cwd })).code).toBe(0);
      expect(await firstPicture(join(cwd, 'rec'))).toEqual({ width: 300, height: 200, colour: [0x12, 0x34, 0x56] });
      expect(openRecording(join(cwd, 'rec')).manifest.url).toBe(`${url}play`);
      expect(readFileSync(join(cwd, 'rec/manifest.json'), 'utf8')).not.toContain('SECRET');

      const again = await bot(['record', ...flags], { cwd });
      expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
    },
  );
});

test('--compact keeps a game that is all noise as video, and says that it is not exact', async () => {
  const cwd = scratch();
  const page = `<canvas id="game" width="640" height="360"></canvas><script>
    const [context, noise] = [game.getContext('2d'), new ImageData(640, 360)];
    setInterval(() => {
      for (let at = 0; at < noise.data.length; at++) noise.data[at] = at % 4 === 3 ? 255 : 256 * Math.random();
      context.putImageData(noise, 0, 0);
      context.fillStyle = '#00c800';
      context.fillRect(260, 120, 120, 120);
    }, 100);</script>`;
  await withSite(
    (_, response) => response.end(page),
    async (url) => {
      const run = await bot(['record', '--out', 'rec', '--url', url, '--headless', '--duration', '2', '--compact'], {
        cwd,
      });
      expect(run).toMatchObject({ code: 0, stderr: expect.stringContaining('not exactly') });
    },
  );
  const dir = join(cwd, 'rec');
  expect(openRecording(dir).manifest.video).toMatchObject({ lossy: true });
  expect((await firstPicture(dir)).colour).toEqual([0, 200, 0].map((level) => expect.closeTo(level, -1.3)));
});

test('captures an element that is not a canvas, on a page that never changes', async () => {
  const cwd = tablesWorkspace({ page: { canvas: '#board' } });
  await withSite(
    (_, response) =>
      response.end('<div id="board" style="margin:31px;width:640px;height:360px;background:#0000ff"></div>'),
    async (url) => {
      const { stderr } = await bot(
        ['record', '--out', 'rec', '--profile', 'profile', '--url', url, '--headless', '--duration', '2'],
        { cwd },
      );
      expect(stderr).toContain('the element is not a canvas');
      const { width, height, colour } = await firstPicture(join(cwd, 'rec'));
      expect([width, height, colour[0] < 8, colour[2] > 247]).toEqual([640, 360, true, true]);
      const kinds = inputsOf(join(cwd, 'rec')).map(({ kind }) => kind);
      expect(kinds.filter((kind) => kind === 'frame').length).toBeGreaterThan(1);
      expect(kinds).not.toContain('captureFailed');
    },
  );
});

test('keeps a login from one run to the next, and does not hide that it is automated', async () => {
  const cwd = scratch();
  const requests: string[] = [];
  await withSite(
    ({ url, headers }, response) => {
      requests.push(`${url} ${headers.cookie}`);
      if (url === '/login') response.setHeader('set-cookie', 'session=ada; HttpOnly');
      response.end(`${paintedCanvas('game', 300, 'red')}<script>fetch('/webdriver/' + navigator.webdriver)</script>`);
    },
    async (url) => {
      for (const path of ['login', 'game'])
        await bot(['record', '--out', path, '--url', url + path, '--headless', '--duration', '0.5'], { cwd });
    },
  );
  expect(requests).toContain('/game session=ada');
  expect(requests).toContain('/webdriver/true session=ada');
});

test("attaches to the user's own browser, journals their click, and leaves the browser open", async () => {
  const cwd = scratch();
  const style = 'position:absolute;left:0;top:0;transform-origin:0 0;transform:translate(17px,17px) scale(2)';
  await withSite(
    (_, response) => response.end(paintedCanvas('game', 300, 'red', style)),
    async (url) => {
      const { page, cdp, close } = await openOwnBrowser(url);
      const run = startBot(['record', '--out', 'rec', '--cdp', cdp], { cwd });
      const journal = () => readFileSync(join(cwd, 'rec/journal.jsonl'), 'utf8');
      await until('the first frame', () => run.output.stderr.includes('Recording.') && journal().includes('frame'));
      await page.mouse.click(17 + 2 * 40, 17 + 2 * 25);
      await until('the click', () => journal().includes('userClick'));
      // The user takes a moment to answer. Neither the game's dialog nor another tab's is closed before that.
      const answered = (tab: typeof page) => {
        tab.once('dialog', (dialog) => setTimeout(() => dialog.accept().catch(() => {}), 1500));
        return tab.evaluate(() => confirm('Sure?'));
      };
      expect([await answered(page), await answered(await page.context().newPage())]).toEqual([true, true]);
      run.child.kill('SIGINT');
      expect((await run.finished).code).toBe(0);
      expect(inputsOf(join(cwd, 'rec')).filter(({ kind }) => kind === 'userClick')).toMatchObject([{ x: 40, y: 25 }]);
      expect(await page.evaluate(() => document.querySelectorAll('canvas').length)).toBe(1);
      await close();
    },
  );
});
