// A page or a worker that hangs in its own script answers no call.
import { expect, it, onTestFinished, vi } from 'vitest';
import { releaseLoggedObjects } from '../../src/live/browser/page-health.ts';
import { PageSetup } from '../../src/live/browser/page-setup.ts';

const never = () => new Promise(() => {});

it('does not keep the search for the game waiting on its setup', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const page = { on: () => page, waitForLoadState: async () => {}, evaluate: never };
  const [setup, settled] = [new PageSetup({ placeOf: () => 'setup.ts', run() {} }, () => {}), vi.fn()];
  setup.watch(page);
  setup.settled().then(settled);
  await vi.advanceTimersByTimeAsync(180_000);
  expect(settled).toHaveBeenCalled();
});

it('is asked to clear its console once, while the others are asked each time', async () => {
  const [frame, worker] = [{ evaluate: vi.fn(async () => {}) }, { evaluate: vi.fn(never) }];
  for (let round = 0; round < 3; round++) {
    releaseLoggedObjects({ frames: () => [frame], workers: () => [worker] });
    await new Promise(setImmediate);
  }
  expect([frame, worker].map(({ evaluate }) => evaluate.mock.calls.length)).toEqual([3, 1]);
});
