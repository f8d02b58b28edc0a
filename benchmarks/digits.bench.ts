import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { film } from '../scripts/accuracy-digits/footage.ts';
import type { Image } from '../src/core/image.ts';
import { NONE, readLabels } from '../src/recording/labels.ts';
import { LABELS_FILE } from '../src/recording/manifest.ts';
import { DigitReader, loadFont } from '../src/vision/digits/index.ts';
import { teachFromCountdown } from '../src/workflows/teach/from-countdown.ts';
import { openCourse, teachFromLabels } from '../src/workflows/teach/from-recordings.ts';
import { type Measurement, summarise, timeRuns } from './measure.ts';

type Crop = { image: Image; group: string; truth: number | null };

async function labelledFrames(dir: string): Promise<Crop[][]> {
  const { recordings, fields } = openCourse([join(dir, 'h264')], dir);
  const labels = readLabels(join(dir, 'h264', LABELS_FILE));
  const frames: Crop[][] = [];
  for await (const { ms, frame } of recordings[0].frames()) {
    const crops = fields.map(({ name, group, region }) => {
      const label = labels.find(({ field, fromMs, toMs }) => field === name && fromMs <= ms && ms < toMs);
      return { image: frame.crop(region) as Image, group, truth: label?.value === NONE ? null : Number(label?.value) };
    });
    frames.push(crops);
  }
  return frames;
}

async function timeReading(reader: DigitReader, frames: Crop[][]): Promise<Measurement> {
  const times = await timeRuns(1000, (run) => {
    for (const { image, group } of frames[run % frames.length]) reader.read(image, group);
  });
  const crops = frames.flat();
  const right = crops.filter(({ image, group, truth }) => reader.read(image, group).value === truth).length;
  return summarise(`read ${frames[0].length} changed fields`, 'ms', times, `${right} of ${crops.length} right`);
}

export async function run(): Promise<Measurement[]> {
  const folder = mkdtempSync(join(tmpdir(), 'reelbot-bench-'));
  try {
    const taught = await film({ skin: 'classic', seed: 1, seconds: 45 }, folder);
    const unseen = await film({ skin: 'classic', seed: 2, seconds: 20 }, folder);
    const course = openCourse([join(taught, 'h264')], taught);
    const seconds = async (work: () => unknown): Promise<number[]> => (await timeRuns(2, work)).map((ms) => ms / 1000);
    const fromCountdown = await seconds(() => teachFromCountdown(course));
    const fromLabels = await seconds(() => teachFromLabels(course));
    return [
      await timeReading(new DigitReader(loadFont(course.fontDir)), await labelledFrames(unseen)),
      summarise('teach from 45 s, with labels', 's', fromLabels),
      summarise('teach from 45 s, from the countdown', 's', fromCountdown),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
