import { crc32 } from 'node:zlib';
import { contains, formatSize, type Rect, type Size, sameRect, wholeOf } from '../core/geometry.ts';
import { isWithinLimits, MAX_PIXELS, SIZE_LIMITS } from '../vision/image-file.ts';

/**
 * `exact` is lossless. `lossy` is a JPEG that bots see. `preview` is a JPEG for people only, and may be older. `video`
 * holds only the time of a frame in the recording's video.
 */
export const PART_KINDS = ['exact', 'lossy', 'preview', 'video'] as const;

export interface Slot {
  kind: (typeof PART_KINDS)[number];
  rect: Rect;
}

export interface Part extends Slot {
  payload: Uint8Array;
}

/** One frame on disk: its slots when they differ from the frame before, and the payloads that changed. */
export interface FrameRecord {
  size: Size;
  slots: readonly Slot[] | null;
  changes: { slot: number; payload: Uint8Array }[];
}

const HEADER_BYTES = 16;
const SLOT_BYTES = 9;
const CHANGE_HEADER_BYTES = 6;
const SAME_SLOTS = 0xffff;
/** Slots may overlap, so the canvas's size alone does not bound what a frame inflates to. */
const MAX_SLOT_PIXELS = 2 * MAX_PIXELS;

export function slotKey({ kind, rect }: Slot): string {
  return `${kind} ${rect.x} ${rect.y} ${rect.width} ${rect.height}`;
}

export function packRecord({ size, slots, changes }: FrameRecord): Buffer {
  const changeBytes = changes.reduce((sum, { payload }) => sum + CHANGE_HEADER_BYTES + payload.length, 0);
  const bytes = Buffer.allocUnsafe(HEADER_BYTES + (slots?.length ?? 0) * SLOT_BYTES + changeBytes);
  let at = bytes.writeUInt32LE(bytes.length, 4);
  for (const value of [size.width, size.height, slots?.length ?? SAME_SLOTS, changes.length]) {
    at = bytes.writeUInt16LE(value, at);
  }
  for (const { kind, rect } of slots ?? []) {
    at = bytes.writeUInt8(PART_KINDS.indexOf(kind), at);
    for (const value of [rect.x, rect.y, rect.width, rect.height]) at = bytes.writeUInt16LE(value, at);
  }
  for (const { slot, payload } of changes) {
    at = bytes.writeUInt32LE(payload.length, bytes.writeUInt16LE(slot, at));
    bytes.set(payload, at);
    at += payload.length;
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  return bytes;
}

/** Throws a plain error with the cause; the caller knows the file and the place. */
export function unpackRecord(bytes: Buffer): FrameRecord {
  if (bytes.length < HEADER_BYTES) throw new Error('it is shorter than its header');
  const [expected, found] = [bytes.readUInt32LE(0), crc32(bytes.subarray(4))];
  if (expected !== found)
    throw new Error(`its checksum should be ${expected.toString(16)} and is ${found.toString(16)}`);
  const size = { width: bytes.readUInt16LE(8), height: bytes.readUInt16LE(10) };
  if (!size.width || !size.height || !isWithinLimits(size))
    throw new Error(`it is ${formatSize(size)}, and a frame may have ${SIZE_LIMITS}`);
  const slotCount = bytes.readUInt16LE(12);
  const slots = slotCount === SAME_SLOTS ? null : readSlots(bytes, slotCount, size);
  const changes: FrameRecord['changes'] = [];
  let at = HEADER_BYTES + (slots?.length ?? 0) * SLOT_BYTES;
  for (let remaining = bytes.readUInt16LE(14); remaining > 0; remaining--) {
    if (at + CHANGE_HEADER_BYTES > bytes.length) throw new Error('its parts run past its end');
    const end = at + CHANGE_HEADER_BYTES + bytes.readUInt32LE(at + 2);
    changes.push({ slot: bytes.readUInt16LE(at), payload: bytes.subarray(at + CHANGE_HEADER_BYTES, end) });
    at = end;
  }
  if (at !== bytes.length || at !== bytes.readUInt32LE(4)) throw new Error('its parts do not add up to its length');
  return { size, slots, changes };
}

function readSlots(bytes: Buffer, count: number, size: Size): Slot[] {
  if (HEADER_BYTES + count * SLOT_BYTES > bytes.length) throw new Error('its slots run past its end');
  let pixels = 0;
  return Array.from({ length: count }, (_, index) => {
    const at = HEADER_BYTES + index * SLOT_BYTES;
    const [x, y, width, height] = [1, 3, 5, 7].map((offset) => bytes.readUInt16LE(at + offset));
    const slot = { kind: PART_KINDS[bytes[at]], rect: { x, y, width, height } };
    const isPlaced =
      slot.kind === 'exact' ? contains(wholeOf(size), slot.rect) : index === 0 && sameRect(wholeOf(size), slot.rect);
    if (!slot.kind || !width || !height || !isPlaced) throw new Error(`slot ${index} is not valid`);
    pixels += width * height;
    if (pixels > MAX_SLOT_PIXELS) throw new Error(`its slots would inflate to over ${MAX_SLOT_PIXELS} pixels`);
    return slot;
  });
}
