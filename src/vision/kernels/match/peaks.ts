// Picks the places worth following from a map of scores. The map has a border of -Infinity.

export function highestScore(scores: usize, scoreStride: usize, places: usize, rows: i32): f32 {
  let best = f32x4.splat(-Infinity);
  for (let row = 0; row < rows; row++, scores += scoreStride * 4) {
    for (let at: usize = 0; at < places * 4; at += 16) best = f32x4.pmax(best, v128.load(scores + at));
  }
  best = f32x4.pmax(best, i32x4.shuffle(best, best, 2, 3, 0, 1));
  return max(f32x4.extract_lane(best, 0), f32x4.extract_lane(best, 1));
}

function highestOfTwo(a: usize, b: usize): v128 {
  return f32x4.pmax(v128.load(a), v128.load(b));
}

/** Of equal neighbours, the first wins. */
function beats(here: v128, earlier: v128, later: v128): v128 {
  return v128.and(f32x4.gt(here, earlier), f32x4.ge(here, later));
}

/**
 * Lists the local maxima from `floor` up, and from `ridgeFloor` up also the places that top only their row or column.
 * Each is an f64 that sorts best first: its shortfall from 1 in 65536ths, times 2^32, plus its index.
 */
export function listPeaks(
  scores: usize,
  scoreStride: usize,
  places: usize,
  rows: usize,
  floor: f32,
  ridgeFloor: f32,
  out: usize,
): i32 {
  const rowBytes = scoreStride * 4;
  let count = 0;
  for (let row: usize = 0; row < rows; row++) {
    for (let x: usize = 0; x < places; x += 4) {
      const at = scores + row * rowBytes + x * 4;
      const here = v128.load(at);
      const isHigh = f32x4.ge(here, f32x4.splat(floor));
      if (!v128.any_true(isHigh)) continue;
      const above = at - rowBytes;
      const below = at + rowBytes;
      const topsRow = beats(here, v128.load(at - 4), v128.load(at + 4));
      const topsColumn = beats(here, v128.load(above), v128.load(below));
      const topsCorners = beats(here, highestOfTwo(above - 4, above + 4), highestOfTwo(below - 4, below + 4));
      const isPeak = v128.and(v128.and(topsRow, topsColumn), topsCorners);
      const isRidge = v128.and(v128.or(topsRow, topsColumn), f32x4.ge(here, f32x4.splat(ridgeFloor)));
      for (let lanes = i32x4.bitmask(v128.and(isHigh, v128.or(isPeak, isRidge))); lanes !== 0; lanes &= lanes - 1) {
        const lane = <usize>ctz(lanes);
        const shortfall = <u64>(max<f32>(0, 1 - load<f32>(at + lane * 4)) * 65536);
        store<f64>(out + <usize>count * 8, <f64>((shortfall << 32) | <u64>(row * scoreStride + x + lane)));
        count++;
      }
    }
  }
  return count;
}
