// AssemblyScript. Turns a crop into a strip of edge directions, and correlates glyph templates with it.
// Sums over templates are integers, and WebAssembly defines the rest bit for bit, so every machine agrees.
// The sizes here are mirrored in ../digits/strip.ts.

const ROWS = 28;
const MIDDLE_ROW = 14;
const PAD = 12;
const MAX_WIDTH = 640;
const MAX_SOURCE_WIDTH = 4096;
const MAX_GLYPHS = 128;
const CELL_ROWS = 10;
const MAX_COLUMNS = 10;
const MAX_SHIFT = 4;
/** Under every glyph's floor. Where the edges are too faint for a higher score, the scan leaves 0. */
const LEAST_SCANNED_SCORE: f32 = 0.3;

/** One pixel of the strip is eight 16-bit directions. Columns are contiguous. */
const COLUMN_BYTES = ROWS * 16;
const INK_COLUMN_BYTES = 32 * 4;
const LINE_BYTES = (MAX_WIDTH + 32) * 4;
const SOURCE_ROW_BYTES = (MAX_SOURCE_WIDTH + 8) * 4;
/** A glyph is four floats (columns, sum, 1 / norm, 1 / least contrast) and then its cells. */
const GLYPH_BYTES = 16 + MAX_COLUMNS * CELL_ROWS * 16;

const COSINES: usize = memory.data<i16>([64, 45, 0, -45, -64, -45, 0, 45], 16);
const SINES: usize = memory.data<i16>([0, 45, 64, 45, 0, -45, -64, -45], 16);
export const INK_WEIGHTS: usize = memory.data(64, 16);
export const PEAK: usize = memory.data(16, 16);
export const FEATURES: usize = (__heap_base + 63) & ~63;
export const GLYPHS: usize = FEATURES + (MAX_WIDTH + 32) * COLUMN_BYTES;
export const SCORES: usize = GLYPHS + MAX_GLYPHS * GLYPH_BYTES;
export const ENERGY: usize = SCORES + MAX_GLYPHS * LINE_BYTES;
const WINDOW_SUMS: usize = ENERGY + LINE_BYTES;
const WINDOW_SQUARES: usize = WINDOW_SUMS + (MAX_COLUMNS + 1) * LINE_BYTES;
const INK: usize = WINDOW_SQUARES + (MAX_COLUMNS + 1) * LINE_BYTES;
const GRADIENTS: usize = INK + MAX_WIDTH * INK_COLUMN_BYTES;
/** Four strip rows are made at a time: first one after another, then side by side, each pixel after its running sum. */
const MIXED_ROWS: usize = GRADIENTS + 3 * INK_COLUMN_BYTES;
const SUMMED_ROWS: usize = MIXED_ROWS + 4 * SOURCE_ROW_BYTES;
/** The crop's RGBA, followed by room for as many floats. */
export const SOURCE: usize = SUMMED_ROWS + 8 * SOURCE_ROW_BYTES;

let width = 0;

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

function total(lanes: v128): i32 {
  const halves = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

function pairTotals(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7));
}

function topCell(x: i32, shift: i32): usize {
  return FEATURES + x * COLUMN_BYTES + (MIDDLE_ROW - CELL_ROWS + 1 + shift) * 16;
}

/** For each number of columns and each left edge, the sum and the sum of squares of that window. */
function sumWindows(shift: i32): void {
  for (let x = 0; x < width + 8; x++) {
    let sums = i16x8.splat(0);
    let squares = i32x4.splat(0);
    const column = topCell(x, shift);
    for (let row = 0; row < CELL_ROWS; row++) {
      const cell = v128.load(column + row * 32);
      sums = i16x8.add(sums, cell);
      squares = i32x4.add(squares, i32x4.dot_i16x8_s(cell, cell));
    }
    store<f32>(WINDOW_SUMS + x * 4, <f32>total(i32x4.extadd_pairwise_i16x8_u(sums)), LINE_BYTES);
    store<f32>(WINDOW_SQUARES + x * 4, <f32>total(squares), LINE_BYTES);
  }
  for (let columns = 2; columns <= MAX_COLUMNS; columns++) {
    widenWindows(WINDOW_SUMS, columns);
    widenWindows(WINDOW_SQUARES, columns);
  }
}

