import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { replay } from '../../src/gate/replay.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { scriptsEnd } from '../../src/live/run/scripts-end.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { bot, scratch } from '../support/cli.ts';
import { type Box, definitionWith, playToy } from '../support/toy-game.ts';
import { runVirtually, type VirtualRun } from '../support/virtual-live.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const MIDNIGHT = Date.UTC(2026, 0, 5);
const RED: Box = { colour: 'red' };

async function run(definition: string, game: Partial<VirtualRun>, settings = {}) {
  const profile = definitionWith(definition, settings);
  const ran = await runVirtually(await loadBot(profile), { show: () => [RED], endMs: MINUTE, ...game });
  const values = (name: string) => ran.events(name).map(({ value }) => value);
  return { ...ran, profile, values, hours: ran.events('task.done').map(({ ms }) => Math.round((10 * ms) / HOUR) / 10) };
}

const clock = (ms: number, aheadMs: number, utcOffsetMinutes = 0) =>
  ({ kind: 'clock', ms, epochMs: MIDNIGHT + ms + aheadMs, utcOffsetMinutes }) as const;

describe('schedules', () => {
  const DAILY = "tasks: { daily: { at: '02:30', run() {} } }";

  test('all are due at once, run in the order written, and get no frames between', async () => {
    let frames = 0;
    const tasks = "tasks: { b: { every: '20s', run() {} }, a: { every: '45s', run() {} } }";
    const { values } = await run(tasks, { show: () => (frames++ ? [RED] : []) });
    expect([values('task.done'), frames]).toEqual([['b', 'a', 'b', 'b', 'a'], 5]);
  });

  test('two that are always due do not starve a third', async () => {
    const busy = "{ every: '1s', run: (game) => game.sleep(2000) }";
    const { values } = await run(`tasks: { a: ${busy}, b: ${busy}, c: ${busy} }`, { endMs: 20_000 });
    expect(values('task.done').join('')).toContain('abcab');
  });

  test.each([
    ['a plain day', [], [0, 2.5, 26.5, 50.5]],
    ['an hour that never comes', [clock(2 * HOUR, 0, 60)], [0, 2, 25.5, 49.5]],
    ['an hour that comes twice', [clock(3 * HOUR, 0, -60)], [0, 2.5, 27.5, 51.5]],
    ['a clock that is set back', [clock(3 * HOUR, -2 * HOUR)], [0, 2.5, 28.5, 52.5]],
    ['a sleep of three days', [clock(HOUR, 3 * DAY + 5 * HOUR)], [0, 1, 21.5, 45.5]],
    ['a clock that was a year ahead', [clock(HOUR, 365 * DAY), clock(4 * HOUR, 0)], [0, 1, 2.5, 26.5, 50.5]],
  ])('a daily task runs once a day across %s', async (_, signals, hours) => {
    expect((await run(DAILY, { signals, endMs: 53 * HOUR })).hours).toEqual(hours);
  });

  test('an interval is kept when the clock is set back, and is made up once after a sleep', async () => {
    const hourly = "tasks: { hourly: { every: '1h', run() {} } }";
    expect((await run(hourly, { signals: [clock(HOUR / 2, -DAY)], endMs: 2.5 * HOUR })).hours).toEqual([0, 1, 2]);
    expect((await run(hourly, { signals: [clock(HOUR / 2, DAY)], endMs: 2 * HOUR })).hours).toEqual([0, 0.5, 1.5]);
  });

  test('a sleep in the middle of a task does not make it due at once', async () => {
    const task = "tasks: { slow: { every: '1h', run: (game) => game.sleep(2000) } }";
    expect((await run(task, { signals: [clock(1000, 8 * HOUR)], endMs: 1.5 * HOUR })).hours).toEqual([0, 1]);
  });

  test('a date from a clock that was a year ahead is put right for later runs', async () => {
    const tasks = "tasks: { daily: { at: '04:00', run() {} }, busy: { every: '1h', run() {} } }";
    const wrong = await run(tasks, { epochMs: MIDNIGHT + 365 * DAY });
    const { memory, values } = await run(tasks, {
      memory: wrong.memory,
      epochMs: MIDNIGHT + 9 * HOUR,
      endMs: 1.5 * HOUR,
    });
    const next = await run(tasks, { memory, epochMs: MIDNIGHT + DAY + 9 * HOUR });
    expect([values('task.done'), next.values('task.done')]).toEqual([['busy'], ['daily', 'busy']]);
  });

  test('a clip plays on with a script that has gained a task and lost another', async () => {
    const [record, clip] = [join(scratch(), 'run'), join(scratch(), 'clip')];
    const tasksOf = (other: string) => `tasks: { a: { every: '5s', run() {} }, ${other}: { every: '1h', run() {} } }`;
    const { profile } = await run(tasksOf('old'), { record });
    await cutClip(record, { from: 20_000, to: 40_000, out: clip, profile });
    const { bot: changed, definition: identity } = await loadBot(definitionWith(tasksOf('fresh')));
    const { transcript } = await replay(openRecording(clip), changed, { identity });
    expect(transcript.steps.flatMap(({ effects }) => effects.map(({ value }) => value))).toContain('fresh');
  });

  test('a later run keeps the times, and repeats a task that was killed halfway', async () => {
    const tasks = `tasks: {
      quick: { every: '2h', run() {} },
      slow: { every: '2h', async run(game) { game.memory.set('n', (game.memory.get('n') ?? 0) + 1); await game.sleep(9000); } },
    }`;
    const { memory } = await run(tasks, { endMs: 5000 });
    const next = await run(tasks, { memory, epochMs: MIDNIGHT + HOUR, endMs: 1.5 * HOUR });
    expect([next.values('task.done'), next.hours, next.memory.values]).toEqual([['slow', 'quick'], [0, 1], { n: 2 }]);
  });

  test('a task that stops the run counts as done', async () => {
    const { stop, memory } = await run("tasks: { last: { at: '04:00', run: (game) => game.stop('enough') } }", {});
    expect([stop.reason, stop.failed, Object.keys(memory.tasks)]).toEqual(['enough', undefined, ['last']]);
  });

  test('a pause holds a task back', async () => {
    const signals = ['pause', 'resume'].map((name, at) => ({
      kind: 'command',
      ms: (at + 0.5) * HOUR,
      command: { name },
    }));
    expect((await run("tasks: { a: { every: '1h', run() {} } }", { signals, endMs: 2 * HOUR })).hours).toEqual([
      0, 1.5,
    ]);
  });

  test.each([
    ["tasks: { a: { every: '5 minutes', run() {} } }", "Write it as '1s', '30m'"],
    ["tasks: { a: { at: '24:00', run() {} } }", "from '00:00' to '23:59'"],
    ["tasks: { a: { at: '04:00', every: '1h', run() {} } }", 'either every'],
    ["tasks: { a: { every: '1h' } }", 'the task a needs `async run'],
    ["tasks: { a: { every: '1h', run() {} } }, play() {}", 'either `play` or `tasks`'],
  ])('%s is refused at load', async (definition, words) => {
    await expect(loadBot(definitionWith(definition))).rejects.toThrow(words);
  });
});

