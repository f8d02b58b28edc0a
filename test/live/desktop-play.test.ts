// What a person does on the desktop, as the Windows stand-in tells of it. X11 is tried in test/long/desktop.spec.ts.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { wholeOf } from '../../src/core/geometry.ts';
import { findKey, nameOfPress } from '../../src/core/keys.ts';
import { DesktopStage } from '../../src/live/desktop/desktop-stage.ts';
import { heardKey } from '../../src/live/desktop/x11/heard-keys.ts';
import { AZERTY, GAME_TITLE, GAME_WINDOW, RUSSIAN, US, windowsStandIn } from '../support/windows-stand-in.ts';

const [MOVE, DOWN, UP, WHEEL] = [0x200, 0x201, 0x202, 0x20a];
const KEYS = {
  w: [87, 17],
  z: [90, 17],
  shift: [0xa0, 42],
  ctrl: [0xa2, 29],
  alt: [0xa4, 56],
  tab: [9, 15],
  f12: [0x7b, 88],
};
const box = (x: number, y: number, width = 60, height = 40) => ({ x, y, width, height });
const CHAT = { id: 1, title: 'Chat', region: box(400, 300), thread: 2 };
const MENU = { id: 2, title: '', region: box(120, 120) };
const DIALOG = { id: 3, title: 'Log in', region: box(700, 100), owner: GAME_WINDOW };

async function open(options = {}, system = {}) {
  const window = box(100, 100, 400, 300);
  const { person, desktop } = windowsStandIn({ window, above: [CHAT, MENU, DIALOG], ...system });
  const [signals, notes] = [[], []];
  const onNote = (note: string) => notes.push(note);
  const stage = await DesktopStage.open(desktop(), { place: '钓鱼', isPlayed: true, onNote, ...options });
  onTestFinished(() => stage.close());
  stage.listen({ signal: (signal) => signals.push(signal), interrupted() {}, lost() {} });
  const mouse = (message: number, x: number, y: number, wheel?: number) => sleep(0, person.mouse(message, x, y, wheel));
  const key = (name: string, down: boolean) => sleep(0, person.key(KEYS[name][0], KEYS[name][1], down));
  await sleep(0);
  return {
    ...{ stage, window, signals, notes, mouse, key, focus: person.focus },
    click: (x: number, y: number) => mouse(DOWN, x, y).then(() => mouse(UP, x, y)),
    async press(...names: string[]) {
      for (const name of names) await key(name, true);
      for (const name of names.toReversed()) await key(name, false);
    },
    keys: () => signals.filter(({ down }) => down).map((signal) => signal.key),
  };
}

