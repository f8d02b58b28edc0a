// Where the thing under a click ends and its background begins.
import { contains, growRect, intersect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { borderPixels, boxOf, flood } from '../../vision/patches.ts';

/** In levels. A gradient or JPEG changes less from one pixel to the next. */
const EDGE = 14;
const REACHES_PX = [50, 110];
const SMALLEST_PX = 12;
/** A thing that comes nearer than this to the window's border may go on beyond it. */
const MARGIN_PX = 3;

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

function thingIn(window: Image, { x, y }: Point): { region: Rect; image: Image } | null {
  const { width, height } = window;
  const isLeft = new Uint8Array(width * height).fill(1);
  flood(isLeft, width, borderPixels(width, height), (from, to) => stepBetween(window, from, to) <= EDGE);
  const thing = new Set(flood(isLeft, width, [y * width + x]));
  // Its outermost pixels are blended with whatever lies behind it.
  const inner = [...thing].filter((at) => [-1, 1, -width, width].every((step) => thing.has(at + step)));
  if (inner.length < SMALLEST_PX ** 2) return null;
  const region = boxOf(inner, width);
  if (!contains(wholeOf(window), growRect(region, MARGIN_PX))) return null;
  const data = window.data.map((level, at) => (at % 4 === 3 ? 0 : level));
  for (const at of inner) data[4 * at + 3] = 255;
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
