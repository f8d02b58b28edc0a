import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { centreOf, formatRect, type Rect } from '../../src/core/geometry.ts';
import { cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { decodeImage, encodeJpeg, readImage } from '../../src/vision/image-file.ts';
import { match, Template } from '../../src/vision/match/index.ts';
import { exhaustiveScores, loadOpenCv } from '../support/opencv.ts';
import type { Checks } from './run.ts';

const PATCHES = Number(process.env.MATCH_PATCHES ?? 1000);
/** OpenCV's own scores move by about this much with its single-precision sums. */
const AS_GOOD = 0.005;

async function asJpeg(image: Image) {
  return decodeImage(await encodeJpeg(image, 75));
}

async function labelledCases(data: string) {
  const cases = JSON.parse(readFileSync(join(data, 'match/cases.json'), 'utf8'));
  const wrong: string[] = [];
  for (const { id, frame, template, expect, also_ok: alsoOk = [], tolerance_px: tolerancePx } of cases) {
    const [wanted, image] = await Promise.all([template, frame].map((name) => readImage(join(data, 'match', name))));
    const result = match(new Template(wanted), image);
    const isAt = (box: Rect) =>
      (['x', 'y', 'width', 'height'] as const).every((key) => Math.abs(box[key] - result.region[key]) <= tolerancePx);
    const isRight = expect ? result.found && [expect, ...alsoOk].some(isAt) : !result.found;
    if (!isRight) wrong.push(`${id} gave ${JSON.stringify(result)}`);
  }
  assert.equal(wrong.length, 0, wrong.join('\n'));
  return `${cases.length} of ${cases.length}`;
}

/** Patches are cut from a screenshot, and every second one is sought in a JPEG copy, where no place is perfect. */
async function seededPatches(data: string) {
  const cv = await loadOpenCv();
  const files = readdirSync(join(data, 'screens'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.png'))
    .sort();
  const worse: string[] = [];
  for (const [fileIndex, file] of files.entries()) {
    const source = await readImage(join(data, 'screens', file));
    const copies = [source, await asJpeg(source)];
    for (let seed = fileIndex; seed < PATCHES; seed += files.length) {
      const random = new Random(seed);
      const [width, height] = [random.integer(16, 240), random.integer(16, 120)];
      const [x, y] = [random.integer(0, source.width - width), random.integer(0, source.height - height)];
      const [patch, image] = [cropImage(source, { x, y, width, height }), copies[seed % 2]];
      const { region } = match(new Template(patch), image, { confirm: false });
      // No score is above 1, so a place that OpenCV scores near that needs no search to show that none is better.
      if (exhaustiveScores(cv, patch, cropImage(image, region)).best >= 1 - AS_GOOD) continue;
      const { best, at } = exhaustiveScores(cv, patch, image);
      if (!(at(region) >= best - AS_GOOD)) worse.push(`seed ${seed}: ${at(region).toFixed(3)} for ${best.toFixed(3)}`);
    }
  }
  const summary = `${PATCHES - worse.length} of ${PATCHES} as good as exhaustive OpenCV`;
  assert.ok(worse.length <= PATCHES * 0.005, `${summary}\n${worse.join('\n')}`);
  return summary;
}

async function featherInLake(data: string) {
  const [feather, lake] = await Promise.all(['feather', 'lake'].map((name) => readImage(`${data}/bobber/${name}.png`)));
  const result = match(new Template(feather), lake, { scales: { from: 0.7, to: 1.6 }, anyLight: true });
  const centre = centreOf(result.region);
  assert.ok(result.found && Math.hypot(centre.x - 1534, centre.y - 388) <= 5, JSON.stringify(result));
  return `${formatRect(result.region)}, score ${result.score.toFixed(3)}`;
}

async function endings(data: string) {
  const screens = await Promise.all(
    ['victory', 'defeat'].map((name) => readImage(`${data}/screens/tzared/${name}.png`)),
  );
  const templates = screens.map((screen) => new Template(screen));
  let pairs = 0;
  for (const [shown, screen] of screens.entries()) {
    const small = resizeImage(screen, { width: 1280, height: 720 });
    for (const copy of [screen, small, await asJpeg(screen), await asJpeg(small)]) {
      for (const [sought, template] of templates.entries()) {
        const result = match(template, resizeImage(copy, template));
        assert.equal(result.found, sought === shown, `pair ${pairs}: ${JSON.stringify(result)}`);
        pairs++;
      }
    }
  }
  return `${pairs} of ${pairs} pairs`;
}

async function underPointer(data: string) {
  const [button, screen] = await Promise.all(
    ['button', 'cursor'].map((name) => readImage(join(data, `faults/pointer-on-button/${name}.png`))),
  );
  const { found, region, reason } = match(new Template(button), screen);
  assert.ok(found && region.x === 40 && region.y === 675, reason);
  return 'found at 40,675';
}

export const checks: Checks = {
  'match: a button under the pointer': underPointer,
  'match: labelled cases with default settings': labelledCases,
  'match: a small, darker, larger bobber': featherInLake,
  'match: whole-screen endings, also at 1280x720 and as JPEG': endings,
  'match: seeded patches of real screenshots': seededPatches,
};