describe("a person's input on the desktop", () => {
  it("is in the profile's pixels, wherever the window is", async () => {
    const { mouse, key, window, signals } = await open({ size: { width: 800, height: 600 } });
    await mouse(MOVE, 250, 250);
    await key('shift', true);
    await mouse(DOWN, 300, 250);
    await mouse(UP, 300, 250);
    await key('shift', false);
    window.x = 0;
    await mouse(WHEEL, 300, 250, -120);
    await mouse(DOWN, 300, 250);
    await mouse(UP, 350, 200);
    expect(signals.filter(({ kind }) => kind !== 'userKey')).toMatchObject([
      { kind: 'userClick', x: 400, y: 300, holdMs: 50, modifiers: ['Shift'], trail: [[expect.any(Number), 300, 300]] },
      { kind: 'userScroll', x: 600, y: 300, dx: 0, dy: 120 },
      { kind: 'userDrag', from: { x: 600, y: 300 }, to: { x: 700, y: 200 } },
    ]);
  });

  it('has a trail that goes back further when its click is heard of late', async () => {
    const { mouse, signals } = await open();
    await mouse(MOVE, 250, 250);
    await mouse(DOWN, 300, 250);
    await sleep(250);
    await mouse(UP, 300, 250);
    expect(signals[0].trail[0][0]).toBeGreaterThan(200);
  });

  it("takes in the game's menus, but not its title bar, a window over it or a drag that moves it", async () => {
    const { click, mouse, window, signals } = await open();
    await click(300, 90);
    await click(420, 320);
    await click(130, 130);
    await mouse(DOWN, 300, 105);
    window.y += 50;
    await mouse(UP, 300, 155);
    expect(signals).toMatchObject([{ kind: 'userClick', x: 30, y: 30 }]);
  });

  it('ends with the focus, and begins again with the click that gives it back', async () => {
    const { key, press, mouse, focus, signals, keys } = await open();
    await key('w', true);
    await key('w', true);
    await press('alt', 'tab');
    focus(CHAT.id);
    await expect.poll(() => signals.at(-1)).toEqual({ kind: 'userKey', key: 'w', down: false });
    expect(keys()).toEqual(['w', 'AltLeft']);
    signals.length = 0;
    await press('ctrl', 'z');
    await mouse(MOVE, 250, 250);
    await mouse(WHEEL, 300, 250, 120);
    await mouse(DOWN, 300, 250);
    focus(GAME_WINDOW);
    await mouse(UP, 300, 250);
    await key('w', true);
    expect(signals).toEqual([{ kind: 'userClick', x: 200, y: 150, holdMs: 50 }]);
  });

  it('is a missed click, or a secret, in a dialog outside the picture', async () => {
    const { click, press, focus, signals } = await open();
    await click(710, 110);
    focus(DIALOG.id);
    await sleep(150);
    await press('w');
    expect(signals.slice(0, 2)).toMatchObject([
      { kind: 'alert', missedClickOn: expect.stringContaining('710,110') },
      { key: 'w', field: 'secret' },
    ]);
  });

  it.each([
    [US, 'w', 'w'],
    [AZERTY, 'z', 'KeyW:z'],
    [RUSSIAN, 'w', 'KeyW:ц'],
  ])("is named on the game's layout %d", async (layout, pressed, name) => {
    const { press, keys } = await open({}, { layout });
    await press(pressed);
    expect(keys()).toEqual([name]);
  });

  it("leaves out the bot's own input, and the stop keys", async () => {
    const { stage, press, signals } = await open({ act: true });
    await stage.input().move({ x: 0.5, y: 0.5 });
    for (const down of [true, false]) await stage.input().button('left', down, 1);
    for (const down of [true, false]) await stage.input().key(findKey('w'), down);
    await press('ctrl', 'f12');
    expect(signals.map(({ key }) => key)).toEqual(['ControlLeft', 'ControlLeft']);
  });

  it('needs a title on a part of the screen, and not one that a window elsewhere has too', async () => {
    const place = box(100, 100, 400, 300);
    expect((await open({ place })).notes[0]).toMatch(/not recorded, as --screen needs --window-title/);
    const wiki = { ...CHAT, title: `${GAME_TITLE} wiki`, region: box(900, 0) };
    const { press, focus, keys, stage } = await open({ place, windowTitle: GAME_TITLE, act: true }, { above: [wiki] });
    await press('w');
    focus(wiki.id);
    await press('z');
    expect(keys()).toEqual(['w']);
    await expect(stage.input().checkKeyboard([])).rejects.toThrow('lies outside the picture');
  });

  it("is a missed click in a dialog that has the game's name in its title", async () => {
    const above = [{ ...DIALOG, title: `${GAME_TITLE}: sign in` }];
    const { click, signals } = await open({ place: box(100, 100, 400, 300), windowTitle: GAME_TITLE }, { above });
    await click(710, 110);
    expect(signals[0]).toMatchObject({ kind: 'alert', missedClickOn: expect.stringContaining('710,110') });
  });

  it("does not show in the picture while it goes to another program's menu, which has no title", async () => {
    const { frame } = await (await open({}, { above: [{ ...CHAT, title: '', process: 5 }] })).stage.capture((size) => [
      wholeOf(size),
    ]);
    expect(frame.crop(box(310, 210)).data[0]).toBe(0);
  });

  it('does not show in the picture while it goes to a window over the game', async () => {
    const { frame } = await (await open()).stage.capture((size) => [wholeOf(size)]);
    expect([box(310, 210), box(30, 30)].map((part) => frame.crop(part).data[0])).toEqual([0, 90]);
  });
});

it('names the keys of X11 as a browser does', () => {
  const [SHIFT, CAPS, NUM, ALT_GR, SECOND, THIRD] = [1, 2, 16, 128, 1 << 13, 2 << 13];
  const w = [0x77, 0x57, 0x6c3, 0x6e3];
  const presses: [string, number, number[], number][] = [
    ['w', 25, w, 0],
    ['W', 25, w, CAPS],
    ['KeyW:Ц', 25, w, SECOND | SHIFT],
    ['KeyW', 25, w, THIRD],
    ['@', 19, [0xe0, 0x30, 0xe0, 0x30, 0x40, 0xb0], ALT_GR],
    ['BracketLeft:Dead', 34, [0xfe52, 0xfe57], 0],
    ['Numpad1', 87, [0xff9c, 0xffb1], NUM],
    ['Numpad1:End', 87, [0xff9c, 0xffb1], 0],
    ['NumpadEnter', 104, [0xff8d, 0], NUM],
    ['Space', 65, [0x20, 0], SHIFT],
    ['Tab', 23, [0xff09, 0xfe20], SHIFT],
    ['PageUp', 112, [0xff55, 0], 0],
    ['AltGraph', 108, [0xfe03, 0], 0],
    ['龙', 255, [0x100_9f99, 0x100_9f99], 0],
  ];
  const names = presses.map(([, keycode, keysyms, state]) => {
    const { code, key } = heardKey(keycode, keysyms, state);
    return nameOfPress(code, key, (state & SHIFT) !== 0);
  });
  expect(names).toEqual(presses.map(([name]) => name));
});

it('starts no camera for a picture that was on its way as the run ended', async () => {
  const desktop = windowsStandIn({ window: box(100, 100, 400, 300) }).desktop();
  const stage = await DesktopStage.open(desktop, { place: '钓鱼', onNote() {} });
  const camera = vi.spyOn(desktop, 'camera');
  const capturing = stage.capture((size) => [wholeOf(size)]);
  await stage.close();
  await expect(capturing).rejects.toThrow('the run has ended');
  expect(camera).not.toHaveBeenCalled();
});

it('keeps input to a window while its title holds the words that were given too', async () => {
  const check = async (windowTitle: string) => (await open({ windowTitle, act: true })).stage.input().checkKeyboard();
  await check(GAME_TITLE);
  await expect(check('Battle')).rejects.toThrow('no window with "Battle" in its title has the focus');
});
