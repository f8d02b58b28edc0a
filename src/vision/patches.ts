import type { Rect } from '../core/geometry.ts';

/** Touching pixels, as indexes into their picture, and the box round them. */
export interface Patch {
  members: number[];
  box: Rect;
}

/** The pixels that can be reached from `starts` by steps up, down and sideways. Each is cleared in `isOpen`. */
export function flood(
  isOpen: Uint8Array,
  width: number,
  starts: number[],
  mayPass: (from: number, to: number) => boolean = () => true,
): number[] {
  const members = starts.filter((start) => isOpen[start]);
  for (const start of members) isOpen[start] = 0;
  for (const at of members) {
    const x = at % width;
    for (const next of [x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, at - width, at + width]) {
      if (!isOpen[next] || !mayPass(at, next)) continue;
      isOpen[next] = 0;
      members.push(next);
    }
  }
  return members;
}

export function boxOf(pixels: number[], width: number): Rect {
  let [left, right, first, last] = [width, 0, Number.POSITIVE_INFINITY, 0];
  for (const at of pixels) {
    [left, right] = [Math.min(left, at % width), Math.max(right, at % width)];
    [first, last] = [Math.min(first, at), Math.max(last, at)];
  }
  const [top, bottom] = [Math.floor(first / width), Math.floor(last / width)];
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** Every patch of the pixels that are 1 in `isOpen`, which is used up. */
export function patchesOf(isOpen: Uint8Array, width: number): Patch[] {
  const patches: Patch[] = [];
  for (let start = isOpen.indexOf(1); start >= 0; start = isOpen.indexOf(1, start)) {
    const members = flood(isOpen, width, [start]);
    patches.push({ members, box: boxOf(members, width) });
  }
  return patches;
}

export function borderPixels(width: number, height: number): number[] {
  const top = Array.from({ length: width }, (_, x) => x);
  const left = Array.from({ length: height }, (_, y) => y * width);
  const ends = [...top, ...left, ...top.map((x) => x + width * (height - 1)), ...left.map((at) => at + width - 1)];
  return [...new Set(ends)].sort((a, b) => a - b);
}
