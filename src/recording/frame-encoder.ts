import type { Patch, PatchFrame } from '../core/frame.ts';
import { offsetRect, type Rect, type Size, sameRect, sameSize, wholeOf } from '../core/geometry.ts';
import { type Image, samePixels } from '../core/image.ts';
import { packPixels } from './exact-pixels.ts';
import { type Part, packRecord } from './frame-record.ts';

const TILE = 64;
/** A watched region up to this area is kept in one piece, so that replay hands it to the bot without copying. */
const LARGEST_UNTILED_AREA = 4 * TILE * TILE;

interface EncodedPatch {
  rect: Rect;
  image: Image;
  parts: Part[];
}

function tilesOf({ width, height }: Size): Rect[] {
  if (width * height <= LARGEST_UNTILED_AREA) return [wholeOf({ width, height })];
  const tiles: Rect[] = [];
  for (let y = 0; y < height; y += TILE) {
    for (let x = 0; x < width; x += TILE) {
      tiles.push({ x, y, width: Math.min(TILE, width - x), height: Math.min(TILE, height - y) });
    }
  }
  return tiles;
}

/** For each tile, whether it differs. Whole rows are compared first, as most are the same. */
function changedTiles(a: Image, b: Image): (tile: Rect) => boolean {
  const first = Buffer.from(a.data.buffer, a.data.byteOffset, a.data.length);
  const differ = (from: number, length: number): boolean =>
    first.compare(b.data, from, from + length, from, from + length) !== 0;
  const rowBytes = a.width * 4;
  const changedRows = new Uint8Array(a.height);
  for (let y = 0; y < a.height; y++) changedRows[y] = Number(differ(y * rowBytes, rowBytes));
  return ({ x, y: top, width, height }) => {
    for (let y = top; y < top + height; y++) if (changedRows[y] && differ(y * rowBytes + x * 4, width * 4)) return true;
    return false;
  };
}

function encodePatch(patch: Patch, before: EncodedPatch | undefined): EncodedPatch {
  const image = patch.pixels();
  if (before?.image === image) return before;
  const tiles = tilesOf(image);
  const hasChanged =
    before && (tiles.length > 1 ? changedTiles(before.image, image) : () => !samePixels(before.image, image));
  const parts = tiles.map(
    (tile, index): Part =>
      before && !hasChanged?.(tile)
        ? before.parts[index]
        : { kind: 'exact', rect: offsetRect(tile, patch.rect), payload: packPixels(image, tile) },
  );
  return { rect: patch.rect, image, parts };
}

/** Turns lists of parts into records that hold only the parts that are new since the list before. */
export class PartEncoder {
  #parts: readonly Part[] = [];
  #size: Size = { width: 0, height: 0 };

  encode(size: Size, parts: readonly Part[]): Buffer {
    const before = this.#parts;
    const sameSlots =
      sameSize(this.#size, size) &&
      parts.length === before.length &&
      parts.every((part, index) => part.kind === before[index].kind && sameRect(part.rect, before[index].rect));
    this.#parts = parts;
    this.#size = size;
    const stored = new Set(before);
    const changes = parts.flatMap((part, slot) => (stored.has(part) ? [] : { slot, payload: part.payload }));
    return packRecord({ size, slots: sameSlots ? null : parts, changes });
  }

  /** The last frame again, in a record that needs none before it. Nothing is compressed twice. */
  keyframe(): Buffer {
    return new PartEncoder().encode(this.#size, this.#parts);
  }
}

/** Turns frames into records that hold only the tiles that changed since the frame before. */
export class FrameEncoder {
  readonly #parts = new PartEncoder();
  #patches: EncodedPatch[] = [];

  /** `backdrop` is a JPEG of the whole canvas, which lies under the frame's patches. */
  encode(frame: PatchFrame, backdrop?: Part): Buffer {
    const before = (patch: Patch): EncodedPatch | undefined =>
      this.#patches.find(({ rect }) => sameRect(rect, patch.rect));
    this.#patches = frame.patches.map((patch) => encodePatch(patch, before(patch)));
    return this.#parts.encode(frame.size, [
      ...(backdrop ? [backdrop] : []),
      ...this.#patches.flatMap(({ parts }) => parts),
    ]);
  }

  keyframe(): Buffer {
    return this.#parts.keyframe();
  }
}
