import { statSync } from 'node:fs';
import { InvalidArgumentError } from 'commander';
import type { Rect } from '../core/geometry.ts';

/** A parser for a numeric flag, with both ends allowed. */
export function numberBetween(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (!(value >= low && value <= high)) throw new InvalidArgumentError(`Give a number from ${low} to ${high}.`);
    return value;
  };
}

export function integerBetween(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = numberBetween(low, high)(text);
    if (!Number.isInteger(value)) throw new InvalidArgumentError('Give a whole number.');
    return value;
  };
}

export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

const NO_REGION = 'Give X,Y,WIDTH,HEIGHT in whole pixels, such as 40,20,200,100.';

/** A monitor to the left of the main one, or above it, has negative coordinates. */
export function parseScreenRegion(text: string): Rect {
  const numbers = /^(-?\d{1,6},){2}\d{1,6},\d{1,6}$/.exec(text.replaceAll(' ', ''))?.[0].split(',') ?? [];
  const [x, y, width, height] = numbers.map(Number);
  if (!(width > 0 && height > 0)) throw new InvalidArgumentError(NO_REGION);
  return { x, y, width, height };
}

export function parseRegion(text: string): Rect {
  const region = parseScreenRegion(text);
  if (region.x < 0 || region.y < 0) throw new InvalidArgumentError(NO_REGION);
  return region;
}

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}

/** Checked at once, since the folder is first used after the browser has opened and the user has logged in. */
export function parseFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new InvalidArgumentError('It is a file, and a folder is needed.');
  return path;
}

export const parseSeed: (text: string) => number = integerBetween(0, 2 ** 32 - 1);

// Flags that several commands share are spelled and explained here, once.
export const JSON_FLAG = ['--json', 'print only JSON on standard output'] as const;
export const AT_FLAG = ['--at <ms>', 'the time of the frame in a recording', integerBetween(0, 2 ** 31)] as const;
export const FORCE_FLAG = ['--force', 'replace what is already there'] as const;
export const PORT_FLAG = [
  '--port <n>',
  'the port on 127.0.0.1; 0 picks a free one',
  integerBetween(0, 65_535),
] as const;
export const DATA_FLAG = ['--data <dir>', 'where sessions are kept', parseFolder, 'data'] as const;
export const OTHER_PROFILE_FLAG = [
  '--profile <dir>',
  'the profile to use, in place of the one that a recording names',
] as const;
