import { describe, expect, test } from 'vitest';
import type { Input } from '../../src/core/bot.ts';
import { replayAndScore } from '../../src/gate/replay.ts';
import { type HintContext, hintsFor } from '../../src/gate/score/hints.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { LAMP_BOT, lampBot, lampInputs, recordLamp } from '../support/footage.ts';

type Row = [field: string, fromMs: number, toMs: number, value: string];

async function scoreOf(inputs: Input[], rows: Row[], bot = lampBot()) {
  const labels = rows.map(([field, fromMs, toMs, value]) => ({ field, fromMs, toMs, value, where: 'a row' }));
  return (await replayAndScore(openRecording(await recordLamp(inputs)), bot, { identity: LAMP_BOT, labels })).score;
}

async function hints(levels: number[], rows: Row[], context: Partial<HintContext> = {}) {
  const usual = { hints: undefined, tuneCommand: 'bot tune rec', isFromTruth: true, least: 0.99 };
  return hintsFor(await scoreOf(lampInputs(levels), rows), { ...usual, ...context });
}

describe('a failed gate', () => {
  const LEVELS: Row[] = [
    ['level', 0, 200, '10'],
    ['level', 200, 600, '20'],
    ['level', 600, 800, '20'],
  ];

  test('points readings that only lag to --truth-gap', async () => {
    expect(await hints([10, 10, 10, 0, 20, 20, 20], LEVELS)).toEqual([
      expect.stringMatching(/level only lag.*100 ms.*--truth-gap/),
    ]);
  });

  test.each([
    ['another value', [10, 10, 30, 20, 20, 20, 20]],
    ['a lapse after the right value', [10, 10, 20, 10, 20, 20, 20]],
    ['a value that is never read', [10, 10, 0, 0, 0, 0, 20]],
  ])('does not take %s for lag', async (_, levels) => {
    expect(await hints(levels, LEVELS)).toEqual([expect.stringMatching(/mistakes in level.*bot tune rec/)]);
  });

  test('points false alarms to tune, unless the bot has its own words, and says nothing of a pass', async () => {
    const [levels, rows]: [number[], Row[]] = [[10, 200, 10, 200], [['flash', 0, 200, 'yes']]];
    expect(await hints(levels, rows)).toEqual([expect.stringMatching(/false alarms in flash.*bot tune rec/)]);
    expect(await hints(levels, rows, { hints: { flash: { wrong: 'Dust it.' } } })).toEqual(['Dust it.']);
    expect(await hints([10, 200], rows)).toEqual([]);
  });
});

test.each<Input>([
  { kind: 'command', ms: 300, command: { name: 'stop', reason: 'enough' } },
  { kind: 'page', ms: 300, event: 'closed' },
])('an event that the end of a recording causes, by %j, needs no label and may have one', async (end) => {
  const lamp = lampBot();
  const flash = { kind: 'event', name: 'flash', value: 'cut off' } as const;
  const bot = {
    ...lamp,
    step: (state, input) => (input.kind === 'frame' ? lamp.step(state, input) : { state, effects: [flash] }),
  };
  const [inputs, row]: [Input[], Row] = [
    [...lampInputs([10, 200, 200]), end],
    ['flash', 0, 200, 'yes'],
  ];
  expect((await scoreOf(inputs, [row], bot)).events).toMatchObject([{ hits: 1, falseAlarms: 0 }]);
  expect((await scoreOf(inputs, [row, ['flash', 200, 400, 'cut off']], bot)).events).toMatchObject([{ hits: 2 }]);
});
