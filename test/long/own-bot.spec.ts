import { join } from 'node:path';
import { expect, test } from '../../dist/testing/index.js';
import { startArena } from '../../src/arena/index.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { spanOf } from '../support/live.ts';
import { MOLES, molesWorkspace } from '../support/moles.ts';

test("the tutorial's bot goes from record to live", async () => {
  const cwd = molesWorkspace();
  const arena = await startArena({ game: 'moles', seed: 8 });
  const succeed = async (...args: string[]) => {
    const { code, stdout, stderr } = await bot(args, { cwd });
    expect(code, stdout + stderr).toBe(0);
  };
  const page = ['--profile', MOLES.profile, '--url', arena.url, '--headless'];
  try {
    await succeed('record', '--out', 'recordings/mine', ...page, '--duration', '8');
    await succeed('arena', 'labels', 'recordings/mine', '--url', arena.url);
    await succeed('replay', '--assert-accuracy', '0.99');
    await succeed('live', ...page, '--act', '--duration', '10', '--record', 'run');

    const { fromEpochMs, toEpochMs } = spanOf(join(cwd, 'run'));
    const { visitors, misses, startedAtEpochMs } = arena.record();
    const watched = visitors.filter(
      ({ fromMs }) => fromMs + startedAtEpochMs > fromEpochMs && fromMs + startedAtEpochMs < toEpochMs - 1200,
    );
    expect(watched.filter(({ hit }) => hit).length).toBeGreaterThan(1);
    expect(watched.filter(({ kind, hit }) => hit !== (kind === 'mole'))).toEqual([]);
    // A mole that was already up when the run began may be gone before the click lands.
    const beganMs = fromEpochMs - startedAtEpochMs;
    const escaped = visitors.filter(
      ({ kind, hit, fromMs, toMs }) => kind === 'mole' && !hit && fromMs <= beganMs && beganMs < toMs,
    );
    expect(misses).toBeLessThanOrEqual(escaped.length);
    await succeed('replay', 'run', '--verify');
    await succeed('clip', 'run', '--from', '3000', '--to', '8000', '--out', 'clip');
    await succeed('replay', 'clip', '--verify');
  } finally {
    await arena.close();
  }
});

test.describe('the matchers', () => {
  test.use({ profile: join(ROOT, 'templates/tables'), viewport: { width: 1400, height: 800 } });

  test('assert on a live canvas', async ({ page }) => {
    const arena = await startArena({ startingScore: 4321, results: 'T', noticeRate: 0 });
    try {
      await page.goto(arena.url);
      const canvas = page.locator('canvas');
      await expect(canvas).toRead({ scoreboard: 4321, 'table1.confirm': null }, { timeout: 20_000 });
      await expect(canvas).not.toRead({ scoreboard: 1234 });
      await expect(expect(canvas).toRead({ scoreboard: 1234 }, { timeout: 0 })).rejects.toThrow(
        'scoreboard: expected 1234, saw 4321',
      );

      const { scoreboard } = arena.profile() as { scoreboard };
      const template = join(scratch(), 'scoreboard.png');
      await page.screenshot({ path: template, clip: { ...scoreboard, x: scoreboard.x + 17, y: scoreboard.y + 17 } });
      await expect(canvas).toShow(template);
      await arena.control({ type: 'dialog', show: true });
      await expect(canvas).not.toShow(template);
    } finally {
      await arena.close();
    }
  });

  test('assert on a recorded frame', async ({ reelbot }) => {
    const moment = reelbot.frameAt(join(ROOT, MOLES.recording), 3700);
    const profile = join(ROOT, MOLES.profile);
    await expect(moment).toRead({ hole1: 'mole', hole2: null }, { profile });
    await expect(expect(moment).toRead({ hole9: 'mole' }, { profile })).rejects.toThrow('no reading "hole9"');
  });
});

test('bot doctor finds a canvas in a scaled frame, times each capture and names the one to use', async () => {
  const arena = await startArena({});
  const { code, stdout } = await bot(['doctor', '--url', arena.urlFor('iframe', 'tainted'), '--headless', '--json'], {
    cwd: scratch(),
  }).finally(arena.close);
  const { tools, page } = JSON.parse(stdout);
  expect([code, tools.map(({ ok }) => ok)]).toEqual([0, [true, true, true]]);
  expect(page.canvases).toMatchObject([
    { selector: '#arena', depth: 1, size: { width: 1280 }, box: { width: expect.closeTo(1088, 0) } },
  ]);
  expect(page.chosen.method).toBe('screencast');
  expect(page.methods).toMatchObject([
    { problem: expect.stringMatching(/tainted/) },
    { tookMs: expect.any(Number) },
    { tookMs: expect.any(Number) },
  ]);

  const broken = await bot(['doctor'], { env: { FFMPEG_PATH: 'nowhere' } });
  expect(broken).toMatchObject({ code: 1, stdout: expect.stringMatching(/missing +ffmpeg +FFMPEG_PATH/) });
});