describe('settings, memory and the time', () => {
  test('settings are checked and given, and a policy key keeps the fingerprint', async () => {
    const script = `settings: { taps: z.number().default(20), floor: z.number().default(1) }, policyKeys: ['taps'],
      play: (game) => game.log('taps', game.settings.taps)`;
    expect((await run(script, {}, { taps: 3 })).values('log')).toEqual(['taps 3']);
    await expect(loadBot(definitionWith(script, { taps: 'many' }))).rejects.toThrow(/profile\.json.*taps/);
    const prints = [{}, { taps: 5 }, { floor: 2 }].map(
      async (given) => (await loadBot(definitionWith(script, given))).fingerprint.fingerprint,
    );
    const [plain, policy, other] = await Promise.all(prints);
    expect([policy === plain, other === plain]).toEqual([true, false]);
  });

  test.each([
    ['new Map()', 'it is a Map'],
    ['{ list: [NaN] }', 'it.list.0 is NaN'],
    ["'x'.repeat(300_000)", 'holds up to 200000 characters'],
  ])('the memory refuses %s', async (value, words) => {
    expect((await run(`play: (game) => game.memory.set('it', ${value})`, {})).stop.reason).toContain(words);
  });

  test('a run and a clip from the middle of a task verify in another time zone, and log each line once', async () => {
    const record = join(scratch(), 'run');
    const script = `interrupts: { blue: (game) => { game.memory.set('n', 100); return game.click('blue'); } },
    tasks: { count: { at: '09:01', async run(game) {
      const [began, first] = [game.now(), game.memory.get('n') ?? 0];
      for (let round = 0; round < 4; round++) {
        game.memory.set('n', (game.memory.get('n') ?? 0) + 1);
        await game.sleep(5000);
        game.log(first, game.memory.get('n'), Math.floor((game.now() - began) / 5000));
      }
    } } }`;
    const show = (ms: number): Box[] => (ms > 7000 && ms < 7600 ? [{ colour: 'blue' }] : []);
    const { profile, values } = await run(script, { record, show, utcOffsetMinutes: 540, endMs: 90_000 });
    expect(values('log').slice(0, 5)).toEqual(['0 1 1', '0 100 2', '0 101 3', '0 102 4', '102 103 1']);
    const clip = join(scratch(), 'clip');
    await cutClip(record, { from: 16_000, to: 85_000, out: clip, profile });
    const env = { TZ: 'America/Los_Angeles' };
    expect(await bot(['replay', record, clip, '--profile', profile, '--verify'], { env })).toMatchObject({ code: 0 });
    const { bot: again, definition: identity } = await loadBot(profile);
    const { transcript } = await replay(openRecording(clip), again, { identity });
    const logged = transcript.steps.flatMap(({ effects }) => effects.filter(({ name }) => name === 'log'));
    expect(logged.map(({ value }) => value)).toEqual(values('log').slice(3));
  });

  test('rounds of forever may use the memory and the time, and their state stays flat', async () => {
    const script = `play: (game) => game.forever(async () => {
      game.memory.set('n', (game.memory.get('n') ?? 0) + 1);
      await game.sleep(100);
      game.log(game.now(), game.memory.get('n'));
    })`;
    const { state, memory, values } = await run(script, { endMs: 20_000 });
    expect([memory.values.n, values('log').length, state.main.answers.noted.length]).toEqual([200, 199, 1]);
  });

  test('a long plain loop is told of game.forever', async () => {
    const loaded = await loadBot(definitionWith('async play(game) { for (;;) await game.sleep(100); }'));
    await runVirtually(loaded, { show: () => [], endMs: 110_000 });
    expect(loaded.warnings).toEqual([expect.stringMatching(/bot\.ts: the script has a long loop.*game\.forever/)]);
  });
});

