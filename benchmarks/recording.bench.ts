// Whole 720p frames of a flat scene, kept without loss: as a recording, and as a PNG for each frame.

import assert from 'node:assert/strict';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { createGame, createRenderer } from '../src/arena/index.ts';
import { PatchFrame } from '../src/core/frame.ts';
import type { Image } from '../src/core/image.ts';
import { FramePainter } from '../src/recording/frame-painter.ts';
import { BudgetedStorage } from '../src/recording/frame-storage.ts';
import { Recorder } from '../src/recording/recorder.ts';
import { openRecording } from '../src/recording/recording.ts';
import { RecordingFiles } from '../src/recording/recording-files.ts';
import { scratch } from '../test/support/cli.ts';
import { sized } from '../test/support/size.ts';
import { against, type Finding, inTurn, summarise } from './measure.ts';
import { FRAME_MS } from './support/footage.ts';

const FRAMES = sized(300, 3);
const ROUNDS = 5;

interface Format {
  name: string;
  write(dir: string, frames: Image[]): Promise<void>;
  read(dir: string): AsyncIterable<Uint8Array>;
}

const RECORDING: Format = {
  name: 'a recording',
  async write(dir, frames) {
    const files = new RecordingFiles(dir, { id: 'flat', source: 'record' });
    const recorder = new Recorder(new BudgetedStorage(() => []), [files]);
    for (const [index, image] of frames.entries()) {
      await recorder.onInput({ kind: 'frame', ms: index * FRAME_MS, ageMs: 0, frame: PatchFrame.of(image) });
    }
    files.close();
  },
  async *read(dir) {
    const painter = new FramePainter();
    for (const { stored } of openRecording(dir).storedFrames()) yield (await painter.show(stored)).data;
  },
};

const PNGS: Format = {
  name: 'PNG per frame',
  async write(dir, frames) {
    for (const [index, { data, width, height }] of frames.entries()) {
      await sharp(data, { raw: { width, height, channels: 4 } })
        .removeAlpha()
        .toFile(join(dir, `${index}.png`));
    }
  },
  async *read(dir) {
    for (let index = 0; index < FRAMES; index++)
      yield sharp(join(dir, `${index}.png`))
        .ensureAlpha()
        .raw()
        .toBuffer();
  },
};

async function costsOf(format: Format, frames: Image[]) {
  const dir = scratch();
  const before = process.cpuUsage();
  await format.write(dir, frames);
  const { user, system } = process.cpuUsage(before);
  const bytes = readdirSync(dir).reduce((sum, name) => sum + statSync(join(dir, name)).size, 0);

  let [readMs, count, startedMs] = [0, 0, performance.now()];
  for await (const data of format.read(dir)) {
    readMs += performance.now() - startedMs;
    assert.equal(Buffer.compare(data, frames[count++].data), 0);
    startedMs = performance.now();
  }
  assert.equal(count, FRAMES);
  return { size: bytes / 1000 / FRAMES, write: (user + system) / 1000 / FRAMES, read: readMs / FRAMES };
}

export async function run(): Promise<Finding[]> {
  const renderer = await createRenderer(createGame({ skin: 'flat', seed: 2 }));
  const frames = Array.from({ length: FRAMES }, (_, index): Image => {
    // A copy, as a capture would give, so that no frame is known to be unchanged without a look at its pixels.
    const image = renderer.frame(index * FRAME_MS);
    return { ...image, data: image.data.slice() };
  });
  const formats = [RECORDING, PNGS];
  const costs = await inTurn(ROUNDS, ...formats.map((format) => () => costsOf(format, frames)));
  const pair = (key: 'size' | 'write' | 'read', what: string, unit: string, meaning: string, target: number) => {
    const [ours, baseline] = formats.map(({ name }, at) =>
      summarise(
        `${what}, ${name}`,
        unit,
        costs[at].map((cost) => cost[key]),
      ),
    );
    return against(ours, baseline, meaning, target);
  };
  return [
    ...pair('size', 'Size of a flat scene', 'kB a frame', 'smaller', 12),
    ...pair('write', 'CPU to write it', 'ms a frame', 'cheaper', 4),
    ...pair('read', 'Time to read it whole', 'ms a frame', 'faster', 10),
  ];
}
