// A stand-in for a person, who plays a toy game on a virtual clock while it is recorded.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { PatchFrame } from '../../src/core/frame.ts';
import type { Point } from '../../src/core/geometry.ts';
import { runGate } from '../../src/gate/gate.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { scratch, startBot } from './cli.ts';
import { until } from './live.ts';
import { openOwnBrowser } from './own-browser.ts';
import { paint, type ToyGame } from './toy-game.ts';

export interface Hand {
  ms(): number;
  wait(ms: number): Promise<void>;
  /** It rests on the target for `aimMs` before the press. */
  click(at: Point, aimMs?: number): Promise<void>;
  move(to: Point): Promise<void>;
  drag(from: Point, to: Point): Promise<void>;
  scroll(at: Point, dy: number): Promise<void>;
  press(key: string): Promise<void>;
}

const FRAME_MS = 100;
const PRESS_MS = 70;

/** Returns the recording's folder. */
export async function recordPlay(game: ToyGame, play: (hand: Hand) => Promise<void>, dir = join(scratch(), 'play')) {
  const files = new RecordingFiles(dir, { id: randomUUID(), source: 'record' });
  const recorder = new Recorder(new ExactStorage(), [files]);
  let [ms, frameMs, pointer] = [0, 0, { x: 1, y: 1 }];
  let moves: [number, Point][] = [];
  const wait = async (forMs: number) => {
    for (ms += Math.round(forMs); frameMs <= ms; frameMs += FRAME_MS) {
      const shown = game.show(frameMs);
      const frame = PatchFrame.of(Array.isArray(shown) ? paint(shown) : shown);
      await recorder.onInput({ kind: 'frame', ms: frameMs, ageMs: 0, frame });
    }
  };
  const did = (gesture, input) => {
    game.act?.(gesture, ms);
    return recorder.onInput({ ...input, ms });
  };
  const move = async (to: Point) => {
    const from = pointer;
    for (const share of Math.hypot(to.x - from.x, to.y - from.y) < 12 ? [] : [0.25, 0.5, 0.75, 1]) {
      pointer = { x: Math.round(from.x + (to.x - from.x) * share), y: Math.round(from.y + (to.y - from.y) * share) };
      moves.push([ms, pointer]);
      game.hover?.(pointer);
      await wait(40);
    }
  };
  const reach = async (to: Point, aimMs: number) => {
    await move(to).then(() => wait(aimMs));
    const trail = moves.map(([at, { x, y }]) => [ms - at, x, y]);
    moves = [[ms, to]];
    return trail;
  };
  await play({
    ms: () => ms,
    wait,
    move,
    async click(at, aimMs = 0) {
      const trail = await reach(at, aimMs);
      await wait(PRESS_MS);
      await did({ kind: 'click', ...at }, { kind: 'userClick', ...at, holdMs: PRESS_MS, trail });
    },
    async drag(from, to) {
      const trail = await reach(from, 0);
      await wait(300);
      pointer = to;
      await did({ kind: 'drag', from, to }, { kind: 'userDrag', from, to, durationMs: 300, trail });
    },
    async scroll(at, dy) {
      await reach(at, 0);
      await did({ kind: 'scroll', ...at, dy }, { kind: 'userScroll', ...at, dx: 0, dy });
    },
    async press(key) {
      await did({ kind: 'key', key }, { kind: 'userKey', key, down: true });
      await wait(PRESS_MS);
      await recorder.onInput({ kind: 'userKey', ms, key, down: false });
    },
  });
  await wait(0);
  files.close();
  return dir;
}

/** The same hand in a real page, whose game has its corner at `origin`. `did` is told of each gesture. */
function browserHand(page: Page, origin: Point, { ms = Date.now, did = (_gesture, _ms: number) => {} }): Hand {
  const reach = ({ x, y }: Point) => page.mouse.move(origin.x + x, origin.y + y, { steps: 5 });
  return {
    ms,
    wait: (forMs) => sleep(forMs),
    move: reach,
    async click(at, aimMs = 0) {
      await reach(at).then(() => sleep(aimMs));
      await page.mouse.down().then(() => sleep(PRESS_MS));
      await page.mouse.up();
      did({ kind: 'click', ...at }, ms());
    },
    async drag(from, to) {
      await reach(from).then(() => page.mouse.down());
      await reach(to).then(() => page.mouse.up());
      did({ kind: 'drag', from, to }, ms());
    },
    async scroll(at, dy) {
      await reach(at).then(() => page.mouse.wheel(0, dy));
      did({ kind: 'scroll', ...at, dy }, ms());
    },
    async press(key) {
      await page.keyboard.press(key, { delay: PRESS_MS });
      did({ kind: 'key', key }, ms());
    },
  };
}

/** Runs `bot record` with these flags while a stand-in plays, in the page's canvas if it has one. */
export async function recordInBrowser(
  cwd: string,
  url: string,
  flags: string[],
  play: (hand: Hand) => Promise<void>,
  hooks = {},
) {
  const { page, cdp, close } = await openOwnBrowser(url);
  const run = startBot(['record', ...flags, '--cdp', cdp, '--url', url, '--headless'], { cwd });
  try {
    await until('the recording', () => /Recording\./.test(run.output.stderr) || run.child.exitCode !== null);
    if (run.child.exitCode !== null) throw new Error(run.output.stderr);
    const [canvas] = await page.locator('canvas').all();
    await play(browserHand(page, (await canvas?.boundingBox()) ?? { x: 0, y: 0 }, hooks));
    await sleep(700);
  } finally {
    run.child.kill('SIGINT');
    await run.finished.finally(close);
  }
  return run.finished;
}

/** The gate's verdict on one recording. */
export async function gateOn(recording: string, profile: string) {
  const { passed, passes, recordings } = await runGate([recording], { profile, assertAccuracy: 0.99 });
  return { passed, mayAct: passes[0].mayAct, ...recordings[0], failure: recordings[0].failures[0] ?? null };
}
