// Turns a crop into a strip of edge directions.
import {
  COLUMN_BYTES,
  FEATURES,
  GRADIENTS,
  INK,
  INK_COLUMN_BYTES,
  INK_WEIGHTS,
  MIDDLE_ROW,
  MIXED_ROWS,
  PAD,
  ROWS,
  SOURCE,
  SOURCE_ROW_BYTES,
  SUMMED_ROWS,
} from './layout';

const COSINES: usize = memory.data<i16>([64, 45, 0, -45, -64, -45, 0, 45], 16);
const SINES: usize = memory.data<i16>([0, 45, 64, 45, 0, -45, -64, -45], 16);

/** Of the strip that was prepared last. */
export let width = 0;

function weight(index: i32): v128 {
  return v128.load32_splat(INK_WEIGHTS + index * 4);
}

/** A quadratic in red, green and blue, clamped to 0..255. */
function paintInk(from: usize, to: usize, pixels: i32): void {
  const byte = i32x4.splat(255);
  const most = f32x4.splat(255);
  for (let at = 0; at < pixels * 4; at += 16) {
    const rgba = v128.load(from + at);
    const r = f32x4.convert_i32x4_s(v128.and(rgba, byte));
    const g = f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(rgba, 8), byte));
    const b = f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(rgba, 16), byte));
    const ofRed = f32x4.add(f32x4.add(weight(1), f32x4.mul(weight(4), r)), f32x4.mul(weight(7), g));
    const ofGreen = f32x4.add(f32x4.add(weight(2), f32x4.mul(weight(5), g)), f32x4.mul(weight(8), b));
    const ofBlue = f32x4.add(f32x4.add(weight(3), f32x4.mul(weight(6), b)), f32x4.mul(weight(9), r));
    const sum = f32x4.add(
      f32x4.add(weight(0), f32x4.mul(ofRed, r)),
      f32x4.add(f32x4.mul(ofGreen, g), f32x4.mul(ofBlue, b)),
    );
    v128.store(to + at, f32x4.pmin(f32x4.pmax(sum, f32x4.splat(0)), most));
  }
}

/** Averages the source rows between two heights. */
function mixRows(out: usize, plane: usize, rowBytes: i32, top: f32, bottom: f32): void {
  let kept = i32x4.splat(0);
  for (let y = <i32>top; <f32>y < bottom; y++) {
    const share = f32x4.splat((min<f32>(bottom, <f32>(y + 1)) - max<f32>(top, <f32>y)) / (bottom - top));
    const row = plane + y * rowBytes;
    for (let at = 0; at < rowBytes; at += 16) {
      v128.store(out + at, f32x4.add(v128.and(v128.load(out + at), kept), f32x4.mul(share, v128.load(row + at))));
    }
    kept = i32x4.splat(-1);
  }
}

function storeAfterSum(out: usize, sums: v128, pixels: v128): v128 {
  v128.store(out, sums);
  v128.store(out, pixels, 16);
  return f32x4.add(sums, pixels);
}

function sumAlongRows(rowBytes: i32): void {
  let sums = f32x4.splat(0);
  for (let at = 0; at < rowBytes; at += 16) {
    const a = v128.load(MIXED_ROWS + at);
    const b = v128.load(MIXED_ROWS + at, SOURCE_ROW_BYTES);
    const c = v128.load(MIXED_ROWS + at, 2 * SOURCE_ROW_BYTES);
    const d = v128.load(MIXED_ROWS + at, 3 * SOURCE_ROW_BYTES);
    const leftAb = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const leftCd = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const rightAb = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
    const rightCd = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
    const out = SUMMED_ROWS + at * 8;
    sums = storeAfterSum(out, sums, v128.shuffle<f64>(leftAb, leftCd, 0, 2));
    sums = storeAfterSum(out + 32, sums, v128.shuffle<f64>(leftAb, leftCd, 1, 3));
    sums = storeAfterSum(out + 64, sums, v128.shuffle<f64>(rightAb, rightCd, 0, 2));
    sums = storeAfterSum(out + 96, sums, v128.shuffle<f64>(rightAb, rightCd, 1, 3));
  }
}

