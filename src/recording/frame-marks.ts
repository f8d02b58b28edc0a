import { crc32 } from 'node:zlib';
import type { Image } from '../core/image.ts';

const ROW_STEP = 4;
/** Two copies of a video that were thinned differently still meet a picture within this long of each other. */
const SLACK_MS = 250;
const LEAST_SHARED_PICTURES = 3;
/** Two sessions of a plain game share many pictures, but not nearly all, and not at the same pace. */
const LEAST_AGREEMENT = 0.9;
const LEAST_SHARE_OF_FOOTAGE = 0.2;
/** A picture that comes round more often than this says little of where two runs line up. */
const MOST_VOTES = 20;

/** When a new picture came in imported footage, and a checksum of it as it was decoded. */
export type Mark = [ms: number, checksum: number];

export function markOf({ width, height, data }: Image): number {
  let sum = 0;
  for (let row = 0; row < height; row += ROW_STEP)
    sum = crc32(data.subarray(row * width * 4, (row + 1) * width * 4), sum);
  return sum;
}

function timesByChecksum(marks: Mark[]): Map<number, number[]> {
  const times = new Map<number, number[]>();
  for (const [ms, checksum] of marks) if (!times.get(checksum)?.push(ms)) times.set(checksum, [ms]);
  return times;
}

function likeliestOffset(marks: Mark[], otherTimes: Map<number, number[]>): number | undefined {
  const votes = new Map<number, number>();
  for (const [ms, checksum] of marks) {
    for (const otherMs of otherTimes.get(checksum)?.slice(0, MOST_VOTES) ?? []) {
      const offset = Math.round((otherMs - ms) / 100) * 100;
      votes.set(offset, (votes.get(offset) ?? 0) + 1);
    }
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Whether a fair part of `marks` shows the pictures of `taught`, in the same order and at the same pace. */
export function isSameFootage(marks: Mark[], taught: Mark[]): boolean {
  const taughtTimes = timesByChecksum(taught);
  const offset = likeliestOffset(marks, taughtTimes);
  if (offset === undefined) return false;
  const within = (list: Mark[], other: Mark[], by: number): Mark[] =>
    list.filter(([ms]) => ms + by >= other[0][0] - SLACK_MS && ms + by <= other[other.length - 1][0] + SLACK_MS);
  const [own, theirs] = [within(marks, taught, offset), within(taught, marks, -offset)];
  const shared = own.filter(([ms, checksum]) =>
    taughtTimes.get(checksum)?.some((taughtMs) => Math.abs(taughtMs - ms - offset) <= SLACK_MS),
  );
  const pictures = new Set(shared.map(([, checksum]) => checksum)).size;
  return (
    pictures >= LEAST_SHARED_PICTURES &&
    shared.length >= LEAST_AGREEMENT * (Math.min(own.length, theirs.length) - 2) &&
    own.length >= LEAST_SHARE_OF_FOOTAGE * marks.length
  );
}
