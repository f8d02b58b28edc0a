import { InputError } from '../core/errors.ts';

export function within(flag: string, value: number, low: number, high: number): number {
  if (value >= low && value <= high) return value;
  throw new InputError(flag, `${value} is out of range`, `Give a number from ${low} to ${high}.`);
}

export function wholeWithin(flag: string, value: number, low: number, high: number): number {
  if (Number.isInteger(within(flag, value, low, high))) return value;
  throw new InputError(flag, `${value} is not a whole number`, `Give one from ${low} to ${high}.`);
}
