import { crc32 } from 'node:zlib';
import { type Size, sameSize } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { isDrawnArt, unpackPixels } from './exact-pixels.ts';

const MOST_BYTES = 16_000_000;

/** By the payload's checksum, oldest first. */
const known = new Map<number, { payload: Uint8Array; image: Image }>();
let knownBytes = 0;

function forget(key: number): void {
  knownBytes -= known.get(key)?.image.data.length ?? 0;
  known.delete(key);
}

/**
 * Drawn art comes round again, as a timer's digits do. The same payload then gives the same image, which spares
 * both the decoding and whatever a bot has worked out from it.
 */
export function pictureOf(payload: Uint8Array, size: Size): Image {
  if (!isDrawnArt(payload)) return unpackPixels(payload, size);
  const key = crc32(payload) | 0;
  const found = known.get(key);
  if (found && sameSize(found.image, size) && Buffer.compare(found.payload, payload) === 0) return found.image;
  const image = unpackPixels(payload, size);
  forget(key);
  // The payload is a view of its whole record, which a copy lets go.
  known.set(key, { payload: new Uint8Array(payload), image });
  knownBytes += image.data.length;
  for (const oldest of known.keys()) {
    if (knownBytes <= MOST_BYTES) break;
    forget(oldest);
  }
  return image;
}
