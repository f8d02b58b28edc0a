// Scores a template at one place, or at all of them.

/** A root-mean-square difference of this many levels scores 0. Only flat templates are scored so. */
const WORST_DIFFERENCE: f32 = 64;
const TAP_BYTES: usize = 12;

function addLanes(total: v128, lanes: v128): v128 {
  return i64x2.add(total, i64x2.add(i64x2.extend_low_i32x4_u(lanes), i64x2.extend_high_i32x4_u(lanes)));
}

function storeTotal(at: usize, total: v128): void {
  store<f64>(at, <f64>(i64x2.extract_lane(total, 0) + i64x2.extract_lane(total, 1)));
}

/** For one place, writes three f64: the sums of the image's pixels, their squares and their products with the template. */
export function sumsAt(
  image: usize,
  imageStride: usize,
  values: usize,
  stride: usize,
  mask: usize,
  maskStride: usize,
  rows: i32,
  out: usize,
): void {
  let sum = i64x2.splat(0);
  let squares = sum;
  let products = sum;
  for (let row = 0; row < rows; row++, image += imageStride, values += stride, mask += maskStride) {
    let rowSum = i32x4.splat(0);
    let rowSquares = rowSum;
    let rowProducts = rowSum;
    for (let x: usize = 0; x < stride; x += 16) {
      const pixels = v128.and(v128.load(image + x), v128.load(mask + x));
      const low = i16x8.extend_low_i8x16_u(pixels);
      const high = i16x8.extend_high_i8x16_u(pixels);
      rowSum = i32x4.add(rowSum, i32x4.extadd_pairwise_i16x8_s(i16x8.add(low, high)));
      rowSquares = i32x4.add(rowSquares, i32x4.add(i32x4.dot_i16x8_s(low, low), i32x4.dot_i16x8_s(high, high)));
      rowProducts = i32x4.add(rowProducts, i32x4.dot_i16x8_s(low, v128.load8x8_u(values + x)));
      rowProducts = i32x4.add(rowProducts, i32x4.dot_i16x8_s(high, v128.load8x8_u(values + x, 8)));
    }
    sum = inline.always(addLanes(sum, rowSum));
    squares = inline.always(addLanes(squares, rowSquares));
    products = inline.always(addLanes(products, rowProducts));
  }
  storeTotal(out, sum);
  storeTotal(out + 8, squares);
  storeTotal(out + 16, products);
}

/** Copies 8-bit rows to 16-bit ones, which the scan multiplies without unpacking. `smooth` takes means of 2x2. */
export function widen(source: usize, sourceStride: usize, target: usize, width: usize, rows: i32, smooth: bool): void {
  for (let row = 0; row < rows; row++, source += sourceStride, target += width * 2) {
    for (let x: usize = 0; x < width; x += 8) {
      let pixels = v128.load8x8_u(source + x);
      if (smooth) {
        const below = source + sourceStride + x;
        const upper = i16x8.add(pixels, v128.load8x8_u(source + x, 1));
        const lower = i16x8.add(v128.load8x8_u(below), v128.load8x8_u(below, 1));
        pixels = i16x8.shr_u(i16x8.add(i16x8.add(upper, lower), i16x8.splat(2)), 2);
      }
      v128.store(target + x * 2, pixels);
    }
  }
}

// The template being scanned, as taps: pairs of neighbouring pixels, each with its offset, values and mask.
let firstTap: usize = 0;
let endTap: usize = 0;
let tapPixels: f64 = 0;
let tapSum: f64 = 0;
let tapSquares: f64 = 0;

/** Takes every `rowStep`th row. The scan's 32-bit sums hold 33,025 pixels. */
export function setTaps(
  values: usize,
  stride: usize,
  mask: usize,
  maskStride: usize,
  rows: usize,
  rowStep: usize,
  wideWidth: usize,
  taps: usize,
): void {
  firstTap = endTap = taps;
  tapPixels = tapSum = tapSquares = 0;
  for (let row: usize = 0; row < rows; row += rowStep) {
    for (let x: usize = 0; x < stride; x += 2) {
      const counts = <i32>load<u16>(mask + row * maskStride + x);
      if (counts === 0) continue;
      const left = <i32>load<u8>(values + row * stride + x);
      const right = <i32>load<u8>(values + row * stride + x, 1);
      store<u32>(endTap, <u32>(row * wideWidth + x) * 2);
      store<i32>(endTap, left | (right << 16), 4);
      store<i32>(endTap, (counts & 1) | ((counts >> 15) << 16), 8);
      endTap += TAP_BYTES;
      tapPixels += (counts & 1) + (counts >> 15);
      tapSum += left + right;
      tapSquares += left * left + right * right;
    }
  }
}

