// Finds a local difference in shape, such as another letter, among the differences that capture alone causes.
// Each tile is blurred, then fitted with a small shift, a change of sharpness and a change of shading. What the
// fit leaves is measured against the tile's contrast.
import type { Point } from '../../core/geometry.ts';
import type { Difference } from './colours.ts';
import { heapBytes, kernel, Scratch } from './kernel.ts';
import type { Level } from './levels.ts';
import { uploadLevel } from './probe.ts';
import type { Plane } from './pyramid.ts';

const TILE_PX = 16;
/** The fit sees this far past the tile, so that it cannot bend to suit one letter. */
const CONTEXT_PX = 3;
/** The blur reaches two pixels, and the slopes one more. */
const MARGIN_PX = CONTEXT_PX + 3;
const SIDE = TILE_PX + 2 * MARGIN_PX;
const FITTED_SIDE = TILE_PX + 2 * CONTEXT_PX;

/** What the fit may leave, in levels out of 255 plus a share of the tile's contrast. */
const ALLOWED = { levels: 10, share: 0.09 };
/** The most that the fit may use of each term: offset (levels), gain, shift across and down (pixels), blur. */
const TERM_LIMITS = [18, 0.15, 0.9, 0.9, 0.9];
const FITTING_ROUNDS = 6;

/** How the image's grey is brought into the template's light. */
export interface Relighting {
  gain: number;
  offset: number;
}

const tileMemory = new Scratch();
const [wanted, change, halfBlurred] = Array.from({ length: 3 }, () => new Float64Array(SIDE * SIDE));
const counts = new Uint8Array(SIDE * SIDE);
const left = new Float64Array(FITTED_SIDE * FITTED_SIDE);
const terms = TERM_LIMITS.map(() => new Float64Array(left.length));

function blur(values: Float64Array): void {
  for (let at = 2; at < values.length - 2; at++) {
    halfBlurred[at] = values[at - 2] + values[at + 2] + 4 * (values[at - 1] + values[at + 1]) + 6 * values[at];
  }
  for (let at = 2 * SIDE; at < values.length - 2 * SIDE; at++) {
    const near = halfBlurred[at - SIDE] + halfBlurred[at + SIDE];
    values[at] = (halfBlurred[at - 2 * SIDE] + halfBlurred[at + 2 * SIDE] + 4 * near + 6 * halfBlurred[at]) / 256;
  }
}

/** Resampling mixes the surroundings into the template's outermost pixels, so they are not compared. */
function isInner({ width, height, mask, maskStride }: Level, x: number, y: number): boolean {
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return false;
  const at = y * maskStride + x;
  return (
    maskStride === 0 || (mask[at] & mask[at - 1] & mask[at + 1] & mask[at - maskStride] & mask[at + maskStride]) > 0
  );
}

/** Loads a tile with its margin, and returns its contrast. */
function loadTile(level: Level, seen: Plane, tile: Point, { gain, offset }: Relighting): number {
  const heap = heapBytes();
  let [lowest, highest] = [255, 0];
  for (let row = 0, at = 0; row < SIDE; row++) {
    const y = tile.y - MARGIN_PX + row;
    const rowStart = Math.max(0, Math.min(level.height - 1, y)) * level.stride;
    for (let x = tile.x - MARGIN_PX; x < tile.x + TILE_PX + MARGIN_PX; x++, at++) {
      const value = level.values[rowStart + Math.max(0, Math.min(level.width - 1, x))];
      const inner = isInner(level, x, y);
      wanted[at] = value;
      counts[at] = inner ? 1 : 0;
      change[at] = inner ? heap[seen.address + y * seen.stride + x] * gain + offset - value : 0;
      if (inner && value < lowest) lowest = value;
      if (inner && value > highest) highest = value;
    }
  }
  return Math.max(0, highest - lowest);
}

function loadTerms(): void {
  const [offset, gain, across, down, sharpness] = terms;
  let [total, count] = [0, 0];
  for (let row = 0, to = 0; row < FITTED_SIDE; row++) {
    for (let column = 0, at = (row + 3) * SIDE + 3; column < FITTED_SIDE; column++, at++, to++) {
      const weight = counts[at];
      left[to] = weight * change[at];
      offset[to] = weight;
      gain[to] = weight * wanted[at];
      across[to] = (weight * (wanted[at + 1] - wanted[at - 1])) / 2;
      down[to] = (weight * (wanted[at + SIDE] - wanted[at - SIDE])) / 2;
      sharpness[to] =
        weight * (wanted[at + 1] + wanted[at - 1] + wanted[at + SIDE] + wanted[at - SIDE] - 4 * wanted[at]);
      total += gain[to];
      count += weight;
    }
  }
  for (let at = 0; at < gain.length; at++) gain[at] -= (offset[at] * total) / Math.max(1, count);
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** Least squares within the limits, one term at a time. */
function subtractFit(): void {
  const norms = terms.map((term) => dot(term, term) + 1);
  const amounts = terms.map(() => 0);
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    terms.forEach((term, index) => {
      const limit = TERM_LIMITS[index];
      const amount = Math.max(-limit, Math.min(limit, amounts[index] + dot(term, left) / norms[index]));
      const step = amount - amounts[index];
      for (let at = 0; at < left.length; at++) left[at] -= step * term[at];
      amounts[index] = amount;
    });
  }
}

function largestLeft(): number {
  let largest = 0;
  for (let row = CONTEXT_PX; row < CONTEXT_PX + TILE_PX; row++) {
    for (let column = CONTEXT_PX; column < CONTEXT_PX + TILE_PX; column++) {
      largest = Math.max(largest, Math.abs(left[row * FITTED_SIDE + column]));
    }
  }
  return largest;
}

function tileExcess(level: Level, seen: Plane, tile: Point, light: Relighting, tolerance: number): number {
  const allowed = ALLOWED.levels + ALLOWED.share * loadTile(level, seen, tile, light);
  blur(wanted);
  blur(change);
  loadTerms();
  if (largestLeft() > allowed * tolerance) subtractFit();
  return largestLeft() / allowed;
}

/** The first difference beyond `tolerance` between a template's grey and the image's at a place. */
export function detailDifference(
  level: Level,
  grey: Plane,
  at: Point,
  tolerance: number,
  light?: Relighting,
): Difference | undefined {
  const seen = { address: grey.address + at.y * grey.stride + at.x, stride: grey.stride };
  const across = level.stride / TILE_PX;
  const tiles = across * Math.ceil(level.height / TILE_PX);
  const out = tileMemory.reserve(tiles);
  const { values, mask } = uploadLevel(level);
  kernel().tileDifferences(seen.address, seen.stride, values, level.stride, mask, level.maskStride, level.height, out);
  const largest = heapBytes().subarray(out, out + tiles);
  const suspects: number[] = [];
  for (let index = 0; index < tiles; index++) {
    if (light || largest[index] > ALLOWED.levels * tolerance) suspects.push(index);
  }
  for (const index of suspects.sort((a, b) => largest[b] - largest[a])) {
    const tile = { x: (index % across) * TILE_PX, y: Math.floor(index / across) * TILE_PX };
    const excess = tileExcess(level, seen, tile, light ?? { gain: 1, offset: 0 }, tolerance);
    if (excess > tolerance) return { excess, reason: `a detail differs near ${at.x + tile.x},${at.y + tile.y}` };
  }
  return undefined;
}
