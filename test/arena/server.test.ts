import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { profileFor, startArena } from '../../src/arena/index.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { createImage } from '../../src/core/image.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { bot, scratch, startBot } from '../support/cli.ts';

async function started() {
  const arena = await startArena();
  onTestFinished(arena.close);
  return arena;
}

const statusWith = (url: string, headers: Record<string, string>) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));

test('answers only to its own host names and origins', async () => {
  const { url } = await started();
  const { port } = new URL(url);
  expect(await statusWith(url, { host: `localhost:${port}` })).toBe(200);
  expect(await statusWith(url, { host: `games.example:${port}` })).toBe(403);
  expect(await statusWith(url, { origin: 'http://games.example' })).toBe(403);
});

test('takes controls over HTTP, and explains bad ones', async () => {
  const arena = await started();
  const post = async (body: string) => {
    const response = await fetch(`${arena.url}control`, { method: 'POST', body });
    return `${response.status} ${await response.text()}`;
  };
  expect(await post('{"type":"freeze","table":2}')).toMatch(/^200/);
  expect(await post('{"type":"freeze","table":9}')).toMatch(/^400 .*no table 9/);
  expect(await post('{')).toMatch(/^400 request body/);
  const record = await (await fetch(`${arena.url}record.json`)).json();
  expect(record).toMatchObject({ version: 1, game: 'tables', freezes: [{ table: 2, toMs: null }] });
  expect((await fetch(`${arena.url}labels.csv?from=noon`)).status).toBe(400);
});

test('bot arena prints its URL, and bot arena profile saves the profile of its flags', async () => {
  const flags = ['--port', '0', '--skin', 'giant', '--chip', '--tables', '2', '--round', '10,20', '--results', 'P,T'];
  const { child, output, finished } = startBot(['arena', ...flags]);
  onTestFinished(() => void child.kill());
  await vi.waitFor(() => expect(output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/), 30_000);
  const url = output.stdout.trim();
  const { rounds } = await (await fetch(`${url}record.json`)).json();
  expect(rounds[0]).toMatchObject({ table: 1, timerStart: 10, result: 'P' });
  expect(rounds.at(-1)).toMatchObject({ table: 2, timerStart: 20, result: 'T' });

  const file = join(scratch(), 'profile.json');
  const save = (...more: string[]) => bot(['arena', 'profile', join(file, '..'), '--url', url, ...more]);
  writeFileSync(file, 'mine');
  expect(await save()).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(file, 'utf8')).toBe('mine');
  expect((await save('--force')).code).toBe(0);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject(profileFor({ skin: 'giant', chip: true, tables: 2 }));

  child.kill('SIGINT');
  expect((await finished).code).toBe(0);
});

test('a busy port, an unknown game and a server that is no arena each exit 2', async () => {
  const other = createServer((_, response) => response.end('{}'));
  await new Promise<void>((resolve) => other.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void other.close());
  const port = String((other.address() as AddressInfo).port);
  for (const [args, message] of [
    [['--port', port], 'is in use'],
    [['--port', '0', '--game', 'chess'], 'no game called "chess"'],
    [['profile', scratch(), '--url', `http://127.0.0.1:${port}`], 'not an arena'],
  ] as const) {
    expect(await bot(['arena', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});

/** Two frames, taken 100 ms and 300 ms after the clock started. */
async function recordingFrom(clockStartEpochMs?: number) {
  const folder = join(scratch(), 'recording');
  const files = new RecordingFiles(folder, { id: 'test', source: 'record', clockStartEpochMs });
  const recorder = new Recorder(new ExactStorage(), [files]);
  const image = createImage({ width: 8, height: 8 });
  const frame = new PatchFrame({ width: 8, height: 8 }, [patchOf(wholeOf(image), image)]);
  for (const ms of [100, 300]) await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame });
  files.close();
  return folder;
}

test('bot arena labels covers a recording from its first frame to its last, or says why it cannot', async () => {
  const arena = await started();
  const label = (folder: string) => bot(['arena', 'labels', folder, '--url', arena.url]);
  const refusal = (text: string) => ({ code: 2, stderr: expect.stringContaining(text) });
  const folder = await recordingFrom(arena.startedAtEpochMs);
  expect(await label(await recordingFrom())).toMatchObject(refusal('imported'));
  expect(await label(folder)).toMatchObject(refusal('showed no page'));

  const changes = [{ ms: 0, previousFrameMs: 0, readings: { scoreboard: '1000' } }];
  const report = { page: 'a', stint: 0, serial: 0, shownUntilMs: 400, changes, actions: [], pageClicks: [] };
  await fetch(`${arena.url}report`, { method: 'POST', body: JSON.stringify(report) });
  await vi.waitFor(() => expect(arena.record().untilMs).toBeGreaterThan(400));
  expect((await label(folder)).code).toBe(0);
  expect(readFileSync(join(folder, 'labels.csv'), 'utf8')).toBe('field,from_ms,to_ms,value\nscoreboard,0,201,1000\n');
  expect(await label(folder)).toMatchObject(refusal('--force'));
});
