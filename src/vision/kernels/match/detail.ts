// Finds a local difference in shape, such as another letter, among the differences that capture alone causes.
// Each tile is blurred, then fitted with a small shift, a change of sharpness and a change of shading. What the
// fit leaves is given as an excess, which is 1 at the limit.

/** What the fit may leave: this many levels out of 255, plus a share of the tile's contrast. */
const ALLOWED_LEVELS: f32 = 10;
const ALLOWED_SHARE: f32 = 0.09;
/** The most that the fit may use of each term: offset (levels), gain, shift across and down (pixels), blur. */
const TERM_LIMITS = memory.data<f32>([18, 0.15, 0.9, 0.9, 0.9]);
const TERMS = 5;
const FITTING_ROUNDS = 3;

const TILE = 16;
/** The fit sees this far past the tile, so that it cannot bend to suit one letter. */
const CONTEXT = 3;
/** The blur reaches two pixels, and the slopes one more. */
const REACH = 3;
const MARGIN = CONTEXT + REACH;
const SIDE = TILE + 2 * MARGIN;
const ROW = SIDE * 4;
const SQUARE = SIDE * ROW;
const FITTED_START = REACH * ROW;
const FITTED_END = SQUARE - FITTED_START;

const wanted = memory.data(SQUARE, 16);
const change = memory.data(SQUARE, 16);
const halfBlurred = memory.data(SQUARE, 16);
/** The first term, the offset, is 1 for each pixel that is fitted, so it also serves as their weights. */
const terms = memory.data(SQUARE * TERMS, 16);
const amounts = memory.data(TERMS * 4);
const norms = memory.data(TERMS * 4);

let image: usize = 0;
let imageStride = 0;
let values: usize = 0;
let stride = 0;
let mask: usize = 0;
let maskStride = 0;
let width = 0;
let height = 0;

/** Sets the place in the image and the template for the calls that follow. */
export function compareWith(
  place: usize,
  placeStride: i32,
  template: usize,
  templateStride: i32,
  counted: usize,
  countedStride: i32,
  columns: i32,
  rows: i32,
): void {
  image = place;
  imageStride = placeStride;
  values = template;
  stride = templateStride;
  mask = counted;
  maskStride = countedStride;
  width = columns;
  height = rows;
}

function highestByte(bytes: v128): f32 {
  let best = i8x16.max_u(bytes, i32x4.shuffle(bytes, bytes, 2, 3, 0, 1));
  best = i8x16.max_u(best, i64x2.shr_u(best, 32));
  best = i8x16.max_u(best, i64x2.shr_u(best, 16));
  return <f32>i8x16.extract_lane_u(i8x16.max_u(best, i64x2.shr_u(best, 8)), 0);
}

function roughExcess(left: i32, top: i32): f32 {
  let worst = i8x16.splat(0);
  let highest = worst;
  let darkest = worst;
  let above = worst;
  for (let y = top; y < min(top + TILE, height); y++) {
    const counts = v128.load(mask + y * maskStride + left);
    const seen = v128.and(v128.load(image + y * imageStride + left), counts);
    const value = v128.load(values + y * stride + left);
    const pairs = i16x8.sub(i16x8.extadd_pairwise_i8x16_u(seen), i16x8.extadd_pairwise_i8x16_u(value));
    worst = i16x8.max_u(worst, i16x8.abs(i16x8.add(pairs, above)));
    above = pairs;
    highest = i8x16.max_u(highest, value);
    darkest = i8x16.max_u(darkest, v128.andnot(counts, value));
  }
  const contrast = max<f32>(0, highestByte(highest) + highestByte(darkest) - 255);
  return highestByte(i16x8.shr_u(worst, 2)) / (ALLOWED_LEVELS + ALLOWED_SHARE * contrast);
}

/** Writes an f32 for each tile: its excess by means of 2x2 pixels, with no fit. Most tiles need no more than this. */
export function roughExcesses(out: usize): void {
  for (let top = 0; top < height; top += TILE) {
    for (let left = 0; left < width; left += TILE, out += 4) store<f32>(out, roughExcess(left, top));
  }
}

/** Resampling mixes the surroundings into the template's outermost pixels, so they are not compared. */
function isInner(x: i32, y: i32): bool {
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return false;
  if (maskStride === 0) return true;
  const at = mask + y * maskStride + x;
  return (
    (load<u8>(at) & load<u8>(at - 1) & load<u8>(at + 1) & load<u8>(at - maskStride) & load<u8>(at + maskStride)) > 0
  );
}

function fourLevels(at: usize): v128 {
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
}

function loadRow(left: i32, y: i32, at: usize, gain: f32, offset: f32): void {
  const row = values + max(0, min(height - 1, y)) * stride;
  const seenRow = image + y * imageStride;
  if (maskStride === 0 && isInner(left, y) && isInner(left + SIDE - 1, y)) {
    for (let x = left; x < left + SIDE; x += 4, at += 16) {
      const value = fourLevels(row + x);
      const seen = f32x4.add(f32x4.mul(fourLevels(seenRow + x), f32x4.splat(gain)), f32x4.splat(offset));
      v128.store(wanted + at, value);
      v128.store(change + at, f32x4.sub(seen, value));
      v128.store(terms + at, f32x4.splat(1));
    }
    return;
  }
  for (let x = left; x < left + SIDE; x++, at += 4) {
    const value = <f32>load<u8>(row + max(0, min(width - 1, x)));
    const counts = isInner(x, y);
    store<f32>(wanted + at, value);
    store<f32>(change + at, counts ? <f32>load<u8>(seenRow + x) * gain + offset - value : 0);
    store<f32>(terms + at, counts ? 1 : 0);
  }
}

