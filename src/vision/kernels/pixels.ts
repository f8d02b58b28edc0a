// AssemblyScript. The two lossless packings of ../../recording/exact-pixels.ts; docs/formats.md defines their bytes.
// Every buffer needs 128 spare bytes after it, as rows and blocks are handled in whole vectors.

export const FREE: usize = (__heap_base + 63) & ~63;

const OPAQUE: u32 = 0xff000000;

/** Each pixel's green, in the places of its red and blue. */
function greens(pixels: v128): v128 {
  return i8x16.swizzle(pixels, i8x16(1, -1, 1, -1, 5, -1, 5, -1, 9, -1, 9, -1, 13, -1, 13, -1));
}

/** Writes three bytes a pixel: its difference from the one on its left, with green's taken out of red and blue. */
export function toDifferences(pixels: usize, width: i32, height: i32, out: usize): void {
  for (let y = 0; y < height; y++) {
    const row = pixels + y * width * 4;
    let before = i32x4.splat(y === 0 ? 0 : load<i32>(row - width * 4));
    for (let x = 0; x < width; x += 4) {
      const four = v128.load(row + x * 4);
      const change = i8x16.sub(four, v128.shuffle<i32>(before, four, 3, 4, 5, 6));
      const bytes = i8x16.sub(change, greens(change));
      v128.store(
        out + (y * width + x) * 3,
        v128.shuffle<i8>(bytes, bytes, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0),
      );
      before = four;
    }
  }
}

export function fromDifferences(bytes: usize, width: i32, height: i32, pixels: usize): void {
  const zero = i32x4.splat(0);
  for (let y = 0; y < height; y++) {
    const row = pixels + y * width * 4;
    let before = i32x4.splat(y === 0 ? OPAQUE : load<u32>(row - width * 4));
    for (let x = 0; x < width; x += 4) {
      const packed = v128.load(bytes + (y * width + x) * 3);
      let sums = i8x16.swizzle(packed, i8x16(0, 1, 2, -1, 3, 4, 5, -1, 6, 7, 8, -1, 9, 10, 11, -1));
      sums = i8x16.add(sums, greens(sums));
      sums = i8x16.add(sums, v128.shuffle<i32>(zero, sums, 3, 4, 5, 6));
      sums = i8x16.add(sums, v128.shuffle<i32>(zero, sums, 2, 3, 4, 5));
      sums = i8x16.add(sums, before);
      v128.store(row + x * 4, sums);
      before = v128.shuffle<i32>(sums, sums, 3, 3, 3, 3);
    }
  }
}

/** How many pixels have the colour of the one before them, counted in whole fours. */
export function countRepeats(pixels: usize, count: i32): i32 {
  let repeats = 0;
  for (let at = 1; at + 4 <= count; at += 4) {
    const change = v128.xor(v128.load(pixels + at * 4), v128.load(pixels + at * 4 - 4));
    repeats += popcnt(i32x4.bitmask(i32x4.eq(i32x4.shl(change, 8), i32x4.splat(0))));
  }
  return repeats;
}

/** Folds the sign into the lowest bit, writes the planes up to the highest that is set, and returns their number. */
function writePlanes(values: v128, out: usize): i32 {
  let rest = v128.xor(i8x16.shl(values, 1), i8x16.shr_s(values, 7));
  let planes = 0;
  for (; v128.any_true(rest); planes++) {
    store<u16>(out + planes * 2, i8x16.bitmask(i8x16.shl(rest, 7)));
    rest = i8x16.shr_u(rest, 1);
  }
  return planes;
}

/** For each number of planes, the order that puts their low bytes in one half of a vector and their high in the other. */
const PLANE_ORDERS: usize = memory.data(9 * 16, 16);
for (let at = 0; at < 9 * 16; at++) {
  store<u8>(PLANE_ORDERS + at, (at & 7) < at >> 4 ? (at & 7) * 2 + ((at >> 3) & 1) : 0x80);
}
const SWAP_MASKS: usize = memory.data<u32>([0x00aa00aa, 0x00aa00aa, 0xcccc, 0xcccc, 0xf0f0f0f0, 0], 16);

/** Swaps the masked bits of each half with those `distance` above them. */
function swapBits(bits: v128, distance: i32, mask: v128): v128 {
  const differing = v128.and(v128.xor(bits, i64x2.shr_u(bits, distance)), mask);
  return v128.xor(v128.xor(bits, differing), i64x2.shl(differing, distance));
}

