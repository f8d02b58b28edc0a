import type { Point, Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { vertexOffset } from './peak.ts';
import { type Shape, scorerOf, shapeOf } from './shape.ts';

/** Places are judged against at least this score, so that an empty image is as quick as any. */
const LEAST_PACE = 0.25;
const CLOSE_PX = 5;
const FEWEST_POINTS = 8;
/** A few edges in the ground, such as a shadow's or a ring of ripples, go where the object goes. */
const OWN_GROUND_SHARE = 0.25;
const MOST_KEPT_SIZES = 256;
/** What is taken to lie behind a cut-out picture, so that its outline has a direction. */
const BACKDROP = [50, 80, 100];

/** The object's top left corner, to a fraction of a pixel, and how well its edges agree there, from 0 to 1. */
export interface Sighting extends Point {
  score: number;
}

function overBackdrop(picture: Image): Image {
  const data = picture.data.map((value, at) => {
    const alpha = picture.data[at | 3];
    return at % 4 === 3 ? 255 : Math.round((value * alpha + BACKDROP[at % 4] * (255 - alpha)) / 255);
  });
  return { width: picture.width, height: picture.height, data };
}

/**
 * Follows a small object by the directions of its colour edges. Each edge has one vote, so spray, glints, a change of
 * light or a hidden half lower the score by their share and do not move the place.
 */
export class Tracker {
  readonly #picture: Image;
  readonly #cutout?: Image;
  readonly #shapes = new Map<string, Shape>();

  /** Edges that lie in the transparent part of `cutout` belong to the ground, and are not followed. */
  constructor(picture: Image, cutout?: Image) {
    this.#picture = overBackdrop(picture);
    const { points } = shapeOf(this.#picture);
    const inGround = points.filter(({ x, y }) => cutout?.data[4 * (y * picture.width + x) + 3] === 0);
    this.#cutout = inGround.length > points.length * OWN_GROUND_SHARE ? cutout : undefined;
  }

  sizeAt(scale: number): Size {
    const { width, height } = this.#picture;
    return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
  }

  /** Null where the picture is too plain or too small to follow. */
  shapeAt({ width, height }: Size): Shape | null {
    const key = `${width}x${height}`;
    const sized = (image: Image): Image => resizeImage(image, { width, height });
    const shape = this.#shapes.get(key) ?? shapeOf(sized(this.#picture), this.#cutout && sized(this.#cutout));
    if (this.#shapes.size >= MOST_KEPT_SIZES) this.#shapes.clear();
    this.#shapes.set(key, shape);
    return shape.points.length < FEWEST_POINTS ? null : shape;
  }

  /**
   * The best place in `image` for the object at `size`. Starting from `near`, its last corner, saves most of the work.
   * A place close to that which scores `enough` ends the search.
   */
  locate(image: Image, size: Size, near: Point, enough: number = Number.POSITIVE_INFINITY): Sighting {
    const shape = this.shapeAt(size);
    const [lastX, lastY] = [image.width - size.width, image.height - size.height];
    if (lastX < 0 || lastY < 0 || !shape) return { ...near, score: 0 };
    const scoreAt = scorerOf(shape, image);
    let bestX = Math.max(0, Math.min(lastX, Math.round(near.x)));
    let bestY = Math.max(0, Math.min(lastY, Math.round(near.y)));
    const inFull = (corner: number): number => scoreAt(corner, -1);
    let best = inFull(bestY * image.width + bestX);
    const scan = (left: number, top: number, right: number, bottom: number): void => {
      for (let y = Math.max(0, top); y <= Math.min(lastY, bottom); y++) {
        for (let x = Math.max(0, left); x <= Math.min(lastX, right); x++) {
          const score = scoreAt(y * image.width + x, Math.max(LEAST_PACE, best));
          if (score > best) [best, bestX, bestY] = [score, x, y];
        }
      }
    };
    const [fromX, fromY] = [bestX, bestY];
    if (enough <= 1) scan(fromX - CLOSE_PX, fromY - CLOSE_PX, fromX + CLOSE_PX, fromY + CLOSE_PX);
    // A best place on the rim may be only the slope of a peak outside it.
    const isInside = Math.max(Math.abs(bestX - fromX), Math.abs(bestY - fromY)) < CLOSE_PX;
    if (best < enough || !isInside) scan(0, 0, lastX, lastY);
    const corner = bestY * image.width + bestX;
    const between = (step: number): number => vertexOffset(inFull(corner - step), best, inFull(corner + step));
    return {
      x: bestX + (bestX > 0 && bestX < lastX ? between(1) : 0),
      y: bestY + (bestY > 0 && bestY < lastY ? between(image.width) : 0),
      score: Math.max(0, best),
    };
  }
}
