import type { Ink } from '../font.ts';

/** A mix of red, green and blue, stretched so that it spans 0 to 255. */
export function linearInk(red: number, green: number, blue: number): Ink {
  const size = Math.abs(red) + Math.abs(green) + Math.abs(blue);
  const lowest = Math.min(red, 0) + Math.min(green, 0) + Math.min(blue, 0);
  return [(-255 * lowest) / size + 0, red / size, green / size, blue / size, 0, 0, 0, 0, 0, 0];
}

const withOpposites = (mixes: number[][]): Ink[] =>
  mixes.flatMap(([red, green, blue]) => [linearInk(red, green, blue), linearInk(-red, -green, -blue)]);

/** Brightness and the two axes of colour. Any ink stands out from its background in one of them. */
export const BASIC_INKS: Ink[] = withOpposites([
  [3, 6, 1],
  [1, -1, 0],
  [1, 1, -2],
]);

export const LINEAR_INKS: Ink[] = [
  ...BASIC_INKS,
  ...withOpposites([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 0, 1],
    [1, 0, -1],
    [0, 1, -1],
    [2, -1, -1],
    [-1, 2, -1],
  ]),
];