/** Turns planes into bytes by transposing two squares of 8x8 bits, which needs no branch on their number. */
function readPlanes(from: usize, planes: i32): v128 {
  let bits = i8x16.swizzle(v128.load(from), v128.load(PLANE_ORDERS + planes * 16));
  bits = inline.always(swapBits(bits, 7, v128.load64_splat(SWAP_MASKS)));
  bits = inline.always(swapBits(bits, 14, v128.load64_splat(SWAP_MASKS, 8)));
  bits = inline.always(swapBits(bits, 28, v128.load64_splat(SWAP_MASKS, 16)));
  const half = i8x16.avgr_u(bits, i8x16.splat(0));
  // An odd value stands for minus its half, rounded up.
  const odd = i8x16.ne(i8x16.add(half, half), bits);
  return i8x16.sub(v128.xor(half, odd), odd);
}

function evenBytes(a: v128, b: v128): v128 {
  return v128.shuffle<i8>(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

function oddBytes(a: v128, b: v128): v128 {
  return v128.shuffle<i8>(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
}

/** Packs the pixels in bit planes, spoiling them, and returns the length written. */
export function toPlanes(pixels: usize, width: i32, height: i32, out: usize): i32 {
  const rowBytes = width * 4;
  const length = rowBytes * height;
  let at = length;
  for (; at - 16 >= rowBytes; at -= 16) {
    v128.store(pixels + at - 16, i8x16.sub(v128.load(pixels + at - 16), v128.load(pixels + at - 16 - rowBytes)));
  }
  while (--at >= 4)
    store<u8>(pixels + at, load<u8>(pixels + at) - load<u8>(pixels + at - (at < rowBytes ? 4 : rowBytes)));
  memory.fill(pixels + length, 0, 64);

  let next = out;
  for (let block = pixels; block < pixels + length; block += 64) {
    const a = v128.load(block);
    const b = v128.load(block, 16);
    const c = v128.load(block, 32);
    const d = v128.load(block, 48);
    const first = evenBytes(a, b);
    const second = evenBytes(c, d);
    const green = evenBytes(oddBytes(a, b), oddBytes(c, d));
    const greenPlanes = writePlanes(green, next + 2);
    const redPlanes = writePlanes(i8x16.sub(evenBytes(first, second), green), next + 2 + greenPlanes * 2);
    const bluePlanes = writePlanes(i8x16.sub(oddBytes(first, second), green), next + 2 + (greenPlanes + redPlanes) * 2);
    store<u16>(next, greenPlanes | (redPlanes << 4) | (bluePlanes << 8));
    next += 2 + (greenPlanes + redPlanes + bluePlanes) * 2;
  }
  return <i32>(next - out);
}

function lowPairs(a: v128, b: v128): v128 {
  return v128.shuffle<i8>(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highPairs(a: v128, b: v128): v128 {
  return v128.shuffle<i8>(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** False unless the bytes hold exactly this many pixels. */
export function fromPlanes(bytes: usize, byteCount: i32, width: i32, height: i32, pixels: usize): bool {
  const rowBytes = width * 4;
  const length = rowBytes * height;
  const zero = i8x16.splat(0);
  let next = bytes;
  for (let block = pixels; block < pixels + length; block += 64) {
    if (next >= bytes + byteCount) return false;
    const counts = <i32>load<u16>(next);
    const greenPlanes = counts & 15;
    const redPlanes = (counts >> 4) & 15;
    const bluePlanes = counts >> 8;
    if (max(greenPlanes, max(redPlanes, bluePlanes)) > 8) return false;
    const green = inline.always(readPlanes(next + 2, greenPlanes));
    const red = i8x16.add(inline.always(readPlanes(next + 2 + greenPlanes * 2, redPlanes)), green);
    const blue = i8x16.add(inline.always(readPlanes(next + 2 + (greenPlanes + redPlanes) * 2, bluePlanes)), green);
    next += 2 + (greenPlanes + redPlanes + bluePlanes) * 2;
    v128.store(block, lowPairs(lowPairs(red, blue), lowPairs(green, zero)));
    v128.store(block, highPairs(lowPairs(red, blue), lowPairs(green, zero)), 16);
    v128.store(block, lowPairs(highPairs(red, blue), highPairs(green, zero)), 32);
    v128.store(block, highPairs(highPairs(red, blue), highPairs(green, zero)), 48);
  }

  store<u8>(pixels, 255, 3);
  let at = 4;
  // A row of under four pixels is shorter than a vector, which would read what it has yet to write.
  for (const end = width < 4 ? length : rowBytes; at < end; at++) {
    store<u8>(pixels + at, load<u8>(pixels + at) + load<u8>(pixels + at - (at < rowBytes ? 4 : rowBytes)));
  }
  for (; at < length; at += 16)
    v128.store(pixels + at, i8x16.add(v128.load(pixels + at), v128.load(pixels + at - rowBytes)));
  return next === bytes + byteCount;
}
