import { contains, intersect, offsetRect, type Rect, type Size, wholeOf } from './geometry.ts';
import { copyPixels, createImage, cropImage, type Image } from './image.ts';

/** What was captured of the canvas at one moment: all of it, or only the watched regions. */
export interface Frame {
  readonly size: Size;
  /** The frame at the size that it was captured at, when this one is scaled from it. */
  readonly unscaled?: Frame;
  /** The pixels of a whole-number region, or null if any of them were not captured. */
  crop(region: Rect): Image | null;
}

/** A captured piece of the canvas. `pixels` may decode on first use, and gives the same object every time. */
export interface Patch {
  readonly rect: Rect;
  pixels(): Image;
}

export function patchOf(rect: Rect, image: Image): Patch {
  return { rect, pixels: () => image };
}

/** A frame as it is captured and stored. Where patches overlap, the later one is on top. */
export class PatchFrame implements Frame {
  readonly size: Size;
  readonly patches: readonly Patch[];

  constructor(size: Size, patches: readonly Patch[]) {
    this.size = size;
    this.patches = patches;
  }

  static of(image: Image): PatchFrame {
    return new PatchFrame({ width: image.width, height: image.height }, [patchOf(wholeOf(image), image)]);
  }

  crop(region: Rect): Image | null {
    const touching: Patch[] = [];
    for (let index = this.patches.length - 1; index >= 0; index--) {
      const patch = this.patches[index];
      const holdsAll = contains(patch.rect, region);
      if (holdsAll && touching.length === 0) return cropImage(patch.pixels(), relativeTo(patch.rect, region));
      if (intersect(patch.rect, region)) touching.unshift(patch);
      if (holdsAll) break;
    }
    return touching.length > 0 ? stitch(touching, region) : null;
  }
}

/** Paints patches, in order, on a black canvas. */
export function flatten(size: Size, patches: readonly Patch[]): Image {
  const canvas = createImage(size);
  for (let alpha = 3; alpha < canvas.data.length; alpha += 4) canvas.data[alpha] = 255;
  for (const patch of patches) copyPixels(patch.pixels(), wholeOf(patch.rect), canvas, patch.rect);
  return canvas;
}

function relativeTo(origin: Rect, rect: Rect): Rect {
  return offsetRect(rect, { x: -origin.x, y: -origin.y });
}

function stitch(patches: Patch[], region: Rect): Image | null {
  const image = createImage(region);
  const covered = new Uint8Array(region.width * region.height);
  for (const patch of patches) {
    const shared = intersect(patch.rect, region) as Rect;
    const place = relativeTo(region, shared);
    copyPixels(patch.pixels(), relativeTo(patch.rect, shared), image, place);
    for (let y = place.y; y < place.y + place.height; y++) {
      covered.fill(1, y * region.width + place.x, y * region.width + place.x + place.width);
    }
  }
  return covered.includes(0) ? null : image;
}
