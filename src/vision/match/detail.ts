import type { Point } from '../../core/geometry.ts';
import { heapBytes, kernel, Scratch } from './kernel.ts';
import type { Level } from './levels.ts';
import { uploadLevel } from './probe.ts';
import type { Plane } from './pyramid.ts';

/** As in the kernel, which explains the comparison. */
const TILE_PX = 16;

/** How the image's grey is brought into the template's light. */
export interface Relighting {
  gain: number;
  offset: number;
}

const tileMemory = new Scratch();

/** Where, if anywhere, the image's grey at a place differs in shape from a template's by more than `tolerance`. */
export function differingDetail(
  level: Level,
  grey: Plane,
  at: Point,
  tolerance: number,
  light?: Relighting,
): Point | undefined {
  const { compareWith, roughExcesses, tileExcess } = kernel();
  const { width, height, stride, maskStride } = level;
  const { values, mask } = uploadLevel(level);
  compareWith(grey.address + at.y * grey.stride + at.x, grey.stride, values, stride, mask, maskStride, width, height);
  const across = stride / TILE_PX;
  const tiles = across * Math.ceil(height / TILE_PX);
  const out = tileMemory.reserve(tiles * 4);
  roughExcesses(out);
  const rough = new Float32Array(heapBytes().buffer, out, tiles);
  const { gain = 1, offset = 0 } = light ?? {};
  for (let index = 0; index < tiles; index++) {
    if (!light && rough[index] <= tolerance) continue;
    const x = (index % across) * TILE_PX;
    const y = Math.floor(index / across) * TILE_PX;
    if (tileExcess(x, y, gain, offset, tolerance) > tolerance) return { x: at.x + x, y: at.y + y };
  }
  return undefined;
}
