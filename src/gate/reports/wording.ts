import type { Value } from '../../core/bot.ts';
import type { ScriptVerdict } from '../play/verdict.ts';
import type { Departure } from '../recorded-world.ts';
import type { Mistake } from '../score/mistakes.ts';

/** Rounded down, so that a figure just short of a threshold never prints as meeting it. */
export function percent(share: number): string {
  return `${(Math.floor(share * 1e4 + 1e-9) / 100).toFixed(2)}%`;
}

export function shown(value: Value | null): string {
  return value === null ? 'nothing' : String(value);
}

export function describeMistake({ ms, frame, field, expected, seen, reason }: Mistake): string {
  return `${String(ms).padStart(7)} ms${frame ? `, frame ${frame}` : ''}  ${field}: expected ${shown(expected)}, saw ${shown(seen)}${reason ? ` (${reason})` : ''}`;
}

export function describeDeparture(dir: string, { step, ms, was, is }: Departure): string {
  return `At step ${step} of ${dir} (${ms} ms) the bot would ${is}, where live it chose to ${was}. The game answered the live run, so later actions cannot be judged.`;
}

export function describeFailedStop(dir: string, { ms, reason }: { ms: number; reason: string }): string {
  return `In ${dir} the bot gives up at ${ms} ms: ${reason}.`;
}

export function describeSteps({ by, steps, made }: ScriptVerdict): string {
  return `The script made ${made} of the ${steps} step${steps === 1 ? '' : 's'} of ${by === 'run' ? 'its live run' : 'the play'}`;
}
