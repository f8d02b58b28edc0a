// Correlates glyph templates with the strip.
import { width } from './directions';
import {
  CELL_ROWS,
  COLUMN_BYTES,
  ENERGY,
  FEATURES,
  GLYPH_BYTES,
  GLYPHS,
  LINE_BYTES,
  MAX_COLUMNS,
  MAX_SHIFT,
  MIDDLE_ROW,
  PAD,
  PEAK,
  SCORES,
  WINDOW_SQUARES,
  WINDOW_SUMS,
} from './layout';

/** Under every glyph's floor. Where the edges are too faint for a higher score, the scan leaves 0. */
const LEAST_SCANNED_SCORE: f32 = 0.3;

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
