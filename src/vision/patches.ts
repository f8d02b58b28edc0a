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
  mayPass?: (from: number, to: number) => boolean,
): number[] {
  const members = starts.filter((start) => isOpen[start]);
  for (const start of members) isOpen[start] = 0;
  const step = (from: number, to: number): void => {
    if (isOpen[to] === 0 || (mayPass && !mayPass(from, to))) return;
    isOpen[to] = 0;
    members.push(to);
  };
  for (let next = 0; next < members.length; next++) {
    const at = members[next];
    const x = at % width;
    if (x > 0) step(at, at - 1);
    if (x + 1 < width) step(at, at + 1);
    if (at >= width) step(at, at - width);
    if (at + width < isOpen.length) step(at, at + width);
  }
  return members;
}

export function boxOf(pixels: number[], width: number): Rect {
  let left = width;
  let right = 0;
  let first = pixels[0];
  let last = 0;
  for (let index = 0; index < pixels.length; index++) {
    const at = pixels[index];
    const x = at % width;
    if (x < left) left = x;
    if (x > right) right = x;
    if (at < first) first = at;
    if (at > last) last = at;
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
