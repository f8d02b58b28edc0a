import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import type { Action, ActionResult } from '../../src/core/actions.ts';
import { ActionQueue } from '../../src/live/input/action-queue.ts';
import type { InputDevice } from '../../src/live/input/device.ts';

const SIZE = { width: 100, height: 100 };
const point = fc.record({ x: fc.integer({ min: 0, max: 105 }), y: fc.nat(99) });
const key = fc.constantFrom('a', 'F', 'Space', 'Shift', 'Control+a', 'é', 'Spcae');
const modifiers = fc.subarray(['Shift', 'Control']);
const holdMs = fc.constantFrom(0, 80, 5000);
const at = (more: object) => fc.tuple(point, fc.record(more)).map(([place, rest]) => ({ ...place, ...rest }));
const gesture = fc.oneof(
  at({ kind: fc.constant('click'), count: fc.integer({ min: 1, max: 2 }), holdMs, modifiers }),
  at({ kind: fc.constantFrom('scroll', 'move'), dy: fc.constant(120), modifiers }),
  fc.record({ kind: fc.constant('drag'), from: point, to: point, durationMs: fc.nat(400), modifiers }),
  fc.record({ kind: fc.constantFrom('key', 'keyDown', 'keyUp'), key, holdMs }),
  fc.record({ kind: fc.constant('type'), text: fc.constantFrom('', 'aa', 'Hé!') }),
);
const move = fc.record({
  afterMs: fc.constantFrom(0, 0, 10, 100, 1000),
  what: fc.oneof({ weight: 4, arbitrary: fc.record({ gesture, withinMs: fc.nat(3000) }) }, fc.constant('abort')),
});
/** How the game answers each call in turn: after so long, or with an error, or never. */
const answers = fc.array(fc.constantFrom(0, 0, 0, 0, 5, 5, 50, 600, 4100, 'error', 'never'), { minLength: 1 });

beforeEach(() => vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

it('sends nothing after an abort or an expiry, answers each action once, and leaves nothing held', async () => {
  const statuses = new Set<string>();
  const property = fc.asyncProperty(fc.array(move, { maxLength: 12, size: 'max' }), answers, async (moves, pattern) => {
    const given: (Action & { aborted?: boolean; pressed?: boolean })[] = [];
    const results: ActionResult[] = [];
    const [down, faults] = [new Set<string>(), [] as string[]];
    let calls = 0;
    const answer = () => {
      const how = pattern[calls++ % pattern.length];
      return new Promise<void>((resolve, reject) => {
        if (how === 'error') reject(new Error('no'));
        else if (how !== 'never') setTimeout(resolve, how as number);
      });
    };
    const send = (isPress: boolean) => {
      const action = given[results.length];
      if (!action || action.aborted) faults.push('sent after an abort or a result');
      else if (!action.pressed && Date.now() > action.expiresMs) faults.push('begun after its expiry');
      if (action && isPress) action.pressed = true;
      return answer();
    };
    const set = (name: string, isDown: boolean) => {
      if (down.has(name) === isDown) faults.push(`${name} went the same way twice`);
      down[isDown ? 'add' : 'delete'](name);
      return isDown ? send(true) : answer();
    };
    const device: InputDevice = {
      ...{ reveal: answer, checkPointer: answer, checkKeyboard: answer, nextFrame: answer },
      move: () => send(false),
      wheel: () => send(true),
      button: (button, isDown) => set(button, isDown),
      key: ({ code, character }, isDown) => set(code || String(character), isDown),
    };
    const queue = new ActionQueue({
      size: SIZE,
      device: () => device,
      nowMs: Date.now,
      onResult: (r) => results.push(r),
    });

    for (const { afterMs, what } of [...moves, { afterMs: 2000, what: 'abort' }]) {
      await vi.advanceTimersByTimeAsync(afterMs);
      if (typeof what === 'string') {
        for (const action of given) action.aborted = true;
        queue.abort('it was stopped');
      } else {
        given.push({ ...what.gesture, id: given.length, expiresMs: Date.now() + what.withinMs, label: '' } as Action);
        queue.add({ ...given[given.length - 1] });
      }
    }
    await vi.runAllTimersAsync();

    expect([faults, [...down]]).toEqual([[], []]);
    expect(results.map(({ id }) => id)).toEqual(given.map(({ id }) => id));
    for (const { id, status, reason } of results) {
      statuses.add(status);
      expect(Boolean(reason)).toBe(status !== 'done');
      if (status === 'blocked' || status === 'expired') expect(given[id].pressed).toBeUndefined();
    }
  });
  await fc.assert(property, { seed: 13, numRuns: 1000 });
  expect([...statuses].sort()).toEqual(['blocked', 'done', 'expired', 'failed']);
});
