// What Wine cannot show, against a stand-in that behaves as Microsoft's documentation says.
import { describe, expect, it } from 'vitest';
import { parseScreenRegion } from '../../src/cli/options.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { DesktopStage } from '../../src/live/desktop/desktop-stage.ts';
import { Attempt } from '../../src/live/input/attempt.ts';
import { HeldInput } from '../../src/live/input/held-input.ts';
import { AZERTY, GAME_TITLE, RUSSIAN, windowsStandIn } from '../support/windows-stand-in.ts';

async function open(
  system: ReturnType<typeof windowsStandIn>,
  options = {},
  gesture: object = { kind: 'click', x: 100, y: 150 },
) {
  const notes: string[] = [];
  const stage = await DesktopStage.open(system.desktop(), {
    place: '钓鱼',
    act: true,
    onNote: (note) => notes.push(note),
    ...options,
  });
  stage.listen({ signal() {}, interrupted() {}, lost() {} });
  const { frame } = await stage.capture((size) => [wholeOf(size)]);
  const context = {
    device: stage.input(),
    held: new HeldInput(),
    size: { width: 400, height: 300 },
    nowMs: () => 0,
    signal: new AbortController().signal,
  };
  const result = await new Attempt({ ...gesture, id: 1, expiresMs: 1000, label: 'test' }, context).run();
  await stage.close();
  return { notes: notes.join('\n'), frame, result };
}

describe('display scaling', () => {
  it.each([1, 1.25, 1.5, 2])('at %d, capture and clicks share real pixels', async (scale) => {
    const system = windowsStandIn({ scale, window: { x: 900, y: 300, width: 800, height: 600 } });
    const { frame, result } = await open(system);
    expect([frame.size, result]).toEqual([
      { width: 800, height: 600 },
      { status: 'done', pressedMs: 0 },
    ]);
    expect(system.copied.at(-1)).toEqual({ x: 900, y: 300, width: 800, height: 600 });
    expect(system.presses).toEqual([{ x: 1100, y: 600 }]);
  });

  it('reaches a monitor on the left', async () => {
    const system = windowsStandIn({ scale: 1.5, window: { x: -1500, y: 100, width: 800, height: 600 } });
    await open(system, { place: parseScreenRegion('-1500,100,800,600'), windowTitle: GAME_TITLE });
    expect(system.presses).toEqual([{ x: -1300, y: 400 }]);
  });

  it('presses nothing while a game keeps the pointer elsewhere', async () => {
    const system = windowsStandIn({ pointerHeldAt: { x: 5, y: 5 } });
    expect((await open(system)).result).toMatchObject({
      status: 'blocked',
      reason: expect.stringContaining('the pointer is at 5,5'),
    });
    expect(system.presses).toEqual([]);
  });
});

describe('what Windows will not allow', () => {
  it('a game that runs as administrator is refused, unless Reelbot does too', async () => {
    await expect(open(windowsStandIn({ elevated: ['game'] }))).rejects.toThrow('runs as administrator');
    const system = windowsStandIn({ elevated: ['game', 'bot'] });
    await open(system);
    expect(system.presses).toHaveLength(1);
  });

  it('exclusive fullscreen, and sound with no device, are told of at the start', async () => {
    const { notes } = await open(windowsStandIn({ exclusive: true }), { hears: true });
    expect(notes).toMatch(/exclusive fullscreen, which is captured black.*loopback device.*Ctrl\+F12 stops/s);
    expect((await open(windowsStandIn({}))).notes).not.toMatch(/Warning|loopback/);
  });
});

describe('the right key and button', () => {
  it.each([false, true])('are clicked when the buttons are swapped: %s', async (swapped) => {
    const system = windowsStandIn({ swapped });
    for (const button of ['left', 'right']) await open(system, {}, { kind: 'click', x: 1, y: 1, button });
    expect(system.received).toEqual(['left', 'right']);
  });

  it("are pressed on the game's layout, which need not be the bot's", async () => {
    const system = windowsStandIn({ layout: AZERTY });
    for (const key of ['KeyW', 'w']) await open(system, {}, { kind: 'key', key, holdMs: 0 });
    expect(system.received).toEqual(['Z at 17 down', 'Z at 17 up', 'W at 44 down', 'W at 44 up']);
  });

  it('are keys for Latin letters on a Russian layout, unless those are typed as a text', async () => {
    const system = windowsStandIn({ layout: RUSSIAN });
    await open(system, {}, { kind: 'key', key: 'w', holdMs: 0 });
    await open(system, {}, { kind: 'type', text: 'w' });
    expect(system.received).toEqual(['W at 17 down', 'W at 17 up', 'text w down', 'text w up']);
  });

  it('repeat while a key is held, which Windows does only for a real keyboard', async () => {
    const system = windowsStandIn({});
    await open(system, {}, { kind: 'key', key: 'w', holdMs: 900 });
    expect([system.received.at(1), system.received.at(-1)]).toEqual(['W at 17 down', 'W at 17 up']);
  });
});
