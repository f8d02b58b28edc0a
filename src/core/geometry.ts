export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export function wholeOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function centreOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function offsetRect(rect: Rect, by: Point): Rect {
  return { x: rect.x + by.x, y: rect.y + by.y, width: rect.width, height: rect.height };
}

export function growRect(rect: Rect, margin: number): Rect {
  return { x: rect.x - margin, y: rect.y - margin, width: rect.width + 2 * margin, height: rect.height + 2 * margin };
}

/** The whole pixels that `rect` fills on a canvas of another size, or with `touched`, those that it touches. */
export function scaleRect(rect: Rect, from: Size, to: Size, touched = false): Rect {
  const [start, end] = touched ? [Math.floor, Math.ceil] : [Math.ceil, Math.floor];
  const x = Math.min(to.width - 1, start((rect.x * to.width) / from.width));
  const y = Math.min(to.height - 1, start((rect.y * to.height) / from.height));
  const width = end(((rect.x + rect.width) * to.width) / from.width) - x;
  const height = end(((rect.y + rect.height) * to.height) / from.height) - y;
  return { x, y, width: Math.max(1, width), height: Math.max(1, height) };
}

export function intersect(a: Rect, b: Rect): Rect | null {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** The least rectangle that holds them all. */
export function boundsOf(rects: readonly Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.y))];
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) - x;
  return { x, y, width, height: Math.max(...rects.map((rect) => rect.y + rect.height)) - y };
}

/** The room between two rectangles, across and down. It is 0 in a direction in which they overlap. */
export function gapBetween(a: Rect, b: Rect): Point {
  return {
    x: Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width),
    y: Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height),
  };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(outer: Rect, inner: Rect): boolean {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

/** A point on its edge counts. */
export function holds(rect: Rect, { x, y }: Point): boolean {
  return contains(rect, { x, y, width: 0, height: 0 });
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function sameRect(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && sameSize(a, b);
}

export function formatSize({ width, height }: Size): string {
  return `${width}x${height}`;
}

export function formatRect(rect: Rect): string {
  return `${formatSize(rect)} at ${rect.x},${rect.y}`;
}
