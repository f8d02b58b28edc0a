import { join } from 'node:path';
import { ROOT } from './cli.ts';
import { paint } from './footage.ts';

/** Files as format version 1 wrote them. They are never made again: a new version gets a folder of its own. */
export const FROZEN = join(ROOT, 'test/fixtures/v1');

/** The frozen recording's pictures. Flat art is stored under deflate, and grain as bit planes. */
export const flatArt = (level: number) => paint({ width: 8, height: 8 }, (_, y) => [level, y * 20, 255 - level]);
export const grain = (seed: number) =>
  paint({ width: 13, height: 9 }, (x, y) =>
    [x * x + y + seed, 5 * x + y * y * seed, 31 * x * y + x].map((v) => v % 256),
  );
