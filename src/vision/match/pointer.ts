// The system's pointer in a captured screen: an arrow or a hand, light with a dark outline or the other way round.
import { growRect, intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { lumaOf } from '../luma.ts';

/** A pointer on a screen at 200% is about this tall. */
const REACH_PX = 48;
const [FILL, OUTLINE] = [1, 2];
/** What each level of grey is in a light pointer, and in a dark one. */
const STYLES = [
  Uint8Array.from({ length: 256 }, (_, level) => (level >= 190 ? FILL : level <= 110 ? OUTLINE : 0)),
  Uint8Array.from({ length: 256 }, (_, level) => (level <= 70 ? FILL : level >= 150 ? OUTLINE : 0)),
];
const ARROW = { fewestRows: 7, leastSlope: 0.6 };
const HAND = { fewestFingerRows: 4, widestFingerPx: 6, palmOverFinger: 3 };
/** For its outline and shadow. */
const MARGIN_PX = 3;

type Run = { left: number; width: number; isOutlined: boolean };

/** The runs of fill under a pixel, row by row, for as long as that column is filled. None if they start with no tip. */
function runsBelow(kinds: Uint8Array, stride: number, from: number): Run[] {
  const runs: Run[] = [];
  for (let at = from; kinds[at] === FILL && runs.length < REACH_PX; at += stride) {
    let left = 0;
    let right = 0;
    while (left > -REACH_PX && kinds[at + left - 1] === FILL) left--;
    while (right < REACH_PX && kinds[at + right + 1] === FILL) right++;
    const width = right - left + 1;
    const isOutlined =
      (kinds[at + left - 1] === OUTLINE || kinds[at + left - 2] === OUTLINE) &&
      (kinds[at + right + 1] === OUTLINE || kinds[at + right + 2] === OUTLINE);
    // An arrow's tip is no wider than a finger.
    if (runs.length < HAND.fewestFingerRows && (!isOutlined || width > HAND.widestFingerPx)) return [];
    runs.push({ left, width, isOutlined });
  }
  return runs;
}

function countWhile(runs: Run[], holds: (run: Run, row: number) => boolean): number {
  const first = runs.findIndex((run, row) => !holds(run, row));
  return first < 0 ? runs.length : first;
}

/** An arrow's head is a solid triangle, upright on its left. */
function arrowOf(runs: Run[]): Rect | null {
  const rows = countWhile(
    runs,
    ({ left, width, isOutlined }, row) =>
      isOutlined && left >= -1 && width <= row + 2 && width >= row * ARROW.leastSlope,
  );
  return rows >= ARROW.fewestRows ? { x: -1, y: -1, width: rows + 2, height: Math.ceil(rows * 1.9) } : null;
}

/** A hand is a finger over a palm that is far thicker than it, as no letter's foot is. */
function handOf(runs: Run[]): Rect | null {
  const fingerRows = countWhile(runs, ({ width, isOutlined }) => isOutlined && width <= HAND.widestFingerPx);
  if (fingerRows < HAND.fewestFingerRows) return null;
  const fingerPx = Math.max(2, runs[fingerRows >> 1].width);
  const palm = runs.filter(({ width, isOutlined }) => isOutlined && width >= fingerPx * HAND.palmOverFinger);
  if (palm.length < 2 * fingerPx + 1) return null;
  const x = Math.min(...palm.map(({ left }) => left)) - fingerPx;
  return {
    x,
    y: 0,
    width: Math.max(...palm.map(({ left, width }) => left + width)) + fingerPx - x,
    height: runs.length,
  };
}

function kindsOf(luma: Uint8Array, style: Uint8Array): Uint8Array {
  const kinds = new Uint8Array(luma.length);
  for (let at = 0; at < luma.length; at++) kinds[at] = style[luma[at]];
  return kinds;
}

/** The pixels of fill that have none above them or to their left. */
function tipsIn(kinds: Uint8Array, stride: number): number[] {
  const tips: number[] = [];
  for (let at = stride; at < kinds.length; at++) {
    if (kinds[at] === FILL && kinds[at - stride] !== FILL && kinds[at - 1] !== FILL) tips.push(at);
  }
  return tips;
}

/** The boxes of what may be a pointer near a place. */
export function* pointersNear(image: Image, place: Rect): Generator<Rect> {
  const area = intersect(growRect(place, REACH_PX), wholeOf(image));
  if (!area) return;
  const [luma, stride] = [lumaOf(cropImage(image, area)), area.width];
  for (const style of STYLES) {
    const kinds = kindsOf(luma, style);
    for (const at of tipsIn(kinds, stride)) {
      const runs = runsBelow(kinds, stride, at);
      const box = runs.length > 0 && (arrowOf(runs) ?? handOf(runs));
      if (box)
        yield growRect(
          { ...box, x: area.x + (at % stride) + box.x, y: area.y + Math.floor(at / stride) + box.y },
          MARGIN_PX,
        );
    }
  }
}
