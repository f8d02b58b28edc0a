// The inner loops of fitting an object's cells of colour to a view. A vector holds red, green, blue and a fourth value.
// A mosaic is its columns and rows, with a ring of empty cells round them, then from byte 16 the cells: the object's
// colour times its cover, and that cover. Room for as many seen colours, and for one ground a row, follows.

/** Ripples and glints differ in brightness and hardly in hue. */
const BRIGHTNESS_WEIGHT: f32 = 0.25;
/** The light may be this much dimmer or brighter than in the picture, and each primary this much more so. */
const DIMMEST: f32 = 0.25;
const BRIGHTEST: f32 = 1.8;
const MOST_TINT: f32 = 1.3;
/** In levels. What stands out less than this from its ground cannot fit well. */
const NOISE: f32 = 4;

let sums: usize = 0;
let viewWidth: i32 = 0;
let viewHeight: i32 = 0;

export function heapStart(): usize {
  return __heap_base;
}

/** Makes the running sums of an RGBA image, which give the mean colour of any box in four reads. */
export function setView(pixels: usize, width: i32, height: i32, target: usize): void {
  sums = target;
  viewWidth = width;
  viewHeight = height;
  const row = <usize>(width + 1) * 16;
  memory.fill(target, 0, row);
  for (let y = 0; y < height; y++) {
    let at = target + <usize>(y + 1) * row;
    let running = i32x4.splat(0);
    v128.store(at, running);
    for (let x = 0; x < width; x++, pixels += 4) {
      at += 16;
      running = i32x4.add(running, i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(pixels))));
      v128.store(at, i32x4.add(running, v128.load(at - row)));
    }
  }
}

function colourSum(colour: v128): f32 {
  return f32x4.extract_lane(colour, 0) + f32x4.extract_lane(colour, 1) + f32x4.extract_lane(colour, 2);
}

function squared(difference: v128): f32 {
  const brightness = colourSum(difference);
  return colourSum(f32x4.mul(difference, difference)) - ((1 - BRIGHTNESS_WEIGHT) / 3) * brightness * brightness;
}

function within(edge: f32, least: i32, most: i32): i32 {
  return max(least, min(most, <i32>(edge + 0.5)));
}

/** The ground is taken row by row from the two sides, since water changes with distance and may end at a line. */
function readCells(columns: i32, rows: i32, x: f32, y: f32, across: f32, down: f32, seen: usize, grounds: usize): void {
  const line = <usize>(viewWidth + 1) * 16;
  for (let row = 0; row < rows; row++) {
    const top = within(y + <f32>(row - 1) * down, 0, viewHeight - 1);
    const bottom = within(y + <f32>row * down, top + 1, viewHeight);
    const above = sums + <usize>top * line;
    const below = sums + <usize>bottom * line;
    const first = seen;
    for (let column = 0; column < columns; column++, seen += 16) {
      const left = within(x + <f32>(column - 1) * across, 0, viewWidth - 1);
      const right = within(x + <f32>column * across, left + 1, viewWidth);
      const far = i32x4.sub(v128.load(below + <usize>right * 16), v128.load(above + <usize>right * 16));
      const near = i32x4.sub(v128.load(below + <usize>left * 16), v128.load(above + <usize>left * 16));
      const area = f32x4.splat(<f32>((right - left) * (bottom - top)));
      v128.store(seen, f32x4.div(f32x4.convert_i32x4_s(i32x4.sub(far, near)), area));
    }
    v128.store(
      grounds + <usize>row * 16,
      f32x4.mul(f32x4.add(v128.load(first), v128.load(seen - 16)), f32x4.splat(0.5)),
    );
  }
}

/**
 * The share of all that stands out from the ground in a box which the object explains, when it is lit to suit.
 * That light and the ground of the middle row are written to `out`.
 */
export function fit(mosaic: usize, x: f32, y: f32, width: f32, height: f32, out: usize): f32 {
  const columns = load<i32>(mosaic);
  const rows = load<i32>(mosaic, 4);
  const cells = mosaic + 16;
  const bytes = <usize>(columns * rows) * 16;
  const grounds = cells + 2 * bytes;
  readCells(columns, rows, x, y, width / <f32>(columns - 2), height / <f32>(rows - 2), cells + bytes, grounds);

  let agreed = f32x4.splat(0);
  let own = f32x4.splat(1e-6);
  let standingOut: f32 = 0;
  for (let row = 0, at = cells; row < rows; row++) {
    const ground = v128.load(grounds + <usize>row * 16);
    for (let column = 0; column < columns; column++, at += 16) {
      const colour = v128.load(at);
      const difference = f32x4.sub(v128.load(at + bytes), ground);
      standingOut += squared(difference);
      // What is left of the seen colour for the object to account for.
      const shown = f32x4.add(difference, f32x4.mul(v128.load32_splat(at + 12), ground));
      v128.store(at + bytes, shown);
      agreed = f32x4.add(agreed, f32x4.mul(colour, shown));
      own = f32x4.add(own, f32x4.mul(colour, colour));
    }
  }
  const level = max(DIMMEST, min(BRIGHTEST, colourSum(agreed) / colourSum(own)));
  const light = f32x4.pmax(
    f32x4.splat(level / MOST_TINT),
    f32x4.pmin(f32x4.splat(level * MOST_TINT), f32x4.div(agreed, own)),
  );
  let unexplained: f32 = 0;
  for (let at = cells; at < cells + bytes; at += 16) {
    unexplained += squared(f32x4.sub(v128.load(at + bytes), f32x4.mul(light, v128.load(at))));
  }
  v128.store(out, light);
  v128.store(out, v128.load(grounds + <usize>(rows >> 1) * 16), 16);
  return (standingOut - unexplained) / (standingOut + <f32>(columns * rows) * NOISE * NOISE);
}

/** After `fit`: how much less of the box the object leaves unexplained than its silhouette in any one colour does, from -1 to 1. */
export function patternGain(mosaic: usize, out: usize): f32 {
  const cells = mosaic + 16;
  const bytes = <usize>(load<i32>(mosaic) * load<i32>(mosaic, 4)) * 16;
  let agreed = f32x4.splat(0);
  let own = f32x4.splat(1e-6);
  for (let at = cells; at < cells + bytes; at += 16) {
    const cover = v128.load32_splat(at + 12);
    agreed = f32x4.add(agreed, f32x4.mul(cover, v128.load(at + bytes)));
    own = f32x4.add(own, f32x4.mul(cover, cover));
  }
  const flat = f32x4.div(agreed, own);
  let byPattern: f32 = 1;
  let bySilhouette: f32 = 1;
  for (let at = cells; at < cells + bytes; at += 16) {
    const shown = v128.load(at + bytes);
    byPattern += squared(f32x4.sub(shown, f32x4.mul(v128.load(out), v128.load(at))));
    bySilhouette += squared(f32x4.sub(shown, f32x4.mul(flat, v128.load32_splat(at + 12))));
  }
  return (bySilhouette - byPattern) / max(bySilhouette, byPattern);
}
