// A game of coloured boxes on a virtual clock, for a bot to play with no browser.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Action, ActionStatus } from '../../src/core/actions.ts';
import type { Effect, Input, SignalInput } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import type { Point, Rect } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import { type Observer, runLoop, type World } from '../../src/core/loop.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { Reloader } from '../../src/live/run/reloader.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { scratch } from './cli.ts';

export const SIZE = { width: 320, height: 180 };
export const COLOURS = { red: [255, 0, 0], green: [0, 255, 0], blue: [0, 0, 255], white: [255, 255, 255] };
const STEP_MS = 100;

export type Box = Partial<Rect> & { colour: keyof typeof COLOURS };

export interface ToyGame {
  show(ms: number): Box[] | Image;
  act?(action: Action, ms: number): ActionStatus | unknown;
  signals?: SignalInput[];
  endMs?: number;
  /** How long a result takes to come. */
  answerMs?: number;
  /** How long an action takes to reach the game. Frames go on meanwhile. */
  aimMs?: number;
  /** The pointer has moved there. */
  hover?(at: Point): void;
}

export function paint(boxes: Box[]): Image {
  const data = new Uint8Array(SIZE.width * SIZE.height * 4);
  new Uint32Array(data.buffer).fill(0xff000000);
  for (const { x = 20, y = 20, width = 20, height = 20, colour } of boxes) {
    for (let row = y; row < y + height; row++)
      for (let column = x; column < x + width; column++) data.set(COLOURS[colour], 4 * (row * SIZE.width + column));
  }
  return { ...SIZE, data };
}

export function profileWith(code: string, settings: object = {}) {
  const dir = scratch();
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ version: 2, bot: './bot.ts', size: SIZE, ...settings }));
  writeFileSync(join(dir, 'bot.ts'), code);
  return dir;
}

/** A script with a locator for each colour. `body` starts on line 4. */
export function scriptWith(body: string, { more = '', locators = '', settings = {} } = {}) {
  const colours = Object.entries(COLOURS).map(([name, rgb]) => `${name}: colour([${rgb}])`);
  return profileWith(
    `import { colour, defineScript, number, picture, text, TimeoutError } from 'reelbot';
export default defineScript({ locators: { ${colours}, ${locators} }, ${more}
async play(game) {
${body}
} });`,
    settings,
  );
}

/** A script with a locator for each colour, and all else of its definition from line 3. */
export function definitionWith(rest: string, settings = {}) {
  const colours = Object.entries(COLOURS).map(([name, rgb]) => `${name}: colour([${rgb}])`);
  return profileWith(
    `import { colour, defineScript, z } from 'reelbot';
export default defineScript({ locators: { ${colours} },
${rest} });`,
    settings,
  );
}

function worldOf({ show, act, signals = [], endMs = 60_000, answerMs = 0, aimMs = 0 }: ToyGame): World {
  const [results, waiting]: Input[][] = [[], [...signals]];
  const aiming: [number, Action][] = [];
  let [ms, isOver] = [-STEP_MS, false];
  let last = { key: '', frame: PatchFrame.of(paint([])) };
  const press = (action: Action) => {
    const answer = act?.(action, ms);
    const status = typeof answer === 'string' ? (answer as ActionStatus) : 'done';
    const reason = status === 'done' ? undefined : 'the toy said so';
    results.push({ kind: 'actionResult', ms: ms + answerMs, id: action.id, status, reason, pressedMs: ms });
  };
  return {
    next({ atMs }) {
      if (results[0]?.ms <= ms) return { ...results.shift(), ms };
      if (isOver || ms >= endMs) return null;
      if (waiting[0]?.ms <= ms) return { ...waiting.shift(), ms };
      if (aiming.length > 0 && aiming[0][0] < atMs) {
        ms = aiming[0][0];
        press(aiming.shift()[1]);
        return { kind: 'tick', ms };
      }
      ms = aimMs > 0 ? Math.max(ms + 1, Math.min(atMs, results[0]?.ms ?? atMs)) : ms + STEP_MS;
      const shown = show(ms);
      if (!Array.isArray(shown)) return { kind: 'frame', ms, ageMs: 0, frame: PatchFrame.of(shown) };
      if (JSON.stringify(shown) !== last.key) last = { key: JSON.stringify(shown), frame: PatchFrame.of(paint(shown)) };
      return { kind: 'frame', ms, ageMs: 0, frame: last.frame };
    },
    perform(effect) {
      isOver ||= effect.kind === 'stop';
      if (effect.kind === 'stop') return;
      if (aimMs > 0) aiming.push([ms + aimMs, effect]);
      else press(effect);
    },
  };
}

/** Plays until the bot stops. With `record`, the run is kept there as a live one. */
export async function playToy(profile: string, game: ToyGame, { record = '', observers = [] as Observer[] } = {}) {
  const loaded = await loadBot(profile);
  const reloader = new Reloader(
    loaded,
    () => null,
    () => {},
  );
  const effects: (Effect & { ms: number })[] = [];
  const { name, stateVersion } = loaded.definition;
  const manifest = { id: 'toy', source: 'live' as const, bot: { name, stateVersion, profileHash: loaded.profileHash } };
  const files = record ? new RecordingFiles(record, manifest) : null;
  const all: Observer[] = [
    ...(files ? [new Recorder(new ExactStorage(), [files])] : []),
    { onStep: (step) => void effects.push(...step.effects.map((effect) => ({ ...effect, ms: step.input.ms }))) },
    ...observers,
  ];
  try {
    const state = await runLoop(loaded.bot, worldOf(game), {
      observers: all,
      reload: (carried) => reloader.reload(carried),
    });
    return {
      state,
      bot: loaded.bot,
      actions: effects.filter((effect) => 'id' in effect),
      events: effects.flatMap((effect) => (effect.kind === 'event' ? [[effect.name, effect.value]] : [])),
      stop: effects.find(({ kind }) => kind === 'stop'),
    };
  } finally {
    files?.close();
    await reloader.close();
    await loaded.close();
  }
}