describe('recovery', () => {
  const FAILING = "failing: { every: '1m', run: (game) => game.waitFor('green', { timeoutMs: 1000 }) }";

  test('a failing task raises one alert, waits ever longer, is set aside, and lets the others go on', async () => {
    const tasks = `tasks: { ${FAILING}, well: { every: '4s', run: (game) => game.click('red') } }`;
    const { events, values, progress } = await run(tasks, { endMs: 5 * MINUTE });
    expect(events('task.failed').map(({ ms }) => Math.round(ms / 1000))).toEqual([1, 7, 23, 69, 206]);
    expect(values('alert')).toEqual([
      expect.stringMatching(/^The task failing failed.*bot\.ts:\d+: timed out/),
      expect.stringContaining('is set aside'),
    ]);
    expect([values('task.done').length > 60, values('page.reload')]).toEqual([true, []]);
    expect(scriptsEnd(progress).failure).toBe('failing had been set aside for failing');
  });

  test('a task that was set aside is taken up again once the game is well', async () => {
    const show = (ms: number): Box[] => (ms > 30 * MINUTE ? [{ colour: 'green' }] : []);
    const { progress, hours } = await run(`reloads: false, tasks: { ${FAILING} }`, { show, endMs: 64 * MINUTE });
    expect([hours, scriptsEnd(progress).failure]).toEqual([[1.1], null]);
  });

  test.each([
    ['', 1],
    ['reloads: false,', 0],
  ])('a second time-out reloads the page, unless the script forbids it: %s', async (option, done) => {
    let isWell = false;
    const game = { show: (): Box[] => (isWell ? [{ colour: 'green' }] : []), loaded: () => (isWell = true) };
    expect((await run(`${option} tasks: { ${FAILING} }`, game)).values('task.done')).toHaveLength(done);
  });

  test('a restart is not counted as a failure', async () => {
    const signals = [{ kind: 'page', ms: 500, event: 'reloaded' }];
    const { values } = await run(`tasks: { ${FAILING} }`, { signals, endMs: 4000 });
    expect([values('task.restarted'), values('page.reload')]).toEqual([['failing'], []]);
    expect(values('alert')).toEqual([expect.stringContaining('tried again in 5 s')]);
  });

  test('a time-out that is awaited late fails its task, and not the process', async () => {
    const body = "const won = game.waitFor('green', { timeoutMs: 500 }); await game.sleep(2000); await won;";
    const { values } = await run(`tasks: { late: { every: '1h', async run(game) { ${body} } } }`, { endMs: 4000 });
    expect(values('task.failed')).toEqual(['late']);
  });

  test('a task that fails lets go of its keys', async () => {
    const tasks = "tasks: { a: { every: '1h', async run(game) { await game.keyDown('w'); throw new Error('no'); } } }";
    expect((await run(tasks, { endMs: 3000 })).actions.map(({ kind }) => kind)).toEqual(['keyDown', 'keyUp']);
  });

  const CLICKING =
    "tasks: { a: { every: '1h', async run(game) { for (let n = 0; n < 30; n++) await game.click('red'); } } }";
  const blinker = (ms: number): Box[] => (ms % 600 < 300 ? [{ colour: 'white', x: 250, y: 20 }] : []);

  test.each([
    ['a still screen', () => []],
    ['a screen that only blinks', blinker],
  ])('clicking on and on at %s fails the task', async (_, others) => {
    const { actions, values } = await run(CLICKING, { show: (ms) => [RED, ...others(ms)], endMs: 8000 });
    expect([actions.length, values('alert')]).toEqual([12, [expect.stringContaining('it would click red yet again')]]);
  });

  test('a click that the page keeps refusing times out, and is not called stuck', async () => {
    const task = "tasks: { a: { every: '1h', run: (game) => game.click('red', { timeoutMs: 15_000 }) } }";
    const { events } = await playToy(definitionWith(task), { show: () => [RED], act: () => 'blocked', endMs: 18_000 });
    expect(events.filter(([name]) => name === 'alert')).toEqual([
      ['alert', expect.stringContaining('did not take it')],
    ]);
  });

  test('clicks that change a little are not stuck', async () => {
    let clicks = 0;
    const show = (ms: number): Box[] => [
      RED,
      ...blinker(ms),
      { colour: 'blue', x: 100, y: 100, width: 1 + clicks, height: 4 },
    ];
    expect((await run(CLICKING, { show, act: () => clicks++ })).values('task.done')).toEqual(['a']);
    expect(clicks).toBe(30);
  });
});
