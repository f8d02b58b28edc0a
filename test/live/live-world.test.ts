import { describe, expect, it } from 'vitest';
import type { Action } from '../../src/core/actions.ts';
import type { Input } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import type { Point } from '../../src/core/geometry.ts';
import { runLoop } from '../../src/core/loop.ts';
import { LiveWorld } from '../../src/live/live-world.ts';
import type { Capture, Stage } from '../../src/live/stage.ts';
import { IDLE_DEVICE } from '../support/devices.ts';
import { grey, lampBot } from '../support/footage.ts';

const SIZE = { width: 8, height: 8 };
const NO_CAPTURE = { regions: [], atMs: Number.POSITIVE_INFINITY, retriesSpent: false };
const CAPTURE_NOW = { ...NO_CAPTURE, atMs: 0 };
const click = (id: number, expiresMs = 60_000): Action => ({
  kind: 'click',
  id,
  x: id,
  y: 1,
  expiresMs,
  label: 'test',
});

function worldWith(stage: Partial<Stage>, { act = true, windsDown = false } = {}) {
  const sent: number[] = [];
  const capture = async () => ({ frame: PatchFrame.of(grey(SIZE, 1)), takenAt: performance.now() });
  let pointerX = 0;
  const input = () => ({
    ...IDLE_DEVICE,
    move: async ({ x }: Point) => {
      pointerX = x * SIZE.width;
    },
    button: async (_: string, down: boolean) => void (down && sent.push(pointerX)),
  });
  const options = { size: SIZE, act, windsDown };
  return { sent, world: new LiveWorld({ listen() {}, capture, input, ...stage } as Stage, options) };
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

  it("goes on while a bot's slow sight is at work", async () => {
    const { world } = worldWith({});
    const stopAt = (ms: number) => (ms > 1500 ? [{ kind: 'stop', reason: 'it went on' }] : []);
    const bot = {
      ...lampBot(),
      size: SIZE,
      see: () => ({}),
      seeSlowly: () => new Promise(() => {}),
      step: (state, { kind, ms }) => ({ state, effects: kind === 'frame' ? stopAt(ms) : [] }),
    };
    await runLoop(bot, world);
    expect(world.stopReason).toBe('it went on');
  }, 20_000);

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
    const { world, sent } = worldWith({}, { act: false });
    world.perform(click(1));
    expect([await nextOf(world, 'actionResult'), sent]).toMatchObject([{ status: 'watched' }, []]);
  });

  it('holds back an action from a bot that has not yet heard of a stop, and sends its last one before ending', async () => {
    const { world, sent } = worldWith({}, { windsDown: true });
    world.fail('the disk is full');
    world.perform(click(1));
    expect(await world.next(NO_CAPTURE)).toMatchObject({ command: { name: 'stop', reason: 'the disk is full' } });
    world.perform(click(2));
    world.perform({ kind: 'stop', reason: 'done' });
    expect([await world.next(NO_CAPTURE), await world.next(NO_CAPTURE)]).toMatchObject([
      { id: 1, status: 'expired', reason: 'the run is stopping (the disk is full)' },
      { id: 2, status: 'done' },
    ]);
    expect([await world.next(NO_CAPTURE), sent, world.failure]).toEqual([null, [2], 'the disk is full']);
  });

  it('sends nothing from a pause to a resume, whatever the bot makes of it', async () => {
    const { world, sent } = worldWith({});
    for (const [id, name] of ['pause', 'resume'].entries()) {
      world.command({ name });
      await nextOf(world, 'command');
      world.perform(click(id + 1));
      await nextOf(world, 'actionResult');
    }
    expect(sent).toEqual([2]);
  });

  it('fails the run when the bot stops as failed', async () => {
    const { world } = worldWith({});
    world.perform({ kind: 'stop', reason: 'no bait', failed: true });
    expect([await world.next(NO_CAPTURE), world.failure]).toEqual([null, 'no bait']);
  });

  it('leaves time for captures while a bot answers each refusal with another action', async () => {
    const frame = PatchFrame.of(grey(SIZE, 1));
    const capture = () => new Promise<Capture>((done) => setTimeout(done, 20, { frame, takenAt: performance.now() }));
    const { world } = worldWith({ capture }, { act: false });
    let rounds = 0;
    do world.perform(click(1));
    while ((await world.next(CAPTURE_NOW))?.kind !== 'frame' && ++rounds < 1000);
    expect(rounds).toBeLessThan(1000);
  });
});
