import type { Effect, Readings } from '../../../core/bot.ts';
import type { Observer } from '../../../core/loop.ts';

function describeEffect(effect: Effect): string {
  if (effect.kind === 'stop') return `stop: ${effect.reason}`;
  if (effect.kind !== 'event') return `click ${effect.id}: ${effect.label}, to land by ${effect.expiresMs}`;
  return `${effect.name} ${effect.value}${effect.data ? ` ${JSON.stringify(effect.data)}` : ''}`;
}

/** Writes a line for each reading that changes, each other input but ticks and CPU samples, and each effect. */
export function traceTo(write: (line: string) => void): Observer {
  let before: Readings = {};
  return {
    onStep({ input, readings, effects }) {
      const { kind, ms, ...details } = input;
      if (input.kind === 'frame' && readings) {
        for (const [name, { value }] of Object.entries(readings)) {
          if (value !== before[name]?.value) write(`${ms} saw ${name} ${value ?? 'unread'}, ${input.ageMs} ms old`);
        }
        before = readings;
      } else if (kind !== 'tick' && kind !== 'cpu') {
        write(`${ms} got ${kind} ${JSON.stringify(details)}`);
      }
      for (const effect of effects) write(`${ms} did ${describeEffect(effect)}`);
    },
  };
}
