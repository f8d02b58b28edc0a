// The mean colour of each cell of a grid, in AssemblyScript.

export function heapStart(): usize {
  return __heap_base;
}

/** The sums of red, green, blue and alpha. */
function sumOf(pixels: usize, rowBytes: i32, width: i32, height: i32): v128 {
  let sums = i32x4.splat(0);
  for (let row = pixels, y = 0; y < height; y++, row += rowBytes) {
    let at = row;
    const end = row + 4 * width;
    for (; at + 16 <= end; at += 16) {
      const four = v128.load(at);
      const two = i16x8.add(i16x8.extend_low_i8x16_u(four), i16x8.extend_high_i8x16_u(four));
      sums = i32x4.add(sums, i32x4.add(i32x4.extend_low_i16x8_u(two), i32x4.extend_high_i16x8_u(two)));
    }
    for (; at < end; at += 4)
      sums = i32x4.add(sums, i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(at))));
  }
  return sums;
}

/** A cell is at least one pixel. Means are rounded down. */
export function cellMeans(pixels: usize, width: i32, height: i32, columns: i32, rows: i32, out: usize): void {
  for (let row = 0; row < rows; row++) {
    const top = (row * height) / rows;
    const down = max(1, ((row + 1) * height) / rows - top);
    for (let column = 0, left = 0; column < columns; column++, out += 4) {
      const right = ((column + 1) * width) / columns;
      const across = max(1, right - left);
      const sums = sumOf(pixels + 4 * (top * width + left), 4 * width, across, down);
      const count = <u32>(across * down);
      store<u8>(out, <u32>i32x4.extract_lane(sums, 0) / count);
      store<u8>(out, <u32>i32x4.extract_lane(sums, 1) / count, 1);
      store<u8>(out, <u32>i32x4.extract_lane(sums, 2) / count, 2);
      store<u8>(out, 255, 3);
      left = right;
    }
  }
}

function colourAt(pixel: usize): v128 {
  return f32x4.convert_i32x4_u(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(pixel))));
}

function scaled(colour: v128, share: f64): v128 {
  return f32x4.mul(colour, f32x4.splat(<f32>share));
}

/** The mean of a box whose edges may cut through pixels, which count by their share. Gives RGBA, red lowest. */
export function boxMean(pixels: usize, width: i32, left: f64, right: f64, top: f64, bottom: f64): u32 {
  const first = <i32>floor(left);
  const last = <i32>ceil(right) - 1;
  let sums = f32x4.splat(0);
  for (let y = <i32>floor(top); <f64>y < bottom; y++) {
    const row = pixels + 4 * y * width;
    const whole = f32x4.convert_i32x4_u(inline.always(sumOf(row + 4 * first, 0, last + 1 - first, 1)));
    const outside = f32x4.add(
      scaled(colourAt(row + 4 * first), left - first),
      scaled(colourAt(row + 4 * last), last + 1 - right),
    );
    sums = f32x4.add(sums, scaled(f32x4.sub(whole, outside), min(bottom, <f64>y + 1) - max(top, <f64>y)));
  }
  const means = i32x4.trunc_sat_f32x4_u(f32x4.nearest(scaled(sums, 1 / ((right - left) * (bottom - top)))));
  const narrow = i16x8.narrow_i32x4_u(means, means);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(narrow, narrow), 0);
}
