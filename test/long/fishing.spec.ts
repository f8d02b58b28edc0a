import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { startArena } from '../../src/arena/index.ts';
import { BAND_EDGES_HZ } from '../../src/core/sound.ts';
import { median } from '../../src/core/statistics.ts';
import { bot, scratch, startBot } from '../support/cli.ts';
import { effectsOf } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';
import { pondProfile, soundIn } from '../support/pond.ts';

const live = (profile: string, url: string) => [
  'live',
  '--profile',
  profile,
  '--url',
  url,
  '--headless',
  '--act',
  '--unverified',
];

const levelsIn = (recording: string) => (hz: number) =>
  soundIn(recording).map(({ levels }) => levels[BAND_EDGES_HZ.findLastIndex((edge) => edge <= hz)]);

/** One second of a sine, as a WAV file. */
function wav(hz: number) {
  const samples = Int16Array.from({ length: 16_000 }, (_, at) => 8000 * Math.sin((2 * Math.PI * hz * at) / 16_000));
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  for (const [at, value] of [
    [4, 32_036],
    [16, 16],
    [20, 0x10001],
    [24, 16_000],
    [28, 32_000],
    [32, 0x100002],
    [40, 32_000],
  ]) {
    header.writeUInt32LE(value, at);
  }
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

/** Serves a page with an empty pond, whose script can leave notes with `note(text)`. */
async function servePage(body: string) {
  const notes: string[] = [];
  const page = `<canvas id="arena" width="800" height="450" style="background:#256a8e"></canvas>
    <script>const note = (text) => fetch('/note/' + text, { keepalive: true });</script>${body}`;
  const server = createServer(({ url = '' }, response) => {
    if (url.startsWith('/note/')) notes.push(url.slice(6));
    const hz = /^\/(\d+)\.wav$/.exec(url)?.[1];
    response.setHeader('content-type', hz ? 'audio/wav' : 'text/html');
    response.end(hz ? wav(Number(hz)) : page);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => server.close().closeAllConnections();
  return { notes, close, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

test('lands 10 fish of 10 in a cross-site frame, and replays exactly', async () => {
  test.setTimeout(180_000);
  const arena = await startArena({ game: 'pond', seed: 41, waitSeconds: 3.5 });
  const [cwd, profile] = [scratch(), await pondProfile({ maxBites: 10 })];
  try {
    const run = await bot(
      [...live(profile, arena.urlFor('iframe')), '--data', 'data', '--record', 'rec', '--duration', '110'],
      { cwd },
    );
    expect(run.code, run.stderr).toBe(0);
    const { totals, keys } = arena.record();
    expect(totals, run.stderr).toEqual({ casts: 10, caught: 10, early: 0, late: 0, missed: 0 });
    // The last release may not be reported before the page closes.
    expect(Math.min(...keys.slice(0, -1).map(({ heldMs }) => heldMs ?? 0))).toBeGreaterThanOrEqual(70);
  } finally {
    await arena.close();
  }

  const [session] = readdirSync(join(cwd, 'data'));
  const saved = JSON.parse(readFileSync(join(cwd, 'data', session, 'metrics.json'), 'utf8'));
  // A cast that comes while the page is still loading never reaches the game, and is made again.
  const keysSent = effectsOf(join(cwd, 'rec')).filter(({ kind }) => kind === 'key').length;
  expect(saved).toMatchObject({ version: 1, bot: 'fishing', metrics: { casts: keysSent - 10, bites: 10, losses: 0 } });
  const splashes = soundIn(join(cwd, 'rec')).filter(({ levels }) => levels[5] > -35);
  expect(splashes.length).toBeGreaterThan(10);

  const replay = await bot(['replay', 'rec', '--profile', profile, '--verify', '--json'], { cwd });
  const [report] = JSON.parse(replay.stdout).recordings;
  expect(replay.code, replay.stdout).toBe(0);
  expect(report.verification.steps).toBeGreaterThan(500);
  expect(report.metrics).toEqual(saved.metrics);
});

test('a key reaches the game and not a chat box, and a stop lets go of it', async () => {
  const page = await servePage(`<input autofocus><script>
    for (const type of ['keydown', 'keyup']) addEventListener(type, (event) => event.repeat || note([type, event.code, event.target.tagName].join('-')));
  </script>`);
  const run = startBot(live(await pondProfile({ cast: 'f', keyHoldMs: 10_000 }), page.url), { cwd: scratch() });
  try {
    await expect.poll(() => page.notes, { timeout: 40_000, intervals: [50] }).toEqual(['keydown-KeyF-BODY']);
    run.child.kill('SIGINT');
    await run.finished;
    await expect.poll(() => page.notes).toEqual(['keydown-KeyF-BODY', 'keyup-KeyF-BODY']);
  } finally {
    run.child.kill();
    page.close();
  }
});

test('bot record hears Web Audio and media elements, but nothing that is disconnected or muted', async () => {
  const page = await servePage(`<script>
    const context = new AudioContext();
    const [heard, dropped] = [3000, 180].map((frequency) => new OscillatorNode(context, { frequency }));
    for (const tone of [heard, dropped]) { tone.connect(context.destination); tone.start(); }
    dropped.disconnect(context.destination);
    const elements = [700, 6000].map((hz) => Object.assign(new Audio(hz + '.wav'), { loop: true, muted: hz === 6000 }));
    setInterval(() => { context.resume(); for (const element of elements) element.play().catch(() => {}); }, 100);
  </script>`);
  const cwd = scratch();
  const run = await bot(['record', '--out', 'rec', '--url', page.url, '--headless', '--duration', '3'], {
    cwd,
  }).finally(page.close);
  expect(run.code, run.stderr).toBe(0);
  const levelsAt = levelsIn(join(cwd, 'rec'));
  expect(levelsAt(3000).length).toBeGreaterThan(20);
  expect(Math.max(...levelsAt(3000))).toBeGreaterThan(-3);
  expect(Math.max(...levelsAt(700))).toBeGreaterThan(-15);
  expect(Math.max(median(levelsAt(6000)), median(levelsAt(180)))).toBeLessThan(-50);
});

test('with --cdp, it hears a mixer that was wired up before it came, but not one that is muted', async () => {
  const page = await servePage(`<script>
    const context = new AudioContext();
    const mixers = [1, 0].map((gain) => new GainNode(context, { gain }));
    for (const mixer of mixers) mixer.connect(context.destination);
    setInterval(() => [3000, 180].forEach((frequency, at) => {
      const tone = new OscillatorNode(context, { frequency });
      tone.connect(new GainNode(context)).connect(mixers[at]);
      tone.start();
      tone.stop(context.currentTime + 0.4);
    }), 500);
  </script>`);
  const [cwd, browser] = [scratch(), await openOwnBrowser(page.url)];
  try {
    await browser.page.evaluate('context.resume()');
    const run = await bot(['record', '--out', 'rec', '--cdp', browser.cdp, '--duration', '3'], { cwd });
    expect(run.code, run.stderr).toBe(0);
  } finally {
    await browser.close();
    page.close();
  }
  const levelsAt = levelsIn(join(cwd, 'rec'));
  expect(levelsAt(3000).filter((level) => level > -6).length).toBeGreaterThan(10);
  expect(median(levelsAt(180))).toBeLessThan(-50);
});
