// Turns RGBA into the planes and block sums that the search and the colour check read.

function weighFour(source: usize, redBlue: v128, green: v128, bias: v128): v128 {
  const pixels = v128.load(source);
  const even = i32x4.dot_i16x8_s(v128.and(pixels, i16x8.splat(255)), redBlue);
  const odd = i32x4.dot_i16x8_s(i16x8.shr_u(pixels, 8), green);
  return i32x4.shr_s(i32x4.add(i32x4.add(even, odd), bias), 15);
}

/** RGBA to one channel. The weights and the bias are in 32768ths. */
export function project(
  source: usize,
  width: usize,
  rows: i32,
  target: usize,
  stride: usize,
  red: i32,
  green: i32,
  blue: i32,
  bias: i32,
): void {
  const redBlue = i32x4.splat((red & 0xffff) | (blue << 16));
  const greens = i32x4.splat(green & 0xffff);
  const biases = i32x4.splat(bias);
  for (let row = 0; row < rows; row++, source += width * 4, target += stride) {
    for (let x: usize = 0; x < width; x += 16) {
      const at = source + x * 4;
      const a = inline.always(weighFour(at, redBlue, greens, biases));
      const b = inline.always(weighFour(at + 16, redBlue, greens, biases));
      const c = inline.always(weighFour(at + 32, redBlue, greens, biases));
      const d = inline.always(weighFour(at + 48, redBlue, greens, biases));
      v128.store(target + x, i8x16.narrow_i16x8_u(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
    }
  }
}

/** Rounded means of 2x2 pixels. `width` and `rows` are the target's. */
export function halve(source: usize, sourceStride: usize, target: usize, stride: usize, width: usize, rows: i32): void {
  for (let row = 0; row < rows; row++, source += sourceStride * 2, target += stride) {
    for (let x: usize = 0; x < width; x += 8) {
      const upper = i16x8.extadd_pairwise_i8x16_u(v128.load(source + x * 2));
      const lower = i16x8.extadd_pairwise_i8x16_u(v128.load(source + sourceStride + x * 2));
      const means = i16x8.shr_u(i16x8.add(i16x8.add(upper, lower), i16x8.splat(2)), 2);
      v128.store64_lane(target + x, i8x16.narrow_i16x8_u(means, means), 0);
    }
  }
}

/** For a strip of RGBA rows, writes four u16 for every 8 columns: the sums of red, blue and green, and the count. */
export function blockSums(source: usize, width: usize, rows: usize, mask: usize, maskStride: usize, out: usize): void {
  for (let x: usize = 0; x < width; x += 8, out += 8) {
    let redBlue = i32x4.splat(0);
    let greenCount = redBlue;
    for (let part: usize = 0; part < rows * 2; part++) {
      const column = x + (part & 1) * 4;
      const counts = i32x4.extend_low_i16x8_s(v128.load8x8_s(mask + (part >> 1) * maskStride + column));
      const colours = v128.and(v128.load(source + ((part >> 1) * width + column) * 4), i32x4.splat(0xffffff));
      const pixels = v128.and(v128.or(colours, i32x4.splat(0x1000000)), counts);
      redBlue = i16x8.add(redBlue, v128.and(pixels, i16x8.splat(255)));
      greenCount = i16x8.add(greenCount, i16x8.shr_u(pixels, 8));
    }
    const pairs = i16x8.add(
      i32x4.shuffle(redBlue, greenCount, 0, 4, 1, 5),
      i32x4.shuffle(redBlue, greenCount, 2, 6, 3, 7),
    );
    v128.store64_lane(out, i16x8.add(pairs, i32x4.shuffle(pairs, pairs, 2, 3, 0, 1)), 0);
  }
}
