// Where a picture has strokes that could be letters', found far more cheaply than the detector finds text.
import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { patchesOf } from '../patches.ts';

/** In levels. Fainter text than the first is not looked for. Between edges as sharp as the second, a stroke may be twice as thick. */
const [EDGE, SHARP_EDGE] = [40, 130];
/** An edge is a change between pixels this far apart. */
const SPAN_PX = 2;
/** Along a cell's side. */
const SAMPLES = 8;
/** In cells. A longer straight stroke is the border of a panel or a row, and no letter's. */
const [THICKEST_STROKE, LONGEST_STROKE] = [2, 14];
const [UPRIGHT, LEVEL] = [1, 2];

/** The largest change of any channel between two pixels, with its sign. */
function changeOf(data: Uint8Array, from: number, to: number): number {
  const red = data[to] - data[from];
  const green = data[to + 1] - data[from + 1];
  const blue = data[to + 2] - data[from + 2];
  const most = Math.max(red, green, blue);
  const least = Math.min(red, green, blue);
  return most > -least ? most : least;
}

/**
 * For each cell, whether a stroke crosses it upright, level or both. A stroke is an edge that is soon followed by one the other way,
 * which the outline of a button or of scenery is not.
 */
function strokeCellsIn({ width, height, data }: Image, cellPx: number, columns: number): Uint8Array {
  const cells = new Uint8Array(columns * Math.ceil(height / cellPx));
  const pixels = new DataView(data.buffer, data.byteOffset);
  const step = Math.max(1, Math.min(SPAN_PX, Math.floor(cellPx / SAMPLES)));
  const thickest = THICKEST_STROKE * cellPx;
  const wayOf = (a: number, b: number): number => {
    const change = pixels.getInt32(4 * a, true) === pixels.getInt32(4 * b, true) ? 0 : changeOf(data, 4 * a, 4 * b);
    const size = Math.abs(change);
    return size < EDGE ? 0 : Math.sign(change) * (size < SHARP_EDGE ? 1 : 2);
  };
  const endsStroke = (way: number, before: number, apart: number): boolean =>
    way * before < 0 && apart <= Math.min(Math.abs(way), Math.abs(before)) * thickest;
  const cellOf = (px: number): number => Math.floor(px / cellPx);
  // The last edge down each column: its row, and which way it went.
  const [lastRows, lastWays] = [new Int32Array(width), new Int8Array(width)];
  for (let y = 0; y + SPAN_PX < height; y += step) {
    let lastX = 0;
    let lastWay = 0;
    for (let x = 0, at = y * width; x + SPAN_PX < width; x += step, at += step) {
      const across = wayOf(at, at + SPAN_PX);
      if (across !== 0) {
        if (endsStroke(across, lastWay, x - lastX))
          for (let column = cellOf(lastX); column <= cellOf(x); column++)
            cells[cellOf(y) * columns + column] |= UPRIGHT;
        // A soft edge's last pixel is not its sharpest.
        if (across * lastWay <= 0 || x - lastX > step || Math.abs(across) > 1) lastWay = across;
        lastX = x;
      }
      const down = wayOf(at, at + SPAN_PX * width);
      if (down !== 0) {
        if (endsStroke(down, lastWays[x], y - lastRows[x]))
          for (let row = cellOf(lastRows[x]); row <= cellOf(y); row++) cells[row * columns + cellOf(x)] |= LEVEL;
        if (down * lastWays[x] <= 0 || y - lastRows[x] > step || Math.abs(down) > 1) lastWays[x] = down;
        lastRows[x] = y;
      }
    }
  }
  return cells;
}

/** 1 for each cell that may hold part of a letter. */
export function inkIn(image: Image, cellPx: number, columns: number): Uint8Array {
  const strokes = strokeCellsIn(image, cellPx, columns);
  const ink = strokes.map((found) => Number(found > 0));
  for (const straight of [UPRIGHT, LEVEL]) {
    const isStraight = strokes.map((found) => Number(found === straight));
    for (const { members, box } of patchesOf(isStraight, columns))
      if ((straight === UPRIGHT ? box.height : box.width) > LONGEST_STROKE) for (const cell of members) ink[cell] = 0;
  }
  return ink;
}

/** The box round the strokes in a region: the rows' stretches that have an edge each way. A button's end has only one. */
export function strokesIn({ width, data }: Image, region: Rect): Rect | null {
  let [left, right, top, bottom] = [width, -1, -1, -1];
  const end = Math.min(region.x + region.width, width - SPAN_PX);
  for (let y = region.y; y < region.y + region.height; y++) {
    let first = -1;
    let last = -1;
    let ways = 0;
    for (let x = region.x, at = 4 * (y * width + x); x < end; x++, at += 4) {
      const change = changeOf(data, at, at + 4 * SPAN_PX);
      if (change < EDGE && change > -EDGE) continue;
      ways |= change > 0 ? 1 : 2;
      if (first < 0) first = x;
      last = x;
    }
    if (ways === 3) [left, right, top, bottom] = [Math.min(left, first), Math.max(right, last), top < 0 ? y : top, y];
  }
  return top < 0 ? null : { x: left, y: top, width: right + SPAN_PX - left + 1, height: bottom - top + 1 };
}
