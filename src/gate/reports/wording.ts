import type { Value } from '../../core/bot.ts';
import type { Mistake } from '../score/mistakes.ts';

/** Rounded down, so that a figure just short of a threshold never prints as meeting it. */
export function percent(share: number): string {
  return `${(Math.floor(share * 1e4 + 1e-9) / 100).toFixed(2)}%`;
}

export function shown(value: Value | null): string {
  return value === null ? 'nothing' : String(value);
}

export function describeMistake({ ms, field, expected, seen, reason }: Mistake): string {
  return `${String(ms).padStart(7)} ms  ${field}: expected ${shown(expected)}, saw ${shown(seen)}${reason ? ` (${reason})` : ''}`;
}
