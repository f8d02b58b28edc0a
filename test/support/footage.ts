import { join } from 'node:path';
import type { Bot, Input } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import type { Size } from '../../src/core/geometry.ts';
import { createImage } from '../../src/core/image.ts';
import { runLoop } from '../../src/core/loop.ts';
import { Random } from '../../src/core/random.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles, type RecordingSink } from '../../src/recording/recording-files.ts';
import { scratch } from './cli.ts';

export function paint(size: Size, colourAt: (x: number, y: number) => number[]) {
  const image = createImage(size);
  for (let y = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) image.data.set([...colourAt(x, y), 255], (y * size.width + x) * 4);
  }
  return image;
}

export const grey = (size: Size, level: number) => paint(size, () => [level, level, level]);

export function noise(size: Size, seed: number) {
  const random = new Random(seed);
  return paint(size, () => [0, 1, 2].map(() => random.integer(0, 255)));
}

const LAMP = { x: 0, y: 0, width: 8, height: 8 };
export const LAMP_BOT = { name: 'lamp', stateVersion: 1 };

/** A bot small enough to reason about: it reads a lamp's level, and counts and clicks each time the lamp comes on. */
export function lampBot({ threshold = 128, clickX = 1, countBy = 1 } = {}): Bot<{ on: boolean; count: number }> {
  return {
    size: LAMP,
    fields: { level: 'number', lamp: 'class', flash: 'event' },
    init: () => ({ on: false, count: 0 }),
    watch: () => [LAMP],
    pace: () => ({ intervalMs: 100, slowestMs: 400 }),
    see({ frame }) {
      const level = frame.crop(LAMP)?.data[0] || null;
      const lamp = level === null ? null : level >= threshold ? 'on' : 'off';
      return { level: { value: level, region: LAMP, score: 1 }, lamp: { value: lamp, region: LAMP, score: 1 } };
    },
    step(state, input) {
      if (input.kind === 'command') return { state, effects: [{ kind: 'stop', reason: String(input.command.reason) }] };
      if (input.kind !== 'frame') return { state, effects: [] };
      const on = input.readings.lamp.value === 'on';
      if (!on || state.on) return { state: { ...state, on }, effects: [] };
      return {
        state: { on, count: state.count + countBy },
        effects: [
          { kind: 'event', name: 'flash', value: 'yes' },
          { kind: 'click', id: input.ms, x: clickX, y: 1, expiresMs: input.ms + 500, label: 'lamp' },
        ],
      };
    },
  };
}

/** One frame every `intervalMs`, with the lamp at each level in turn. Level 0 cannot be read. */
export function lampInputs(levels: number[], intervalMs = 100): Input[] {
  return levels.map((level, at) => ({
    kind: 'frame',
    ms: at * intervalMs,
    ageMs: 0,
    frame: PatchFrame.of(grey(LAMP, level)),
  }));
}

export function scriptedWorld(inputs: Input[]) {
  const waiting = [...inputs];
  return { next: () => waiting.shift() ?? null, perform() {} };
}

export async function runLampInto(sinks: RecordingSink[], inputs: Input[], observers = []) {
  await runLoop(lampBot(), scriptedWorld(inputs), {
    observers: [new Recorder(new ExactStorage(), sinks), ...observers],
  });
}

/** Records a run of the lamp bot, and returns the folder. */
export async function recordLamp(inputs: Input[]) {
  const dir = join(scratch(), 'rec');
  const files = new RecordingFiles(dir, { id: 'lamp', source: 'live', bot: LAMP_BOT });
  await runLampInto([files], inputs);
  files.close();
  return dir;
}
