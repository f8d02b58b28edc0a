import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { growRect, type Rect } from '../src/core/geometry.ts';
import { cropImage, type Image } from '../src/core/image.ts';
import { Random } from '../src/core/random.ts';
import { type MatchOptions, match, Template } from '../src/vision/match/index.ts';
import { scratch } from '../test/support/cli.ts';
import { draw, jpeg, paintClutter } from '../test/support/match-scenes.ts';
import { greyMat, loadOpenCv } from '../test/support/opencv.ts';
import { sized } from '../test/support/size.ts';
import { against, type Finding, summarise, timeRuns } from './measure.ts';

const MARGIN_PX = 24;
/** From an icon to the whole screen. Each is cut from the first screen or the second. */
const CUTS = [
  { screen: 0, box: { x: 1811, y: 37, width: 48, height: 48 } },
  { screen: 1, box: { x: 163, y: 941, width: 160, height: 48 } },
  { screen: 0, box: { x: 821, y: 803, width: 280, height: 72 } },
  { screen: 1, box: { x: 661, y: 123, width: 600, height: 120 } },
  { screen: 1, box: { x: 563, y: 271, width: 800, height: 500 } },
  { screen: 0, box: { x: 0, y: 0, width: 1920, height: 1080 } },
];
const CAPTIONS = [
  ['?', 'Pause', 'Continue', 'Loading', 'Victory'],
  ['X', 'Menu', 'New game', 'Game over', 'Defeat'],
];

function screenOf(index: number): Image {
  return draw(1920, 1080, (context) => {
    paintClutter(context, new Random(index), 2500);
    for (const [at, caption] of CAPTIONS[index].entries()) {
      const { x, y, width, height } = CUTS[at].box;
      context.fillStyle = '#234';
      context.fillRect(x + 4, y + 4, width - 8, Math.min(height - 8, 110));
      Object.assign(context, {
        fillStyle: '#fd8',
        font: `${Math.min(height / 2, 70)}px sans-serif`,
        textAlign: 'center',
      });
      context.fillText(caption, x + width / 2, y + Math.min(height * 0.7, 85));
    }
  });
}

async function timeOpenCv(frame: Image, pictures: Image[]): Promise<number[]> {
  const cv = await loadOpenCv();
  const [templates, result] = [pictures.map((picture) => greyMat(cv, picture)), new cv.Mat()];
  const times = await timeRuns(5, () => {
    const grey = greyMat(cv, frame);
    for (const [index, template] of templates.entries()) {
      cv.matchTemplate(grey, template, result, cv.TM_CCOEFF_NORMED);
      const { maxLoc } = cv.minMaxLoc(result);
      const { screen, box } = CUTS[index];
      if (screen === 0) assert.deepEqual([maxLoc.x, maxLoc.y], [box.x, box.y]);
    }
    grey.delete();
  });
  for (const mat of [...templates, result]) mat.delete();
  return times;
}

/** Null where no Python has OpenCV. */
function timeNativeOpenCv(screens: Image[]): number[] | null {
  const python = ['python3', '/usr/bin/python3'].find((name) => spawnSync(name, ['-c', 'import cv2']).status === 0);
  if (!python) return null;
  const pixels = join(scratch(), 'screens.rgba');
  writeFileSync(pixels, Buffer.concat(screens.map(({ data }) => data)));
  const script = join(import.meta.dirname, 'baselines/match.py');
  const { status, stdout, stderr } = spawnSync(python, [script, pixels, JSON.stringify(CUTS), String(sized(20, 1))], {
    encoding: 'utf8',
  });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

export async function run(): Promise<Finding[]> {
  const screens = [screenOf(0), screenOf(1)];
  const pictures = CUTS.map(({ screen, box }) => cropImage(screens[screen], box));
  const templates = pictures.map((picture) => new Template(picture));
  const time = (frame: Image, optionsFor: (box: Rect) => MatchOptions): Promise<number[]> =>
    timeRuns(100, () => {
      // A new object is a new frame, so nothing is reused from the run before.
      const fresh = { ...frame };
      for (const [index, { screen, box }] of CUTS.entries()) {
        const { found, region } = match(templates[index], fresh, optionsFor(box));
        assert.deepEqual(found && region, screen === 0 && box);
      }
    });
  const inRegion = (box: Rect): MatchOptions => ({ region: growRect(box, MARGIN_PX) });
  const name = 'Six templates, 1080p';
  const baseline = summarise(`${name}, exhaustive grey opencv.js`, 'ms', await timeOpenCv(screens[0], pictures));
  const whole = summarise(`${name}, no regions`, 'ms', await time(screens[0], () => ({})));
  const native = timeNativeOpenCv(screens);
  return [
    summarise(`${name}, in regions`, 'ms', await time(screens[0], inRegion), 'three found, three refused'),
    summarise(`${name} as JPEG, in regions`, 'ms', await time(await jpeg(screens[0], 80), inRegion)),
    ...against(whole, baseline, 'faster', 40),
    ...(native ? against(whole, summarise(`${name}, native OpenCV on one thread`, 'ms', native), 'faster') : []),
  ];
}
