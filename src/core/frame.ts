import { contains, intersect, offsetRect, overlaps, type Rect, type Size, sameRect, wholeOf } from './geometry.ts';
import { copyPixels, createImage, type Image } from './image.ts';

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
  /** For a patch that can give a region of itself far more cheaply than the whole. */
  cut?(region: Rect): Image;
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
      if (!overlaps(patch.rect, region)) continue;
      if (touching.length === 0 && sameRect(patch.rect, region)) return patch.pixels();
      if (touching.length === 0 && patch.cut && contains(patch.rect, region)) return patch.cut(region);
      touching.push(patch);
      if (contains(patch.rect, region)) break;
    }
    return touching.length > 0 ? cutFrom(touching.reverse(), region) : null;
  }
}

/** Paints patches, in order, on a black canvas. */
export function flatten(size: Size, patches: readonly Patch[]): Image {
  const canvas = createImage(size);
  Buffer.from(canvas.data.buffer).fill(Uint8Array.of(0, 0, 0, 255));
  for (const patch of patches) copyPixels(patch.pixels(), wholeOf(patch.rect), canvas, patch.rect);
  return canvas;
}

function relativeTo(origin: Rect, rect: Rect): Rect {
  return offsetRect(rect, { x: -origin.x, y: -origin.y });
}

/** What is left of `rect` around `hole`, which lies inside it. */
function around(rect: Rect, hole: Rect): Rect[] {
  const [right, bottom] = [hole.x + hole.width, hole.y + hole.height];
  return [
    { x: rect.x, y: rect.y, width: rect.width, height: hole.y - rect.y },
    { x: rect.x, y: bottom, width: rect.width, height: rect.y + rect.height - bottom },
    { x: rect.x, y: hole.y, width: hole.x - rect.x, height: hole.height },
    { x: right, y: hole.y, width: rect.x + rect.width - right, height: hole.height },
  ].filter(({ width, height }) => width > 0 && height > 0);
}

function paintInto(image: Image, region: Rect, patch: Patch): Rect {
  const shared = intersect(patch.rect, region) as Rect;
  copyPixels(patch.pixels(), relativeTo(patch.rect, shared), image, relativeTo(region, shared));
  return shared;
}

export function isCovered(region: Rect, rects: readonly Rect[]): boolean {
  let bare = [region];
  for (const rect of rects) {
    bare = bare.flatMap((gap) => {
      const filled = intersect(gap, rect);
      return filled ? around(gap, filled) : gap;
    });
  }
  return bare.length === 0;
}

function stitch(patches: Patch[], region: Rect): Image | null {
  const image = createImage(region);
  const painted = patches.map((patch) => paintInto(image, region, patch));
  return isCovered(region, painted) ? image : null;
}

/** It names its patches by number, since holding them would keep every older cut alive through theirs. */
interface Cut {
  region: Rect;
  patchIds: number[];
  rects: Rect[];
  image: Image | null;
}

const MOST_CUTS_PER_PATCH = 8;
const notes = new WeakMap<Patch, { id: number; cuts: Cut[] }>();
let patchCount = 0;

function noteOn(patch: Patch): { id: number; cuts: Cut[] } {
  let note = notes.get(patch);
  if (!note) {
    note = { id: patchCount++, cuts: [] };
    notes.set(patch, note);
  }
  return note;
}

export function inSamePlaces(patches: readonly Patch[], rects: readonly Rect[]): boolean {
  return patches.length === rects.length && patches.every(({ rect }, at) => sameRect(rect, rects[at]));
}

/** Brings a picture of `region` up to date, by painting the new patches and any that lie over those. */
export function repaint(image: Image, region: Rect, patches: readonly Patch[], isNew: (at: number) => boolean): void {
  const painted: Rect[] = [];
  for (const [at, patch] of patches.entries()) {
    if (isNew(at) || painted.some((rect) => overlaps(rect, patch.rect))) painted.push(paintInto(image, region, patch));
  }
}

function touchUp(before: Cut, patches: Patch[], patchIds: number[]): Image | null {
  const isNew = (at: number): boolean => patchIds[at] !== before.patchIds[at];
  if (!before.image || !patchIds.some((_, at) => isNew(at))) return before.image;
  const image = { ...before.image, data: new Uint8Array(before.image.data) };
  repaint(image, before.region, patches, isNew);
  return image;
}

/** A patch that has not changed is the same object in the next frame, so a region cut from such patches is reused. */
function cutFrom(patches: Patch[], region: Rect): Image | null {
  const patchIds = patches.map((patch) => noteOn(patch).id);
  const { cuts } = noteOn(patches[0]);
  const at = cuts.findIndex((cut) => sameRect(cut.region, region));
  const [before] = at < 0 ? [] : cuts.splice(at, 1);
  const rects = patches.map(({ rect }) => rect);
  const image =
    before && inSamePlaces(patches, before.rects) ? touchUp(before, patches, patchIds) : stitch(patches, region);
  if (cuts.push({ region: { ...region }, patchIds, rects, image }) > MOST_CUTS_PER_PATCH) cuts.shift();
  return image;
}