/** Each row's value from its own place in SUMMED_ROWS. */
function gather(table: usize, places: v128): v128 {
  let lanes = v128.load32_zero(table + i32x4.extract_lane(places, 0));
  lanes = v128.load32_lane(table + i32x4.extract_lane(places, 1), lanes, 1, 4);
  lanes = v128.load32_lane(table + i32x4.extract_lane(places, 2), lanes, 2, 8);
  return v128.load32_lane(table + i32x4.extract_lane(places, 3), lanes, 3, 12);
}

/** The sum of each of the four rows up to its `x`. Their end pixels carry on for ever. */
function sumsUpTo(x: v128, last: v128, upright: bool): v128 {
  const pixels = f32x4.trunc(f32x4.pmin(f32x4.pmax(f32x4.splat(0), x), last));
  const places = i32x4.shr_u(i32x4.shl(whole(pixels), 16), 11);
  const part = f32x4.sub(x, pixels);
  const at = SUMMED_ROWS + i32x4.extract_lane(places, 0);
  if (upright) return f32x4.add(v128.load(at), f32x4.mul(part, v128.load(at, 16)));
  return f32x4.add(gather(SUMMED_ROWS, places), f32x4.mul(part, gather(SUMMED_ROWS + 16, places)));
}

function resampleRows(out: usize, sourceWidth: i32, firstX: v128, stepX: f32, upright: bool): void {
  const last = f32x4.splat(<f32>(sourceWidth - 1));
  const span = max<f32>(stepX, 1);
  const spans = f32x4.splat(span);
  const perSpan = f32x4.splat(1 / span);
  const steps = f32x4.splat(stepX);
  const one = f32x4.splat(1);
  const start = f32x4.sub(firstX, f32x4.splat(span / 2));
  let before = inline.always(sumsUpTo(start, last, upright));
  let x = f32x4.splat(0);
  for (const end = out + width * INK_COLUMN_BYTES; out < end; out += INK_COLUMN_BYTES) {
    const left = f32x4.add(start, f32x4.mul(x, steps));
    if (stepX < 1) before = inline.always(sumsUpTo(left, last, upright));
    const after = inline.always(sumsUpTo(f32x4.add(left, spans), last, upright));
    v128.store(out, f32x4.mul(f32x4.sub(after, before), perSpan));
    before = after;
    x = f32x4.add(x, one);
  }
}

function findGradients(x: i32): void {
  const column = INK + x * INK_COLUMN_BYTES;
  for (let at = 0; at < ROWS * 4; at += 16) {
    const across = f32x4.sub(
      v128.load(column + INK_COLUMN_BYTES + at, 4),
      v128.load(column - INK_COLUMN_BYTES + at, 4),
    );
    const down = f32x4.sub(v128.load(column + at, 8), v128.load(column + at));
    const size = f32x4.sqrt(f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down)));
    v128.store(GRADIENTS + at, whole(across));
    v128.store(GRADIENTS + at, whole(down), INK_COLUMN_BYTES);
    v128.store(GRADIENTS + at, whole(f32x4.mul(size, f32x4.splat(38))), 2 * INK_COLUMN_BYTES);
  }
}

/** Rounds by adding 1.5 x 2^23, which leaves the integer in the low 16 bits of each lane. */
function whole(values: v128): v128 {
  return f32x4.add(values, f32x4.splat(12582912));
}

/**
 * Shares each gradient of a column between the directions within 53 degrees of it, and blurs downwards.
 * Adding each value to the one before it, four times over, weighs five neighbours 1, 4, 6, 4, 1.
 */