function storeInterleaved(at: usize, even: v128, odd: v128): void {
  v128.store(at, i32x4.shuffle(even, odd, 0, 4, 1, 5));
  v128.store(at, i32x4.shuffle(even, odd, 2, 6, 3, 7), 16);
}

function productsOfRow(wide: usize, places: usize, out: usize): void {
  const end = endTap;
  for (let x: usize = 0; x < places; x += 16) {
    let even = i32x4.splat(0);
    let odd = even;
    let nextEven = even;
    let nextOdd = even;
    for (let tap = firstTap; tap < end; tap += TAP_BYTES) {
      const at = wide + x * 2 + load<u32>(tap);
      const pair = v128.load32_splat(tap, 4);
      even = i32x4.add(even, i32x4.dot_i16x8_s(v128.load(at), pair));
      odd = i32x4.add(odd, i32x4.dot_i16x8_s(v128.load(at, 2), pair));
      nextEven = i32x4.add(nextEven, i32x4.dot_i16x8_s(v128.load(at, 16), pair));
      nextOdd = i32x4.add(nextOdd, i32x4.dot_i16x8_s(v128.load(at, 18), pair));
    }
    inline.always(storeInterleaved(out + x * 4, even, odd));
    inline.always(storeInterleaved(out + x * 4 + 32, nextEven, nextOdd));
  }
}

function maskedSumsOfRow(wide: usize, places: usize, sums: usize, squares: usize): void {
  const end = endTap;
  for (let x: usize = 0; x < places; x += 8) {
    let evenSum = i32x4.splat(0);
    let oddSum = evenSum;
    let evenSquares = evenSum;
    let oddSquares = evenSum;
    for (let tap = firstTap; tap < end; tap += TAP_BYTES) {
      const at = wide + x * 2 + load<u32>(tap);
      const counts = v128.load32_splat(tap, 8);
      const even = v128.load(at);
      const odd = v128.load(at, 2);
      evenSum = i32x4.add(evenSum, i32x4.dot_i16x8_s(even, counts));
      oddSum = i32x4.add(oddSum, i32x4.dot_i16x8_s(odd, counts));
      evenSquares = i32x4.add(evenSquares, i32x4.dot_i16x8_s(even, i16x8.mul(even, counts)));
      oddSquares = i32x4.add(oddSquares, i32x4.dot_i16x8_s(odd, i16x8.mul(odd, counts)));
    }
    inline.always(storeInterleaved(sums + x * 4, evenSum, oddSum));
    inline.always(storeInterleaved(squares + x * 4, evenSquares, oddSquares));
  }
}

/** Adds a row to each column's sum and sum of squares, or takes it away when `sign` is -1. */
function addToColumns(wide: usize, width: usize, sign: i32, sums: usize, squares: usize): void {
  const signs = i32x4.splat(sign & 0xffff);
  for (let x: usize = 0; x < width; x += 4) {
    const pixels = v128.load16x4_u(wide + x * 2);
    v128.store(sums + x * 4, i32x4.add(v128.load(sums + x * 4), i32x4.dot_i16x8_s(pixels, signs)));
    const square = i32x4.dot_i16x8_s(pixels, i16x8.mul(pixels, signs));
    v128.store(squares + x * 4, i32x4.add(v128.load(squares + x * 4), square));
  }
}

function slideAlong(columns: usize, boxWidth: usize, places: usize, out: usize): void {
  let total = 0;
  for (let x: usize = 0; x < boxWidth; x++) total += load<i32>(columns + x * 4);
  const entering = columns + boxWidth * 4;
  for (let at: usize = 0; at < places * 4; at += 4) {
    store<i32>(out + at, total);
    total += load<i32>(entering + at) - load<i32>(columns + at);
  }
}

