import { offsetRect, type Point, type Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { borderPixels, flood, type Patch, patchesOf } from '../patches.ts';

/** A smaller even patch is the inside of a letter, or noise. */
const [LEAST_FACE_PIXELS, LEAST_FACE_SIDE] = [150, 10];

export type Hole = Rect & { pixels: number };

/** A picture cut into its even surfaces, such as a button's face and the page behind it. */
export class Surfaces {
  readonly width: number;
  readonly height: number;
  readonly faces: Patch[];
  /** For each pixel, its place in `faces`, or -1. */
  readonly #faceAt: Int32Array;

  /** Neighbours that differ by more than `edge` levels lie on an edge. */
  constructor({ width, height, data }: Image, edge: number) {
    [this.width, this.height] = [width, height];
    const isEven = new Uint8Array(width * height).fill(1);
    const differ = (a: number, b: number): boolean =>
      Math.abs(data[4 * a] - data[4 * b]) > edge ||
      Math.abs(data[4 * a + 1] - data[4 * b + 1]) > edge ||
      Math.abs(data[4 * a + 2] - data[4 * b + 2]) > edge;
    for (let at = 0; at < isEven.length; at++) {
      if ((at + 1) % width > 0 && differ(at, at + 1)) isEven[at] = isEven[at + 1] = 0;
      if (at + width < isEven.length && differ(at, at + width)) isEven[at] = isEven[at + width] = 0;
    }
    this.faces = patchesOf(isEven, width).filter(
      ({ members, box }) => members.length >= LEAST_FACE_PIXELS && Math.min(box.width, box.height) >= LEAST_FACE_SIDE,
    );
    this.#faceAt = new Int32Array(width * height).fill(-1);
    for (const [index, { members }] of this.faces.entries()) for (const at of members) this.#faceAt[at] = index;
  }

  /** The faces within `reach` of a point, each with how far off it is, nearest first. */
  near({ x, y }: Point, reach: number): [face: Patch, apart: number][] {
    const found = new Map<Patch, number>();
    for (let row = Math.max(0, y - reach); row <= Math.min(this.height - 1, y + reach); row++) {
      for (let column = Math.max(0, x - reach); column <= Math.min(this.width - 1, x + reach); column++) {
        const face = this.faces[this.#faceAt[row * this.width + column]];
        if (face) found.set(face, Math.min(found.get(face) ?? reach, Math.hypot(column - x, row - y)));
      }
    }
    return [...found].sort((a, b) => a[1] - b[1]);
  }

  /** All that a face encloses, such as the letters of its caption. */
  holesIn({ members, box }: Patch): Hole[] {
    const isOther = new Uint8Array(box.width * box.height).fill(1);
    for (const at of members)
      isOther[(Math.floor(at / this.width) - box.y) * box.width + (at % this.width) - box.x] = 0;
    flood(isOther, box.width, borderPixels(box.width, box.height));
    return patchesOf(isOther, box.width).map((hole) => ({ ...offsetRect(hole.box, box), pixels: hole.members.length }));
  }
}
