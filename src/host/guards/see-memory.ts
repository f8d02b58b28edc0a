import type { Readings, Sight } from '../../core/bot.ts';
import { type BotRuleError, quote, unrepeatable } from './rule-error.ts';

/** This many changes are all checked, and after them each that doubles the count. */
const FIRST_CHANGES = 8;
/** A slower `see` is not run again, as a live frame would be held up. */
const SLOWEST_REPEATED_MS = 25;

type See = (sight: Sight<unknown>) => Promise<Readings>;

interface Seen {
  sight: Sight<unknown>;
  readings: Readings;
}

function changedField(before: Readings, after: Readings): string | undefined {
  for (const field in after) if (after[field].value !== (before[field]?.value ?? null)) return field;
  return undefined;
}

async function repeat(see: See, { sight, readings }: Seen, blame: (broken: BotRuleError) => Error): Promise<void> {
  const again = await see(sight);
  const field = changedField(readings, again);
  if (field === undefined) return;
  const broken = unrepeatable(
    `gives "${field}" as ${quote(readings[field]?.value)} and then as ${quote(again[field].value)} for the same frame`,
    'It remembers something between frames. Use `previous`, or keep it in the state.',
  );
  throw blame(broken);
}

/** Memory shows where a reading changes, so there both frames are read again, and must give what they gave. */
export function withMemoryCheck(see: See, blame: (broken: BotRuleError) => Error): See {
  let last: Seen | undefined;
  let changes = 0;
  return async (sight) => {
    const startedMs = performance.now();
    const [before, now] = [last, { sight, readings: await see(sight) }];
    last = now;
    if (!before || changedField(before.readings, now.readings) === undefined) return now.readings;
    if (performance.now() - startedMs > SLOWEST_REPEATED_MS) return now.readings;
    if (++changes <= FIRST_CHANGES || Number.isInteger(Math.log2(changes))) {
      await repeat(see, now, blame);
      await repeat(see, before, blame);
    }
    return now.readings;
  };
}
