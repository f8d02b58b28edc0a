import { describe, expect, it } from 'vitest';
import type { Action, Input } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { LiveWorld } from '../../src/live/live-world.ts';
import type { Stage } from '../../src/live/stage.ts';
import { grey } from '../support/footage.ts';

const SIZE = { width: 8, height: 8 };
const NO_CAPTURE = { regions: [], atMs: Number.POSITIVE_INFINITY, retriesSpent: false };
const CAPTURE_NOW = { ...NO_CAPTURE, atMs: 0 };
const click = (id: number, expiresMs = 60_000): Action => ({ kind: 'click', id, x: 1, y: 1, expiresMs, label: 'test' });

function worldWith(stage: Partial<Stage>, act = true) {
  const sent: number[] = [];
  const capture = async () => ({ frame: PatchFrame.of(grey(SIZE, 1)), takenAt: performance.now() });
  const perform = async ({ id }: Action) => (sent.push(id) ? 'done' : 'failed');
  return { sent, world: new LiveWorld({ listen() {}, capture, perform, ...stage } as Stage, { size: SIZE, act }) };
}

async function nextOf(world: LiveWorld, kind: Input['kind'], request = NO_CAPTURE) {
  for (;;) {
    const input = await world.next(request);
    if (!input || input.kind === kind) return input;
  }
}

describe('the live world', () => {
  it('keeps ticking while a capture hangs, and starts no second one', async () => {
    let captures = 0;
    const { world } = worldWith({ capture: () => new Promise(() => captures++) });
    const kinds = [(await world.next(CAPTURE_NOW))?.kind, (await world.next(CAPTURE_NOW))?.kind];
    expect([kinds, captures]).toEqual([['tick', 'tick'], 1]);
  });

  it('reports a failed capture, and opens the page again once the retries are spent', async () => {
    let reopened = 0;
    const { world } = worldWith({
      capture: () => Promise.reject(new Error('gone\nstack')),
      reopen: () => void reopened++,
    });
    expect(await nextOf(world, 'captureFailed', CAPTURE_NOW)).toMatchObject({ reason: 'gone' });
    expect(reopened).toBe(0);
    await nextOf(world, 'captureFailed', { ...CAPTURE_NOW, retriesSpent: true });
    expect(reopened).toBe(1);
  });

  it('drops a late action and says so', async () => {
    const { world, sent } = worldWith({});
    world.perform(click(1, -1));
    world.perform(click(2));
    const results = [await nextOf(world, 'actionResult'), await nextOf(world, 'actionResult')];
    expect(results).toMatchObject([
      { id: 1, status: 'expired' },
      { id: 2, status: 'done' },
    ]);
    expect(sent).toEqual([2]);
  });

  it('sends nothing unless it acts', async () => {
    const { world, sent } = worldWith({}, false);
    world.perform(click(1));
    expect([await nextOf(world, 'actionResult'), sent]).toMatchObject([{ status: 'watched' }, []]);
  });

  it('holds back an action from a bot that has not yet heard of a stop, and sends its last one before ending', async () => {
    const { world, sent } = worldWith({});
    world.fail('the disk is full');
    world.perform(click(1));
    expect(await world.next(NO_CAPTURE)).toMatchObject({ command: { name: 'stop', reason: 'the disk is full' } });
    world.perform(click(2));
    world.perform({ kind: 'stop', reason: 'done' });
    expect([await world.next(NO_CAPTURE), sent, world.failure]).toEqual([null, [2], 'the disk is full']);
  });
});
