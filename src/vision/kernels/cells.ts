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