function highestLane(lanes: v128): f32 {
  const best = f32x4.pmax(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(best, 0), f32x4.extract_lane(best, 1));
}

function loadedContrast(): f32 {
  let highest = f32x4.splat(0);
  let darkest = highest;
  for (let at = 0; at < SQUARE; at += 16) {
    const value = v128.load(wanted + at);
    const weight = v128.load(terms + at);
    highest = f32x4.pmax(highest, f32x4.mul(weight, value));
    darkest = f32x4.pmax(darkest, f32x4.mul(weight, f32x4.sub(f32x4.splat(255), value)));
  }
  return max<f32>(0, highestLane(highest) + highestLane(darkest) - 255);
}

/** Weights of 1, 4, 6, 4 and 1, on values that are `step` bytes apart. */
function blurAlong(source: usize, target: usize, step: i32): void {
  for (let at = 2 * step; at + 16 <= SQUARE - 2 * step; at += 16) {
    const from = source + at;
    const far = f32x4.mul(f32x4.add(v128.load(from - 2 * step), v128.load(from + 2 * step)), f32x4.splat(0.0625));
    const near = f32x4.mul(f32x4.add(v128.load(from - step), v128.load(from + step)), f32x4.splat(0.25));
    v128.store(target + at, f32x4.add(f32x4.add(far, near), f32x4.mul(v128.load(from), f32x4.splat(0.375))));
  }
}

function blur(square: usize): void {
  blurAlong(square, halfBlurred, 4);
  blurAlong(halfBlurred, square, ROW);
}

function dot(a: usize, b: usize): f32 {
  let total = f32x4.splat(0);
  let other = total;
  for (let at = FITTED_START; at < FITTED_END; at += 32) {
    total = f32x4.add(total, f32x4.mul(v128.load(a + at), v128.load(b + at)));
    other = f32x4.add(other, f32x4.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  total = f32x4.add(total, other);
  total = f32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
  return f32x4.extract_lane(total, 0) + f32x4.extract_lane(total, 1);
}

function loadTerms(): void {
  for (let row = FITTED_START; row < FITTED_END; row += ROW) {
    for (let at = 0; at < REACH * 4; at += 4) {
      store<f32>(terms + row + at, 0);
      store<f32>(terms + row + ROW - 4 - at, 0);
    }
  }
  const mean = f32x4.splat(dot(terms, wanted) / max<f32>(1, dot(terms, terms)));
  for (let at = FITTED_START; at < FITTED_END; at += 16) {
    const weight = v128.load(terms + at);
    const halfWeight = f32x4.mul(weight, f32x4.splat(0.5));
    const here = v128.load(wanted + at);
    const left = v128.load(wanted + at - 4);
    const right = v128.load(wanted + at + 4);
    const above = v128.load(wanted + at - ROW);
    const below = v128.load(wanted + at + ROW);
    const curvature = f32x4.sub(
      f32x4.add(f32x4.add(left, right), f32x4.add(above, below)),
      f32x4.mul(here, f32x4.splat(4)),
    );
    v128.store(terms + SQUARE + at, f32x4.mul(weight, f32x4.sub(here, mean)));
    v128.store(terms + SQUARE * 2 + at, f32x4.mul(halfWeight, f32x4.sub(right, left)));
    v128.store(terms + SQUARE * 3 + at, f32x4.mul(halfWeight, f32x4.sub(below, above)));
    v128.store(terms + SQUARE * 4 + at, f32x4.mul(weight, curvature));
  }
}

/** One round of least squares within the limits, a term at a time. */
function subtractFit(isFirst: bool): void {
  for (let index = 0; index < TERMS; index++) {
    const term = terms + index * SQUARE;
    if (isFirst) store<f32>(norms + index * 4, dot(term, term) + 1);
    const before = isFirst ? <f32>0 : load<f32>(amounts + index * 4);
    const limit = load<f32>(TERM_LIMITS + index * 4);
    const amount = max(-limit, min(limit, before + dot(term, change) / load<f32>(norms + index * 4)));
    const step = f32x4.splat(amount - before);
    for (let at = FITTED_START; at < FITTED_END; at += 16) {
      v128.store(change + at, f32x4.sub(v128.load(change + at), f32x4.mul(step, v128.load(term + at))));
    }
    store<f32>(amounts + index * 4, amount);
  }
}

function largestChange(): f32 {
  let largest = f32x4.splat(0);
  for (let row = MARGIN * ROW; row < (MARGIN + TILE) * ROW; row += ROW) {
    for (let at = row + MARGIN * 4; at < row + (MARGIN + TILE) * 4; at += 16) {
      largest = f32x4.pmax(largest, f32x4.abs(f32x4.mul(v128.load(change + at), v128.load(terms + at))));
    }
  }
  return highestLane(largest);
}

/** Fits until the excess is within `tolerance`, if it can. The image is first relit by `gain` and `offset`. */
export function tileExcess(left: i32, top: i32, gain: f32, offset: f32, tolerance: f32): f32 {
  for (let row = 0; row < SIDE; row++) loadRow(left - MARGIN, top - MARGIN + row, row * ROW, gain, offset);
  const allowed = ALLOWED_LEVELS + ALLOWED_SHARE * loadedContrast();
  blur(change);
  let excess = largestChange() / allowed;
  for (let round = 0; round < FITTING_ROUNDS && excess > tolerance; round++) {
    if (round === 0) {
      blur(wanted);
      loadTerms();
    }
    subtractFit(round === 0);
    excess = largestChange() / allowed;
  }
  return excess;
}
