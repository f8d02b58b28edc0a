import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { film } from '../scripts/accuracy-digits/footage.ts';
import { teachFromCountdown } from '../src/authoring/teach/from-countdown.ts';
import { openFootage, teachFromLabels } from '../src/authoring/teach/from-recordings.ts';
import type { Image } from '../src/core/image.ts';
import { NONE, readLabels } from '../src/recording/labels.ts';
import { LABELS_FILE } from '../src/recording/manifest.ts';
import { DigitReader, loadFont } from '../src/vision/digits/index.ts';
import { loadOpenCv } from '../test/support/opencv.ts';
import { IS_SMOKE, sized } from '../test/support/size.ts';
import { type Crop, GlyphReader } from './baselines/glyphs.ts';
import { startTesseract } from './baselines/tesseract.ts';
import { against, type Finding, type Measurement, summarise, timeRuns } from './measure.ts';

async function labelledFrames(dir: string): Promise<Crop[][]> {
  const { recordings, fields } = await openFootage([join(dir, 'h264')], dir);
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

/** Each frame is read once for its answers, and then `runs` frames are timed. */
async function timeReading(
  by: string,
  frames: Crop[][],
  { runs, leastRight }: { runs: number; leastRight: number },
  read: (crop: Crop) => number | null | Promise<number | null>,
): Promise<Measurement> {
  const crops = frames.slice(0, runs).flat();
  let right = 0;
  for (const crop of crops) if ((await read(crop)) === crop.truth) right++;
  assert.ok(IS_SMOKE || right >= leastRight * crops.length, `${by} read only ${right} of ${crops.length} right.`);
  const times = await timeRuns(runs, async (run) => {
    for (const crop of frames[run % frames.length]) await read(crop);
  });
  return summarise(
    `Reading ${frames[0].length} changed fields, ${by}`,
    'ms',
    times,
    `${right} of ${crops.length} right`,
  );
}

async function againstOthers(reader: DigitReader, taught: Crop[], frames: Crop[][]): Promise<Finding[]> {
  const cv = await loadOpenCv();
  const [glyphs, tesseract] = [new GlyphReader(cv, taught), await startTesseract(cv)];
  const read = ({ image, group }: Crop) => reader.read(image, group).value;
  const ours = await timeReading('Reelbot', frames, { runs: 1000, leastRight: 0.999 }, read);
  const byGlyphs = await timeReading('opencv.js', frames, { runs: 100, leastRight: 0.9 }, (crop) => glyphs.read(crop));
  const byOcr = await timeReading('tesseract.js', frames, { runs: 40, leastRight: 0.25 }, ({ image }) =>
    tesseract.read(image),
  );
  await tesseract.close();
  return [...against(ours, byOcr, 'faster', 30), ...against(ours, byGlyphs, 'faster', 3)];
}

export async function run(): Promise<Finding[]> {
  const folder = mkdtempSync(join(tmpdir(), 'reelbot-bench-'));
  try {
    const taught = await film({ skin: 'classic', seed: 1, seconds: sized(45, 6) }, folder);
    const unseen = await film({ skin: 'classic', seed: 2, seconds: sized(20, 0.4) }, folder);
    const footage = await openFootage([join(taught, 'h264')], taught);
    const seconds = async (work: () => unknown): Promise<number[]> => (await timeRuns(2, work)).map((ms) => ms / 1000);
    const fromCountdown = await seconds(() => teachFromCountdown(footage));
    const fromLabels = await seconds(() => teachFromLabels(footage));
    const reader = new DigitReader(loadFont(footage.fontDir));
    return [
      ...(await againstOthers(reader, (await labelledFrames(taught)).flat(), await labelledFrames(unseen))),
      summarise('Teaching from 45 s, with labels', 's', fromLabels),
      summarise('Teaching from 45 s, from the countdown', 's', fromCountdown),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
