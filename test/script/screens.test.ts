import { expect, test } from 'vitest';
import { loadBot } from '../../src/host/load-bot.ts';
import { type Box, definitionWith } from '../support/toy-game.ts';
import { type Controls, runVirtually } from '../support/virtual-live.ts';

const SIGNS = { title: 'red', town: 'green', mine: 'blue' } as const;
const MAP = `screens: {
  title: { sign: 'red', to: { town: 'white' } },
  town: { sign: 'green', to: { mine: (game) => game.press('m') } },
  mine: { sign: 'blue', to: { town: 'white' } },
}`;

/** A white button, the M key and Escape move between the screens. `meddle` may swallow an action. */
async function travel(
  definition: string,
  from: string,
  meddle = (_count: number, _run: Controls, _ms: number) => false,
) {
  let screen = from;
  const done: string[] = [];
  const ran = await runVirtually(await loadBot(definitionWith(definition)), {
    endMs: 100_000,
    show: (): Box[] => (screen in SIGNS ? [{ colour: SIGNS[screen] }, { colour: 'white', x: 200 }] : []),
    loaded: () => (screen = 'title'),
    act({ kind, key }, ms, run) {
      done.push(`${key ?? kind} in ${screen}`);
      if (meddle(done.length, run, ms)) return;
      if (key === 'm' && screen === 'town') screen = 'mine';
      else if (kind === 'click' || key === 'Escape') screen = 'town';
    },
  });
  return { ...ran, done, screen };
}

const TO_MINE = `${MAP}, play: (game) => game.goTo('mine')`;

test('goTo finds where it is, takes the shortest way, and repeats a lost click', async () => {
  expect((await travel(TO_MINE, 'mine')).done).toEqual([]);
  const { done, state, stop } = await travel(TO_MINE, 'title', (count) => count === 1);
  expect([done, state.screen, stop.failed]).toEqual([
    ['click in title', 'click in title', 'm in town'],
    'mine',
    undefined,
  ]);
});

test('it gives up on a way that leads nowhere, and names the line', async () => {
  const { done, stop } = await travel(TO_MINE, 'town', () => true);
  expect(done).toHaveLength(3);
  expect(stop.reason).toMatch(/^bot\.ts:7: could not get from the screen town to mine in 3 tries/);
});

test('from an unknown screen it takes the way back, and with none it fails', async () => {
  expect((await travel(`back: (game) => game.press('Escape'), ${TO_MINE}`, 'bank')).done).toEqual([
    'Escape in bank',
    'm in town',
  ]);
  expect((await travel(TO_MINE, 'bank')).stop.reason).toContain('none of title, town, mine is showing');
});

test('it does not guess between two signs that show together', async () => {
  const script =
    "screens: { a: { sign: 'green', to: { b: 'white' } }, b: { sign: 'white' } }, play: (game) => game.goTo('b')";
  const { done, stop } = await travel(script, 'town');
  expect([done, stop.reason]).toEqual([[], expect.stringContaining('the signs of a and b show together')]);
});

test.each([100, 8000])(
  'a reload to the title %i ms after an action starts the task again, with no alert',
  async (afterMs) => {
    const tasks = `tasks: { dig: { every: '1h', async run(game) {
    await game.goTo('mine');
    await game.sleep(10_000);
    game.log(await game.sees('blue'));
  } } }`;
    const { done, events } = await travel(
      `${MAP}, ${tasks}`,
      'town',
      (count, run, ms) => void (count === 1 && run.reload(ms + afterMs)),
    );
    expect(done).toEqual(['m in town', 'click in title', 'm in town']);
    expect([events('log').map(({ value }) => value), events('alert')]).toEqual([['true'], []]);
  },
);

test('a title that is slow to load after an action starts the task again', async () => {
  let [screen, loadedMs] = ['green', Number.NEGATIVE_INFINITY];
  const task =
    "{ every: '1h', async run(game) { await game.goTo('town'); await game.press('a'); await game.sleep(500); await game.press('b'); } }";
  const done = [];
  await runVirtually(await loadBot(definitionWith(`${MAP}, tasks: { task: ${task} }`)), {
    endMs: 30_000,
    show: (ms): Box[] => (ms < loadedMs + 15_000 ? [] : [{ colour: screen }, { colour: 'white', x: 200 }]),
    loaded: (ms) => ([screen, loadedMs] = ['red', ms]),
    act({ kind, key }, ms, run) {
      if (done.push(key ?? kind) === 1) run.reload(ms + 200);
      if (kind === 'click') screen = 'green';
    },
  });
  expect(done).toEqual(['a', 'click', 'a', 'b']);
});

test('a task that only looks may go to a screen', async () => {
  const tasks = "tasks: { look: { every: '1h', acts: false, run: (game) => game.goTo('mine') } }";
  expect((await travel(`${MAP}, ${tasks}`, 'title')).done).toEqual(['click in title', 'm in town']);
});

test('a task goes on through a page that its own click loads', async () => {
  const tasks =
    "tasks: { a: { every: '1h', async run(game) { await game.click('white'); await game.waitFor('red'); } } }";
  const { done, events } = await travel(tasks, 'town', (_, run, ms) => void run.reload(ms + 200));
  expect([done, events('task.done').length]).toEqual([['click in town'], 1]);
});

test.each([
  ["{ a: { sign: 'red' }, b: { sign: 'blue', to: { a: 'white' } } }", 'the screen b is unreachable from a'],
  ["{ town: { sign: 'red', to: { twon: 'white' } } }", 'Did you mean "town"?'],
  ["{ a: { sign: 'rde' } }", 'the sign of the screen a must name a locator'],
  ["{ a: { sign: 'red', to: { b: 'white' } }, b: { sign: 'red' } }", 'have the same sign'],
])('the map %s is refused at load', async (screens, words) => {
  await expect(loadBot(definitionWith(`screens: ${screens}, play() {}`))).rejects.toThrow(words);
});
