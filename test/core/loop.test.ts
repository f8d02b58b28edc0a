import { describe, expect, it } from 'vitest';
import type { Input } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { runLoop } from '../../src/core/loop.ts';
import { FIRST_PACING, nextCaptureMs, retriesSpent, updatePacing } from '../../src/core/pacing.ts';
import { grey, lampBot, lampInputs, scriptedWorld } from '../support/footage.ts';

describe('the loop', () => {
  it('writes an input down before the bot sees it, and a step before its action is sent', async () => {
    const order: string[] = [];
    const bot = lampBot();
    await runLoop(
      { ...bot, see: (sight) => (order.push('see') ? bot.see(sight) : {}) },
      { ...scriptedWorld(lampInputs([200])), perform: ({ kind }) => void order.push(kind) },
      { observers: [{ onInput: () => void order.push('input'), onStep: () => void order.push('step') }] },
    );
    expect(order).toEqual(['input', 'see', 'step', 'click']);
  });

  it("scales a frame of another size to the bot's, and hands it on as the previous one", async () => {
    const seen: unknown[] = [];
    const bot = lampBot();
    const frames = [50, 90].map(
      (level): Input => ({
        kind: 'frame',
        ms: 20,
        ageMs: 5,
        frame: PatchFrame.of(grey({ width: 20, height: 20 }, level)),
      }),
    );
    const see: typeof bot.see = (sight) => {
      const { frame, previous, ms } = sight;
      seen.push([frame.size.width, previous?.crop({ x: 0, y: 0, width: 8, height: 8 })?.data[0], ms]);
      return bot.see(sight);
    };
    await runLoop({ ...bot, see }, scriptedWorld(frames));
    expect(seen).toEqual([
      [8, undefined, 15],
      [8, 50, 15],
    ]);
  });
});

describe('pacing', () => {
  const pace = { intervalMs: 100, slowestMs: 300 };
  const frame = (ms: number) => ({ ...lampInputs([1])[0], ms });
  const cpu = (...percents: number[]) => percents.map((hostPercent): Input => ({ kind: 'cpu', ms: 0, hostPercent }));
  const nextAfter = (...inputs: Input[]) => nextCaptureMs(inputs.reduce(updatePacing, FIRST_PACING), pace);

  it('keeps to a grid, however long a capture takes', () => {
    expect([nextAfter(), nextAfter(frame(7)), nextAfter(frame(164))]).toEqual([0, 100, 200]);
  });

  it('retries after 1, 2 and 4 s, and then asks for the page to be opened again', () => {
    const failure: Input = { kind: 'captureFailed', ms: 0, reason: 'lost' };
    const runs = [1, 2, 3, 4].map((count) => Array(count).fill(failure));
    expect(runs.map((run) => nextAfter(...run))).toEqual([1000, 2000, 4000, 4000]);
    expect(runs.map((run) => retriesSpent(run.reduce(updatePacing, FIRST_PACING)))).toEqual([
      false,
      false,
      false,
      true,
    ]);
    expect(nextAfter(failure, failure, frame(0))).toBe(100);
  });

  it("slows over 80% CPU, up to the bot's ceiling, and speeds up only once it is well under", () => {
    const intervalAt = (...percents: number[]) => nextAfter(frame(0), ...cpu(...percents));
    expect([
      intervalAt(80),
      intervalAt(81),
      intervalAt(81, 75, 70),
      intervalAt(81, 60),
      intervalAt(...Array(20).fill(100)),
    ]).toEqual([100, 150, 150, 100, 300]);
  });
});