function widenWindows(table: usize, columns: i32): void {
  const line = table + columns * LINE_BYTES;
  const added = table + LINE_BYTES + (columns - 1) * 8;
  for (let at = 0; at < width * 4; at += 16) {
    v128.store(line + at, f32x4.add(v128.load(line - LINE_BYTES + at), v128.load(added + at)));
  }
}

/** The dot products of one glyph with four neighbouring windows. */
function fourDots(glyph: usize, columns: i32, window: usize): v128 {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let column = 0; column < columns; column++) {
    let cells = glyph + 16 + column * CELL_ROWS * 16;
    let at = window + column * 2 * COLUMN_BYTES;
    for (const end = cells + CELL_ROWS * 16; cells < end; cells += 32, at += 64) {
      const upper = v128.load(cells);
      const lower = v128.load(cells, 16);
      a = i32x4.add(a, twoDots(upper, lower, v128.load(at), v128.load(at, 32)));
      b = i32x4.add(b, twoDots(upper, lower, v128.load(at, COLUMN_BYTES), v128.load(at, COLUMN_BYTES + 32)));
      c = i32x4.add(c, twoDots(upper, lower, v128.load(at, 2 * COLUMN_BYTES), v128.load(at, 2 * COLUMN_BYTES + 32)));
      d = i32x4.add(d, twoDots(upper, lower, v128.load(at, 3 * COLUMN_BYTES), v128.load(at, 3 * COLUMN_BYTES + 32)));
    }
  }
  return f32x4.convert_i32x4_s(pairTotals(pairTotals(a, b), pairTotals(c, d)));
}

function twoDots(a: v128, b: v128, withA: v128, withB: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(a, withA), i32x4.dot_i16x8_s(b, withB));
}

function scanGlyph(index: i32, shift: i32): void {
  const glyph = GLYPHS + index * GLYPH_BYTES;
  const columns = <i32>load<f32>(glyph);
  const perValue = f32x4.splat(<f32>1 / <f32>(columns * CELL_ROWS * 8));
  const perNorm = v128.load32_splat(glyph, 8);
  const one = f32x4.splat(1);
  const leastNorm = LEAST_SCANNED_SCORE / (load<f32>(glyph, 8) * load<f32>(glyph, 12));
  const leastSpread = f32x4.splat(leastNorm * leastNorm);
  for (let x = PAD; x < width - PAD; x += 4) {
    const left = x - columns + 1;
    const sums = v128.load(WINDOW_SUMS + columns * LINE_BYTES + left * 4);
    const means = f32x4.mul(sums, perValue);
    const spread = f32x4.sub(v128.load(WINDOW_SQUARES + columns * LINE_BYTES + left * 4), f32x4.mul(sums, means));
    if (!v128.any_true(f32x4.ge(spread, leastSpread))) continue;
    const dots = fourDots(glyph, columns, topCell(left, shift));
    const along = f32x4.mul(f32x4.sub(dots, f32x4.mul(means, v128.load32_splat(glyph, 4))), perNorm);
    const fit = f32x4.div(along, f32x4.sqrt(f32x4.pmax(spread, one)));
    // Too faint a match counts for less, which is what tells an unlit seven-segment 8 from a lit one.
    const strength = f32x4.mul(f32x4.mul(along, perNorm), v128.load32_splat(glyph, 12));
    const score = f32x4.mul(fit, f32x4.pmin(f32x4.pmax(strength, f32x4.splat(0)), one));
    const out = SCORES + index * LINE_BYTES + x * 4;
    v128.store(out, f32x4.pmax(v128.load(out), score));
  }
}

