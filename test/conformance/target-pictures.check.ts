import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { centreOf } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { type Match, match, Template } from '../../src/vision/match/index.ts';
import type { Checks } from './run.ts';

const LEAST_FOUND_SHARE = 0.95;
const MOST_OFF_PX = 3;

function isAt({ found, region }: Match, [x, y]: number[]) {
  const middle = centreOf(region);
  return found && Math.hypot(middle.x - x, middle.y - y) <= MOST_OFF_PX;
}

async function wholeScreens(data: string) {
  const cases = JSON.parse(readFileSync(join(data, 'targets/pictures.json'), 'utf8'));
  const images = new Map<string, Image>();
  for (const name of new Set<string>(cases.flatMap(({ template, image }) => [template, image])))
    images.set(name, await readImage(join(data, 'targets', name)));
  const [missed, wrong]: string[][] = [[], []];
  for (const { template, image, found, at, also_ok: alsoOk = [] } of cases) {
    const result = match(new Template(images.get(template) as Image), images.get(image) as Image);
    const isRight = found ? [at, ...alsoOk].some((place) => isAt(result, place)) : !result.found;
    if (!isRight) (result.found ? wrong : missed).push(`${template} in ${image} gave ${JSON.stringify(result)}`);
  }
  const there = cases.filter(({ found }) => found).length;
  const share = 1 - missed.length / there;
  const summary = `${there - missed.length} of ${there} found (${(100 * share).toFixed(1)}%), and ${wrong.length} false matches; ${cases.length - there} are absent or disabled`;
  assert.ok(wrong.length === 0 && share >= LEAST_FOUND_SHARE, [summary, ...wrong, ...missed].join('\n'));
  return summary;
}

async function changedButtons(data: string) {
  const cases = [
    ['grey-template', 'button', 'screen', [320, 250]],
    ['small-change-refused', 'button', 'badge', [320, 250]],
    ['small-change-refused', 'button', 'hover', [320, 250]],
    ['small-change-refused', 'real-button', 'real', [207, 32]],
  ] as const;
  for (const [folder, template, screen, middle] of cases) {
    const [wanted, image] = await Promise.all(
      [template, screen].map((name) => readImage(join(data, 'faults', folder, `${name}.png`))),
    );
    const result = match(new Template(wanted), image);
    assert.ok(isAt(result, [...middle]), `${folder}/${screen}.png gave ${JSON.stringify(result)}`);
  }
  return `${cases.length} of ${cases.length}`;
}

export const checks: Checks = {
  'targets: pictures on whole screens': wholeScreens,
  'targets: a grey template, a badge, a hover tint and a redrawn icon': changedButtons,
};
