import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadBot } from '../../src/host/load-bot.ts';
import { runOnStage } from '../../src/live/run/live.ts';
import { scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { stageShowing } from '../support/stage.ts';

const SIZE = { width: 40, height: 40 };

/** A bot that presses a key and clicks by turns, 200 ms apart, and stops after `count` results. */
const botFor = (count: number, expiresInMs: number) => `import { defineBot } from 'reelbot';
export default defineBot({
  name: 'angler',
  create: () => ({
    fields: {},
    init: () => ({ asked: 0, answered: 0, dueMs: 0 }),
    pace: () => ({ intervalMs: 20, slowestMs: 20 }),
    step(state, { kind, ms }) {
      if (kind === 'actionResult') return { state: { ...state, answered: state.answered + 1 }, effects: [] };
      if (kind !== 'frame' || ms < state.dueMs || state.asked > state.answered) return { state, effects: [] };
      if (state.asked === ${count}) return { state, effects: [{ kind: 'stop', reason: 'it is done' }] };
      const action = state.asked % 2 === 0
        ? { kind: 'key', key: 'e', holdMs: 1, label: 'cast', expiresMs: ms + 5000 }
        : { kind: 'click', x: 5, y: 5, label: 'reel', expiresMs: ms + ${expiresInMs} };
      return { state: { ...state, asked: state.asked + 1, dueMs: ms + 200 }, effects: [{ ...action, id: state.asked }] };
    },
  }),
});`;

async function play(checkPointer: (tries: number) => unknown, { count = 10, expiresInMs = 5000, act = true } = {}) {
  const dir = scratch();
  writeFileSync(join(dir, 'bot.ts'), botFor(count, expiresInMs));
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ version: 2, bot: './bot.ts', size: SIZE }));
  let tries = 0;
  const nothing = async () => {};
  const device = { reveal: nothing, checkKeyboard: nothing, move: nothing, button: nothing, key: nothing };
  const stage = {
    ...stageShowing(() => grey(SIZE, 9)),
    input: () => ({ ...device, checkPointer: async () => checkPointer(++tries) }),
  };
  const [notes, alerts]: string[][] = [[], []];
  const started = () => ({ onStep: ({ input }) => void (input.kind === 'alert' && alerts.push(input.text)) });
  const operator = { note: (note) => notes.push(note), resources() {}, started };
  const { sessionDir } = await runOnStage(
    await loadBot(dir),
    stage,
    { data: join(dir, 'data'), flightBudget: 50, act },
    operator,
  );
  return { alerts, notes, config: JSON.parse(readFileSync(join(sessionDir, 'session_config.json'), 'utf8')) };
}

const covered = () => Promise.reject(new Error('button#reel covers that place'));

it.concurrent('clicks that are all blocked raise one alert with the cure, though the keys between them land', async () => {
  const { alerts, notes, config } = await play(covered);
  expect(alerts).toEqual([expect.stringMatching(/button#reel covers that place.*page\.inputLayer/)]);
  expect(notes).toContain('Actions: 5 sent, 5 landed, 5 refused.');
  expect(config.actions).toEqual({ sent: 5, landed: 5, refused: 5, watched: 0 });
});

it.concurrent('clicks that are always late raise an alert too', async () => {
  const { alerts } = await play(() => new Promise((done) => setTimeout(done, 60)), { expiresInMs: 30 });
  expect(alerts).toEqual([expect.stringMatching(/keep being refused.*expiresMs/)]);
});

it.concurrent('a click that is blocked now and then is counted, and raises no alert', async () => {
  const { alerts, notes } = await play((tries) => (tries === 3 ? null : covered()));
  expect([alerts, notes]).toEqual([[], ['Actions: 6 sent, 6 landed, 4 refused.']]);
});

it.concurrent('a run that only watches says that it sent nothing', async () => {
  const { notes } = await play(covered, { count: 2, act: false });
  expect(notes).toEqual(['Actions: 0 sent, 0 landed, 0 refused, 2 only watched.']);
});