/** Fills SCORES with each glyph's best score at each centre, over vertical shifts up to `reach`, and fills ENERGY. */
export function scan(count: i32, reach: i32): void {
  for (let index = 0; index < count; index++) memory.fill(SCORES + index * LINE_BYTES, 0, width * 4);
  for (let shift = -reach; shift <= reach; shift += 2) {
    sumWindows(shift);
    if (shift === 0) memory.copy(ENERGY, WINDOW_SQUARES + LINE_BYTES, width * 4);
    for (let index = 0; index < count; index++) scanGlyph(index, shift);
  }
}

let lastContrast: f32 = 0;

/** The normalised correlation coefficient of one glyph with the window centred at `x`. */
export function correlate(index: i32, x: i32, shift: i32): f32 {
  if (x < PAD - 2 || x > width - PAD + 1 || abs(shift) > MAX_SHIFT) return -1;
  const glyph = GLYPHS + index * GLYPH_BYTES;
  const columns = <i32>load<f32>(glyph);
  let dots = i32x4.splat(0);
  let sums = dots;
  let squares: f64 = 0;
  for (let column = 0; column < columns; column++) {
    const cells = glyph + 16 + column * CELL_ROWS * 16;
    const at = topCell(x - columns + 1 + column * 2, shift);
    let columnSums = i16x8.splat(0);
    let columnSquares = i32x4.splat(0);
    for (let row = 0; row < CELL_ROWS; row++) {
      const cell = v128.load(at + row * 32);
      dots = i32x4.add(dots, i32x4.dot_i16x8_s(cell, v128.load(cells + row * 16)));
      columnSums = i16x8.add(columnSums, cell);
      columnSquares = i32x4.add(columnSquares, i32x4.dot_i16x8_s(cell, cell));
    }
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(columnSums));
    squares += <f64>total(columnSquares);
  }
  const sum = <f64>total(sums);
  const mean = sum / <f64>(columns * CELL_ROWS * 8);
  const perNorm = <f64>load<f32>(glyph, 8);
  const along = (<f64>total(dots) - mean * <f64>load<f32>(glyph, 4)) * perNorm;
  lastContrast = <f32>(along * perNorm);
  return <f32>(along / sqrt<f64>(max<f64>(squares - sum * mean, 1)));
}

/** How far from the middle of three scores the top of their parabola lies. */
function vertex(before: f32, middle: f32, after: f32): f32 {
  const bend = middle * 2 - before - after;
  if (before === -1 || after === -1 || bend <= 0) return 0;
  return min<f32>(max<f32>((after - before) / (bend * 2), -0.5), 0.5);
}

/** Climbs to a glyph's best fit within `reach` of `startX`. PEAK gets the fit, x, shift and contrast, between pixels. */
export function climb(index: i32, startX: i32, startShift: i32, reach: i32): void {
  let x = startX;
  let shift = startShift;
  let fit = correlate(index, x, shift);
  let contrast = lastContrast;
  while (true) {
    const left = correlate(index, x - 1, shift);
    const right = correlate(index, x + 1, shift);
    const up = correlate(index, x, shift - 1);
    const down = correlate(index, x, shift + 1);
    const step = left > right ? -1 : 1;
    const sideways = abs(x + step - startX) <= reach ? max(left, right) : <f32>-1;
    if (max(sideways, max(up, down)) <= fit) {
      const across = vertex(left, fit, right);
      const below = vertex(up, fit, down);
      store<f32>(PEAK, min<f32>(fit + ((right - left) * across + (down - up) * below) / 4, 1));
      store<f32>(PEAK, <f32>x + across, 4);
      store<f32>(PEAK, <f32>shift + below, 8);
      store<f32>(PEAK, contrast, 12);
      return;
    }
    if (sideways > max(up, down)) x += step;
    else shift += up > down ? -1 : 1;
    fit = correlate(index, x, shift);
    contrast = lastContrast;
  }
}
