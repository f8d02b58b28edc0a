// Scripts with tasks in a live run, on a stage with no browser.
import { cpSync, existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { PatchFrame } from '../../src/core/frame.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { ClockWatch } from '../../src/live/clock-watch.ts';
import { ActionQueue } from '../../src/live/input/action-queue.ts';
import { runOnStage } from '../../src/live/run/live.ts';
import { EVENTS_FILE, EventLog, readEvents } from '../../src/live/session/event-log.ts';
import { MemoryFile } from '../../src/live/session/memory-file.ts';
import { previewOf } from '../../src/live/stage.ts';
import { bot, scratch } from '../support/cli.ts';
import { IDLE_DEVICE } from '../support/devices.ts';
import { inputsOf } from '../support/live.ts';
import { definitionWith, paint, SIZE } from '../support/toy-game.ts';

afterEach(() => vi.useRealTimers());

const COUNTING = `tasks: { count: { every: '1h', async run(game) {
  game.memory.set('n', (game.memory.get('n') ?? 0) + 1);
  await game.click('red');
  game.log('count', game.memory.get('n'));
} } }`;

async function live(profile: string, data: string, { act = true, duration = 1, until = '' } = {}) {
  const loaded = await loadBot(profile);
  const memory = new MemoryFile(data, profile, loaded.bot.script, act);
  const [image, notes, logs] = [paint([{ colour: 'red' }]), [], []];
  const stage = {
    url: '',
    capturing: { method: 'readback' },
    listen() {},
    capture: async () => ({ frame: PatchFrame.of(image), takenAt: performance.now() }),
    preview: () => previewOf(image),
    input: () => IDLE_DEVICE,
    processIds: async () => [],
  };
  const started = (run) => ({
    onStep({ effects }) {
      logs.push(...effects.filter(({ name }) => name === 'log').map(({ value }) => value));
      if (effects.some(({ name }) => name === until)) run.stop('the test has seen enough');
    },
  });
  const operator = { note: (note) => notes.push(note), resources() {}, started };
  const flags = { data, act, duration: until ? undefined : duration, flightBudget: 10 };
  const outcome = await runOnStage(loaded, stage, flags, operator, { memory }).finally(() => memory.close());
  return { ...outcome, notes, logs, path: memory.path };
}

it('a watching run uses up nothing, an acting one is remembered, and a rest is not journalled', async () => {
  const [profile, data] = [definitionWith(COUNTING), scratch()];
  const watched = await live(profile, data, { act: false, until: 'task.done' });
  expect([watched.logs, existsSync(watched.path)]).toEqual([['count 1'], false]);
  const acted = await live(profile, data, { until: 'task.done' });
  expect([acted.logs, acted.notes]).toEqual([['count 1'], expect.arrayContaining(['Tasks: count 1 done.'])]);
  const rested = await live(profile, data, { duration: 1.2 });
  expect(inputsOf(join(rested.sessionDir, 'flight/00001')).map(({ kind }) => kind)).toEqual([
    'clock',
    'memory',
    'frame',
    'command',
  ]);
  expect(JSON.parse(readFileSync(rested.path, 'utf8'))).toMatchObject({ version: 1, values: { n: 1 } });

  const listed = await bot(['history', '--data', data]);
  expect(listed.stdout).toMatch(/ act +1 +0 +log 1 +the test has seen enough/);
  const named = await bot(['history', basename(acted.sessionDir), '--data', data]);
  expect(named.stdout).toMatch(/Task count: 1 done, 0 failed\n\nThe events.*\n.* log: count 1\n.* task.done: count/);
});

it('a second run, another profile of the same name and a damaged file are each refused, and nothing is lost', async () => {
  const [profile, data] = [definitionWith(COUNTING), scratch()];
  const { script } = (await loadBot(profile)).bot;
  const { path } = await live(profile, data, { until: 'task.done' });
  const first = new MemoryFile(data, profile, script, true);
  expect(() => new MemoryFile(data, profile, script, true)).toThrow('another run of this script');
  expect(new MemoryFile(data, profile, script, false).atStart.values).toEqual({ n: 1 });
  first.close();
  const twin = join(scratch(), basename(profile));
  cpSync(profile, twin, { recursive: true });
  expect(() => new MemoryFile(data, twin, script, true)).toThrow(`this is the memory of ${profile}`);
  const torn = readFileSync(path, 'utf8').slice(0, 60);
  writeFileSync(path, torn);
  expect(() => new MemoryFile(data, profile, script, true)).toThrow(/memory\.json.*memory is damaged/);
  expect(readFileSync(path, 'utf8')).toBe(torn);
});

it('a memory that could not be replaced is read from the copy beside it', async () => {
  const [profile, data] = [definitionWith(COUNTING), scratch()];
  const { path } = await live(profile, data, { until: 'task.done' });
  writeFileSync(`${path}.unsaved.json`, readFileSync(path, 'utf8').replace('"n": 1', '"n": 2'));
  const { script } = (await loadBot(profile)).bot;
  expect(new MemoryFile(data, profile, script).atStart.values).toEqual({ n: 2 });
  utimesSync(`${path}.unsaved.json`, 1, 1);
  expect(new MemoryFile(data, profile, script).atStart.values).toEqual({ n: 1 });
});

it('an event after a sleep has the time of the wall clock', () => {
  const sessionDir = scratch();
  const log = new EventLog({ sessionDir, profile: { definition: {} }, clockStartEpochMs: 0 });
  log.onStep({ input: { kind: 'clock', ms: 1000, epochMs: 3_600_000 }, effects: [] });
  log.onStep({ input: { kind: 'tick', ms: 2000 }, effects: [{ kind: 'event', name: 'log', value: 'awake' }] });
  expect(readEvents(join(sessionDir, EVENTS_FILE), 1)).toMatchObject([{ at: '1970-01-01T01:00:01.000Z' }]);
});

it('the wall clock is told at the start, and again only when it has jumped', () => {
  vi.useFakeTimers({ now: 1_000_000 });
  const watch = new ClockWatch();
  const told = [0, 5000, 5000 - 3_600_000 / 4, 86_400_000].map((wallMs, at) => {
    vi.setSystemTime(1_000_000 + wallMs);
    return watch.news(at === 0 ? 0 : 5000)?.epochMs;
  });
  expect(told).toEqual([1_000_000, undefined, 105_000, 87_400_000]);
});

it('taps on a slow page end in their time', async () => {
  vi.useFakeTimers({ now: 0 });
  const results = [];
  const device = { ...IDLE_DEVICE, button: () => new Promise((resolve) => setTimeout(resolve, 500)) };
  const queue = new ActionQueue({
    size: SIZE,
    device: () => device,
    nowMs: Date.now,
    onResult: (one) => results.push(one),
  });
  queue.add({ kind: 'click', id: 1, x: 1, y: 1, expiresMs: 9000, label: '', taps: { times: 40, everyMs: 50 } });
  await vi.advanceTimersByTimeAsync(4000);
  expect(results).toMatchObject([{ status: 'done', tapped: 3 }]);
});

it('taps keep their pace, and say how many were made when another action ends them', async () => {
  vi.useFakeTimers({ now: 0 });
  const [downs, results] = [[], []];
  const device = { ...IDLE_DEVICE, button: async (_, down) => void (down && downs.push(Date.now())) };
  const queue = new ActionQueue({
    size: SIZE,
    device: () => device,
    nowMs: Date.now,
    onResult: (one) => results.push(one),
  });
  const action = { x: 1, y: 1, expiresMs: 9000, label: '' };
  queue.add({ ...action, kind: 'click', id: 1, taps: { times: 100, everyMs: 50 } });
  await vi.advanceTimersByTimeAsync(230);
  queue.add({ ...action, kind: 'move', id: 2 });
  await vi.advanceTimersByTimeAsync(1000);
  expect(downs).toEqual([0, 50, 100, 150, 200]);
  expect(results).toMatchObject([{ status: 'done', tapped: 5 }, { status: 'done' }]);
});
