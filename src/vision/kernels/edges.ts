// The inner loops of seeking an object by its edges. WebAssembly fixes the rounding, so all machines agree.
// Loops work in whole vectors: callers leave 64 spare bytes after each buffer.
// A field is six planes of 16-bit slopes, at most 127 long together: red, green and blue across, then down.

export function heapStart(): usize {
  return __heap_base;
}

/** RGBA to half its width and height. */
export function halve(source: usize, width: usize, height: usize, target: usize): void {
  for (let y: usize = 0; y < height >> 1; y++) {
    for (let x: usize = 0; x < width >> 1; x += 2) {
      const at = source + (2 * y * width + 2 * x) * 4;
      const mean = i8x16.avgr_u(v128.load(at), v128.load(at + width * 4));
      const even = i32x4.shuffle(mean, mean, 0, 2, 0, 2);
      const odd = i32x4.shuffle(mean, mean, 1, 3, 1, 3);
      v128.store64_lane(target + (y * (width >> 1) + x) * 4, i8x16.avgr_u(even, odd), 0);
    }
  }
}

function channelAt(address: usize): v128 {
  return v128.and(v128.load(address), i32x4.splat(255));
}

/** The Sobel slope of one channel of four pixels. `step` leads along the slope, and `side` across it. */
function slope(at: usize, step: usize, side: usize): v128 {
  const middle = i32x4.shl(i32x4.sub(channelAt(at + step), channelAt(at - step)), 1);
  const one = i32x4.sub(channelAt(at + side + step), channelAt(at + side - step));
  const other = i32x4.sub(channelAt(at - side + step), channelAt(at - side - step));
  return f32x4.convert_i32x4_s(i32x4.add(middle, i32x4.add(one, other)));
}

function squares(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, a), f32x4.add(f32x4.mul(b, b), f32x4.mul(c, c)));
}

function storeScaled(address: usize, slopes: v128, scale: v128): void {
  const whole = i32x4.trunc_sat_f32x4_s(f32x4.mul(slopes, scale));
  v128.store64_lane(address, i16x8.narrow_i32x4_s(whole, whole), 0);
}

/** Makes the field of an RGBA image. Edges from `fullStrength` up get the full length. The border is left undefined. */
export function measure(
  source: usize,
  width: usize,
  height: usize,
  field: usize,
  plane: usize,
  fullStrength: f32,
): void {
  const row = width * 4;
  for (let pixel = width + 1; pixel < width * (height - 1) - 1; pixel += 4) {
    const at = source + pixel * 4;
    const redAcross = slope(at, 4, row);
    const greenAcross = slope(at + 1, 4, row);
    const blueAcross = slope(at + 2, 4, row);
    const redDown = slope(at, row, 4);
    const greenDown = slope(at + 1, row, 4);
    const blueDown = slope(at + 2, row, 4);
    const energy = f32x4.add(squares(redAcross, greenAcross, blueAcross), squares(redDown, greenDown, blueDown));
    const scale = f32x4.div(f32x4.splat(127), f32x4.pmax(f32x4.sqrt(energy), f32x4.splat(fullStrength)));
    const out = field + pixel * 2;
    storeScaled(out, redAcross, scale);
    storeScaled(out + plane, greenAcross, scale);
    storeScaled(out + 2 * plane, blueAcross, scale);
    storeScaled(out + 3 * plane, redDown, scale);
    storeScaled(out + 4 * plane, greenDown, scale);
    storeScaled(out + 5 * plane, blueDown, scale);
  }
}

function votes(at: usize, plane: usize, weights: usize): v128 {
  let sum = i16x8.splat(0);
  for (let slope: usize = 0; slope < 6; slope++) {
    sum = i16x8.add(sum, i16x8.mul(v128.load(at + slope * plane), v128.load16_splat(weights + slope * 2)));
  }
  return i16x8.shr_s(sum, 7);
}

/**
 * Scores `places` neighbouring places from `start` in a field, and lists the column and the sum of each that keeps
 * `pace`. A point is 16 bytes: its offset, then its six slopes. A vote is at most 126. Returns the length of the list.
 */
export function scanRow(
  start: usize,
  plane: usize,
  places: i32,
  points: usize,
  pointCount: i32,
  pace: i32,
  patience: i32,
  list: usize,
): i32 {
  let listed = 0;
  for (let x = 0; x < places; x += 8) {
    let sums = i16x8.splat(0);
    let alive = i16x8.splat(-1);
    for (let index = 0; index < pointCount && v128.any_true(alive); index++) {
      const point = points + <usize>index * 16;
      sums = i16x8.add(sums, votes(start + <usize>x * 2 + load<u32>(point), plane, point + 4));
      alive = v128.and(alive, i16x8.ge_s(sums, i16x8.splat(<i16>(pace * (index + 1) - patience))));
    }
    let lanes = i16x8.bitmask(v128.and(alive, i16x8.gt_s(sums, i16x8.splat(<i16>(pace * pointCount)))));
    if (lanes === 0) continue;
    const spare = list + <usize>places * 8;
    v128.store(spare, sums);
    for (let lane = 0; lanes !== 0 && x + lane < places; lane++, lanes >>= 1) {
      if ((lanes & 1) === 0) continue;
      store<i32>(list + <usize>listed * 8, x + lane);
      store<i32>(list + <usize>listed * 8, load<i16>(spare + <usize>lane * 2), 4);
      listed++;
    }
  }
  return listed;
}
