// The system's pointer in a captured screen: an arrow or a hand, light with a dark outline or the other way round.
import { growRect, intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { lumaOf } from '../luma.ts';

/** A pointer on a screen at 200% is about this tall. */
const REACH_PX = 48;
const LIGHT_FILL = { isFill: (level: number) => level >= 190, isOutline: (level: number) => level <= 110 };
const DARK_FILL = { isFill: (level: number) => level <= 70, isOutline: (level: number) => level >= 150 };
const ARROW = { fewestRows: 7, leastSlope: 0.6 };
const HAND = { fewestFingerRows: 4, widestFingerPx: 6, palmOverFinger: 3 };
/** For its outline and shadow. */
const MARGIN_PX = 3;

type Run = { left: number; width: number; isOutlined: boolean };

/** The runs of fill under a pixel, row by row, for as long as that column is filled. */
function runsBelow(luma: Uint8Array, stride: number, from: number, { isFill, isOutline }: typeof LIGHT_FILL): Run[] {
  const runs: Run[] = [];
  for (let at = from; at < luma.length && isFill(luma[at]) && runs.length < REACH_PX; at += stride) {
    let [left, right] = [0, 0];
    while (left > -REACH_PX && isFill(luma[at + left - 1])) left--;
    while (right < REACH_PX && isFill(luma[at + right + 1])) right++;
    const outlined = (edge: number, step: number): boolean =>
      isOutline(luma[edge + step]) || isOutline(luma[edge + 2 * step]);
    runs.push({ left, width: right - left + 1, isOutlined: outlined(at + left, -1) && outlined(at + right, 1) });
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

/** The boxes of what may be a pointer near a place. */
export function* pointersNear(image: Image, place: Rect): Generator<Rect> {
  const area = intersect(growRect(place, REACH_PX), wholeOf(image));
  if (!area) return;
  const [luma, stride] = [lumaOf(cropImage(image, area)), area.width];
  for (const colours of [LIGHT_FILL, DARK_FILL]) {
    const { isFill } = colours;
    for (let at = stride; at < luma.length; at++) {
      if (!isFill(luma[at]) || isFill(luma[at - stride]) || isFill(luma[at - 1])) continue;
      const runs = runsBelow(luma, stride, at, colours);
      const box = arrowOf(runs) ?? handOf(runs);
      if (box)
        yield growRect(
          { ...box, x: area.x + (at % stride) + box.x, y: area.y + Math.floor(at / stride) + box.y },
          MARGIN_PX,
        );
    }
  }
}
