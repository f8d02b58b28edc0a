// The straight edges of buttons, rows and panels, as they are found from something that stands inside one.
import { boundsOf, centreOf, type Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

/** In levels, between pixels two apart. */
const EDGE = 10;
/** The tops of a line of letters make an edge along less of its length than this. */
const STRAIGHT = 0.9;
/** In heights of its caption: how far a button reaches above and below it, and beyond its ends. */
const [BUTTON_DOWN, BUTTON_ACROSS] = [1.6, 6];
/** A face with more of the picture's width is a bar or a heading. */
const WIDEST_BUTTON = 0.6;

export type Way = 'up' | 'down' | 'left' | 'right';

function isEdge({ width, height, data }: Image, x: number, y: number, isLevel: boolean): boolean {
  const [dx, dy] = isLevel ? [0, 1] : [1, 0];
  if (x < dx || y < dy || x + dx >= width || y + dy >= height) return false;
  const [a, b] = [4 * ((y - dy) * width + x - dx), 4 * ((y + dy) * width + x + dx)];
  return [0, 1, 2].some((channel) => Math.abs(data[a + channel] - data[b + channel]) >= EDGE);
}

/** The row or column of the nearest straight edge along one whole side of a box, within `reach` of it. */
export function borderFrom(image: Image, box: Rect, way: Way, reach: number): number | null {
  const isLevel = way === 'up' || way === 'down';
  const [from, length] = isLevel ? [box.x, box.width] : [box.y, box.height];
  const start = { up: box.y, down: box.y + box.height - 1, left: box.x, right: box.x + box.width - 1 }[way];
  for (let apart = 0; apart <= reach; apart++) {
    const line = way === 'up' || way === 'left' ? start - apart : start + apart;
    let spare = Math.floor((1 - STRAIGHT) * length);
    for (let along = from; along < from + length && spare >= 0; along++)
      if (!(isLevel ? isEdge(image, along, line, true) : isEdge(image, line, along, false))) spare--;
    if (spare >= 0) return line;
  }
  return null;
}

/** Whether a straight edge runs between two boxes, of which `upper` is the higher. */
export function isDivided(image: Image, upper: Rect, lower: Rect): boolean {
  const [from, to] = [upper, lower].map((box) => Math.round(box.y + (box === upper ? 0.8 : 0.2) * box.height));
  return borderFrom(image, { ...boundsOf([upper, lower]), y: from, height: 1 }, 'down', to - from) !== null;
}

/** Whether a caption stands about in the middle of a small face of its own. `linePx` is the height of one of its lines. */
export function isOnButton(image: Image, caption: Rect, linePx: number): boolean {
  // A line's box has a margin, which may reach past the edge of a tight button.
  const margin = Math.round(linePx / 8);
  const inner = { ...caption, y: caption.y + margin, height: caption.height - 2 * margin };
  const [top, bottom] = (['up', 'down'] as const).map((way) => borderFrom(image, inner, way, BUTTON_DOWN * linePx));
  if (top === null || bottom === null) return false;
  const middle = Math.round(centreOf(caption).x);
  const reachAlong = (y: number, step: number): number => {
    const isOnEdge = (x: number): boolean => [-1, 0, 1].some((dy) => isEdge(image, x, y + dy, true));
    let reach = Math.floor(STRAIGHT * caption.width) >> 1;
    while (isOnEdge(middle + step * reach) || isOnEdge(middle + step * (reach + 2))) reach++;
    return reach;
  };
  const [left, right] = [-1, 1].map((step) => Math.min(reachAlong(top, step), reachAlong(bottom, step)));
  const isSmall = Math.max(left, right) <= caption.width / 2 + BUTTON_ACROSS * linePx;
  return isSmall && left + right <= WIDEST_BUTTON * image.width && Math.abs(left - right) <= 3 * linePx;
}
