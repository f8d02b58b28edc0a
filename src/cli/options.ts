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

export function parseRegion(text: string): Rect {
  const numbers = /^\d{1,6}(,\d{1,6}){3}$/.test(text.replaceAll(' ', '')) ? text.split(',').map(Number) : [];
  const [x, y, width, height] = numbers;
  if (!(x >= 0 && y >= 0 && width > 0 && height > 0)) {
    throw new InvalidArgumentError('Give X,Y,WIDTH,HEIGHT in whole pixels, such as 40,20,200,100.');
  }
  return { x, y, width, height };
}

export function commaList(text: string): string[] {
  return text.split(',').map((item) => item.trim());
}