/** `count * a - b * c` for four places. It cancels badly, so it is taken in f64, where it is exact. */
function centred(count: v128, a: v128, b: v128, c: v128): v128 {
  const low = inline.always(centredPair(count, a, b, c));
  const upperA = i32x4.shuffle(a, a, 2, 3, 2, 3);
  const high = inline.always(
    centredPair(count, upperA, i32x4.shuffle(b, b, 2, 3, 2, 3), i32x4.shuffle(c, c, 2, 3, 2, 3)),
  );
  return i32x4.shuffle(low, high, 0, 1, 4, 5);
}

function centredPair(count: v128, a: v128, b: v128, c: v128): v128 {
  const product = f64x2.mul(f64x2.convert_low_i32x4_s(b), f64x2.convert_low_i32x4_s(c));
  return f32x4.demote_f64x2_zero(f64x2.sub(f64x2.mul(count, f64x2.convert_low_i32x4_s(a)), product));
}

function correlationsOfRow(scores: usize, sums: usize, squares: usize, places: usize): void {
  const count = f64x2.splat(tapPixels);
  const templateSum = i32x4.splat(<i32>tapSum);
  const templateSpread = f32x4.splat(<f32>(tapPixels * tapSquares - tapSum * tapSum));
  for (let at: usize = 0; at < places * 4; at += 16) {
    const sum = v128.load(sums + at);
    const covariance = inline.always(centred(count, v128.load(scores + at), sum, templateSum));
    const spread = inline.always(centred(count, v128.load(squares + at), sum, sum));
    const norm = f32x4.sqrt(f32x4.pmax(f32x4.splat(1), f32x4.mul(spread, templateSpread)));
    v128.store(scores + at, f32x4.div(covariance, norm));
  }
}

function closenessesOfRow(scores: usize, squares: usize, places: usize): void {
  const templateSquares = i32x4.splat(<i32>tapSquares);
  const worst = f32x4.splat(<f32>tapPixels * WORST_DIFFERENCE * WORST_DIFFERENCE);
  for (let at: usize = 0; at < places * 4; at += 16) {
    const error = i32x4.sub(i32x4.add(v128.load(squares + at), templateSquares), i32x4.shl(v128.load(scores + at), 1));
    v128.store(scores + at, f32x4.sub(f32x4.splat(1), f32x4.sqrt(f32x4.div(f32x4.convert_i32x4_s(error), worst))));
  }
}

/**
 * Scores every place into rows of f32. `boxWidth` is 0 unless the taps fill a whole box, whose sums can slide.
 * `work` holds four rows of `wideWidth + 32` i32.
 */
export function scan(
  wide: usize,
  wideWidth: usize,
  boxWidth: usize,
  boxHeight: usize,
  isFlat: bool,
  places: usize,
  rows: usize,
  scores: usize,
  scoreStride: usize,
  work: usize,
): void {
  const workRow = (wideWidth + 32) * 4;
  const sums = work;
  const squares = work + workRow;
  const columnSums = work + workRow * 2;
  const columnSquares = work + workRow * 3;
  memory.fill(columnSums, 0, workRow * 2);
  for (let row: usize = 0; boxWidth > 0 && row + 1 < boxHeight; row++) {
    addToColumns(wide + row * wideWidth * 2, wideWidth, 1, columnSums, columnSquares);
  }
  for (let row: usize = 0; row < rows; row++, wide += wideWidth * 2, scores += scoreStride * 4) {
    productsOfRow(wide, places, scores);
    if (boxWidth > 0) {
      addToColumns(wide + (boxHeight - 1) * wideWidth * 2, wideWidth, 1, columnSums, columnSquares);
      slideAlong(columnSums, boxWidth, places, sums);
      slideAlong(columnSquares, boxWidth, places, squares);
      addToColumns(wide, wideWidth, -1, columnSums, columnSquares);
    } else {
      maskedSumsOfRow(wide, places, sums, squares);
    }
    if (isFlat) closenessesOfRow(scores, squares, places);
    else correlationsOfRow(scores, sums, squares, places);
    // Places past the end of the row must lose to every real one.
    v128.store(scores + places * 4, f32x4.splat(-Infinity));
    store<f32>(scores - 4, -Infinity);
  }
}