function splitColumn(x: i32, firstRow: i32, endRow: i32): void {
  const cosines = v128.load(COSINES);
  const sines = v128.load(SINES);
  const zero = i16x8.splat(0);
  const column = FEATURES + x * COLUMN_BYTES;
  let a = zero;
  let b = zero;
  let c = zero;
  let d = zero;
  findGradients(x);
  for (let row = 0; row < ROWS + 2; row++) {
    let share = zero;
    if (<u32>(row - firstRow) < <u32>(endRow - firstRow)) {
      const at = GRADIENTS + row * 4;
      const along = i16x8.add(
        i16x8.mul(v128.load16_splat(at), cosines),
        i16x8.mul(v128.load16_splat(at, INK_COLUMN_BYTES), sines),
      );
      share = i16x8.shr_u(i16x8.max_s(i16x8.sub_sat_s(along, v128.load16_splat(at, 2 * INK_COLUMN_BYTES)), zero), 2);
    }
    const twice = i16x8.add(share, a);
    const thrice = i16x8.add(twice, b);
    const fourTimes = i16x8.add(thrice, c);
    if (row >= 2) v128.store(column + row * 16 - 32, i16x8.shr_u(i16x8.add(fourTimes, d), 4));
    a = share;
    b = twice;
    c = thrice;
    d = fourTimes;
  }
}

/** The same blur along the rows, in place. The two columns on each side of the span must be blank. */
function blurAcross(from: i32, to: i32): void {
  for (let row = 0; row < ROWS; row++) {
    let a = i16x8.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let out = FEATURES + (from - 2) * COLUMN_BYTES + row * 16;
    for (const end = out + (to - from + 4) * COLUMN_BYTES; out < end; out += 2 * COLUMN_BYTES) {
      const once = v128.load(out, 2 * COLUMN_BYTES);
      const twice = i16x8.add(once, a);
      const thrice = i16x8.add(twice, b);
      const fourTimes = i16x8.add(thrice, c);
      v128.store(out, i16x8.shr_u(i16x8.add(fourTimes, d), 4));
      a = v128.load(out, 3 * COLUMN_BYTES);
      b = i16x8.add(a, once);
      c = i16x8.add(b, twice);
      d = i16x8.add(c, thrice);
      v128.store(out, i16x8.shr_u(i16x8.add(d, fourTimes), 4), COLUMN_BYTES);
    }
  }
}

/** Builds the strip from SOURCE. Steps are source pixels for each strip pixel, and `slant` is the lean to undo. */
export function prepare(
  sourceWidth: i32,
  sourceHeight: i32,
  stripWidth: i32,
  centreY: f32,
  stepX: f32,
  stepY: f32,
  slant: f32,
): void {
  width = stripWidth;
  const plane = SOURCE + sourceWidth * sourceHeight * 4 + 16;
  const height = <f32>sourceHeight;
  const span = min<f32>(max<f32>(stepY, 1), height);
  paintInk(SOURCE, plane, sourceWidth * sourceHeight);
  let firstRow = ROWS;
  let endRow = 0;
  let firstX = f32x4.splat(0);
  for (let row = -1; row <= ROWS + 2; row++) {
    const below = <f32>(row - MIDDLE_ROW) * stepY;
    const y = centreY + below;
    const top = min<f32>(max<f32>(y - span / 2, 0), height - span);
    const lane = (row + 1) & 3;
    if (row <= ROWS)
      mixRows(MIXED_ROWS + lane * SOURCE_ROW_BYTES, plane, sourceWidth * 4, top, min<f32>(top + span, height));
    firstX = v128.shuffle<f32>(firstX, f32x4.splat((<f32>0.5 - <f32>PAD) * stepX - slant * below), 1, 2, 3, 4);
    if (lane === 3) {
      sumAlongRows(sourceWidth * 4);
      resampleRows(INK + (row - 2) * 4, sourceWidth, firstX, stepX, slant === 0);
    }
    if (row < 0 || row >= ROWS || y < 0 || y > height) continue;
    firstRow = min(firstRow, row);
    endRow = row + 1;
  }
  const margin = PAD - <i32>min<f32>((abs<f32>(slant) * stepY * 8) / stepX, 6);
  memory.fill(FEATURES, 0, margin * COLUMN_BYTES);
  memory.fill(FEATURES + (width - margin) * COLUMN_BYTES, 0, (margin + 14) * COLUMN_BYTES);
  for (let x = margin; x < width - margin; x++) splitColumn(x, firstRow, max(firstRow, endRow));
  blurAcross(margin, width - margin);
}
