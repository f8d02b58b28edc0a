// Where the thing under a click ends and its background begins.
import { growRect, intersect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';

/** In levels. A gradient or JPEG changes less from one pixel to the next. */
const EDGE = 14;
const REACHES_PX = [50, 110];
const SMALLEST_PX = 12;

const stepBetween = ({ data }: Image, a: number, b: number): number =>
  Math.max(...[0, 1, 2].map((channel) => Math.abs(data[4 * a + channel] - data[4 * b + channel])));

/** Whether no edge lies on the straight way between two points. */
export function isOneSurface(image: Image, from: Point, to: Point): boolean {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y));
  const pixels = Array.from({ length: steps + 1 }, (_, step) => {
    const [x, y] = (['x', 'y'] as const).map((axis) =>
      Math.round(from[axis] + ((to[axis] - from[axis]) * step) / (steps || 1)),
    );
    return Math.min(y, image.height - 1) * image.width + Math.min(x, image.width - 1);
  });
  return pixels.every((pixel, at) => at === 0 || stepBetween(image, pixels[at - 1], pixel) <= EDGE);
}

function flood({ width, height }: Image, starts: number[], mayPass: (from: number, to: number) => boolean): Uint8Array {
  const reached = new Uint8Array(width * height);
  for (const start of starts) reached[start] = 1;
  const queue = [...starts];
  for (const at of queue) {
    const x = at % width;
    for (const next of [x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, at - width, at + width]) {
      if (reached[next] !== 0 || !mayPass(at, next)) continue;
      reached[next] = 1;
      queue.push(next);
    }
  }
  return reached;
}

function thingIn(window: Image, { x, y }: Point): { region: Rect; image: Image } | null {
  const { width, height } = window;
  const all = Array.from({ length: width * height }, (_, at) => at);
  const border = all.filter((at) => at < width || at >= width * (height - 1) || (at + 1) % width < 2);
  const ground = flood(window, border, (from, to) => stepBetween(window, from, to) <= EDGE);
  if (ground[y * width + x]) return null;
  const thing = flood(window, [y * width + x], (_, to) => !ground[to]);
  // Its outermost pixels are blended with whatever lies behind it.
  const inner = all.filter((at) => [0, -1, 1, -width, width].every((step) => thing[at + step]));
  if (inner.length < SMALLEST_PX ** 2) return null;
  const left = inner.reduce((least, at) => Math.min(least, at % width), width);
  const right = inner.reduce((most, at) => Math.max(most, at % width), 0);
  const [top, bottom] = [inner[0], inner[inner.length - 1]].map((at) => Math.floor(at / width));
  if (Math.min(left, top, width - 1 - right, height - 1 - bottom) <= 2) return null;
  const data = window.data.map((level, at) => (at % 4 === 3 ? 0 : level));
  for (const at of inner) data[4 * at + 3] = 255;
  const region = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  return { region, image: cropImage({ ...window, data }, region) };
}

/** The thing at a point, with its background made transparent. Null if it cannot be told from its background. */
export function cutOut(image: Image, at: Point): { region: Rect; image: Image } | null {
  for (const reach of REACHES_PX) {
    const window = intersect(growRect({ ...at, width: 1, height: 1 }, reach), wholeOf(image));
    const thing = window && thingIn(cropImage(image, window), { x: at.x - window.x, y: at.y - window.y });
    if (thing)
      return { ...thing, region: { ...thing.region, x: thing.region.x + window.x, y: thing.region.y + window.y } };
  }
  return null;
}
