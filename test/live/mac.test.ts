// macOS against stand-ins: AVFoundation gives a screen's pixels, and libnut counts in Quartz's points.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { DesktopStage } from '../../src/live/desktop/desktop-stage.ts';
import { macDesktop } from '../../src/live/desktop/mac/desktop.ts';
import { Attempt } from '../../src/live/input/attempt.ts';
import { HeldInput } from '../../src/live/input/held-input.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { scratch } from '../support/cli.ts';

const mouse = vi.hoisted(() => ({ at: { x: 0, y: 0 }, presses: [] as object[] }));

vi.mock('node:module', async (original) => {
  const real = await original<typeof import('node:module')>();
  const libnut = {
    getActiveWindow: () => 1,
    getWindowTitle: () => 'Lake',
    getScreenSize: () => ({ width: 480, height: 300 }),
    getMousePos: () => mouse.at,
    moveMouse: (x: number, y: number) => (mouse.at = { x: Math.trunc(x), y: Math.trunc(y) }),
    mouseToggle: (state: string) => state === 'down' && mouse.presses.push(mouse.at),
  };
  const createRequire = (from: string) => (name: string) =>
    name.includes('libnut') ? libnut : real.createRequire(from)(name);
  return { ...real, createRequire };
});

const FFMPEG = findFfmpeg();
afterEach(() => vi.unstubAllEnvs());

it.skipIf(process.platform === 'win32').each([
  [1, { x: 221, y: 141 }],
  [2, { x: 110, y: 70 }],
])('at %d pixels a point, a click lands on the pixel that was captured', async (scale, point) => {
  const program = join(scratch(), 'ffmpeg');
  const screen = `-re -f lavfi -i color=red:size=${480 * scale}x${300 * scale}`;
  const script = `case "$*" in *-vf*) while [ "$1" != -vf ]; do shift; done; set -- -loglevel level+info ${screen} "$@";; esac`;
  writeFileSync(program, `#!/bin/sh\n${script}\nexec "${FFMPEG}" "$@"\n`, { mode: 0o755 });
  vi.stubEnv('FFMPEG_PATH', program);
  const place = { x: 200, y: 100, width: 100, height: 100 };
  const stage = await DesktopStage.open(macDesktop(), { place, act: true, windowTitle: 'Lake', onNote() {} });
  stage.listen({ signal() {}, interrupted() {}, lost() {} });
  const { signal } = new AbortController();
  const context = { device: stage.input(), held: new HeldInput(), size: place, nowMs: () => 0, signal };
  const result = await new Attempt({ kind: 'click', id: 1, x: 21, y: 41, expiresMs: 9, label: '' }, context).run();
  await stage.close();
  expect([result, mouse.presses.at(-1)]).toEqual([{ status: 'done', pressedMs: 0 }, point]);
});
