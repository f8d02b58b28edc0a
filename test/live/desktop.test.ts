import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { findKey } from '../../src/core/keys.ts';
import { screenInput, soundInput } from '../../src/live/desktop/devices.ts';
import { findProcesses } from '../../src/live/desktop/processes.ts';
import { hearDevice } from '../../src/live/desktop/screen-feed.ts';
import { xKeyName } from '../../src/live/desktop/x11/key-names.ts';
import { bot } from '../support/cli.ts';
import { tablesWorkspace } from '../support/live.ts';

describe('the desktop world', () => {
  it("asks each platform's own grabber for the region", () => {
    const region = { x: 10, y: 20, width: 300, height: 200 };
    expect(screenInput(region, 77, 'linux').input.join(' ')).toMatch(/x11grab .*300x200 -window_id 77/);
    expect(screenInput(region, undefined, 'darwin')).toMatchObject({
      input: expect.arrayContaining(['avfoundation']),
      filters: ['crop=300:200:10:20'],
    });
    expect([soundInput('Stereo Mix', 'win32').at(-1), soundInput('alsa:hw:1', 'linux')]).toEqual([
      'audio=Stereo Mix',
      ['-f', 'alsa', '-i', 'hw:1'],
    ]);
  });

  it('names keys as X does', () => {
    const names = [
      'Space',
      'KeyF',
      'Digit1',
      'ArrowUp',
      'ShiftRight',
      'Control',
      'Numpad3',
      '+',
      'F3',
      'ArrowLeft',
      '龙',
    ].map((name) => xKeyName(findKey(name)));
    expect(names).toEqual([
      'space',
      '41',
      '10',
      'Up',
      'Shift_R',
      'Control_L',
      'KP_3',
      '0x2b',
      'F3',
      'Left',
      '0x1009f99',
    ]);
  });

  it('hears a tone in its own band', async () => {
    const heard: number[][] = [];
    await hearDevice('lavfi:sine=frequency=1500:duration=0.5', (levels) => heard.push(levels)).ended;
    expect(heard.map((levels) => levels.indexOf(Math.max(...levels)))).toEqual(Array(10).fill(4));
  });

  it('knows when a process has ended', async () => {
    const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
    expect(await findProcesses(String(child.pid))).toEqual([child.pid]);
    child.kill();
    await once(child, 'close');
    expect(await findProcesses(String(child.pid))).toEqual([]);
  });

  it.runIf(process.platform === 'linux').each([
    [{ XDG_SESSION_TYPE: 'wayland', WAYLAND_DISPLAY: '' }, 'this is a Wayland session'],
    [{ XDG_SESSION_TYPE: 'tty', WAYLAND_DISPLAY: 'wayland-1' }, 'this is a Wayland session'],
    [{ XDG_SESSION_TYPE: 'x11', WAYLAND_DISPLAY: 'wayland-1' }, 'cannot be opened'],
  ])('knows Wayland although DISPLAY is set, given %j', async (session, words) => {
    const { code, stderr } = await bot(['windows'], { env: { DISPLAY: 'no display', ...session } });
    expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
  });

  it('will not act without a window to keep to', async () => {
    const flags = ['--profile', 'profile', '--act', '--unverified', '--screen', '0,0,100,100'];
    expect(await bot(['live', ...flags], { cwd: tablesWorkspace({ maxBets: 1 }) })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--window-title: it is needed'),
    });
  });
});
