import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Step } from '../../core/loop.ts';
import { writingTo } from '../../files/disk-errors.ts';
import { readText } from '../../files/text.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import type { HistoryContext, HistoryWriter } from './history.ts';

export const EVENTS_FILE = 'events.jsonl';
const EVENTS_VERSION = 1;

const eventSchema = z.object({
  at: z.string(),
  ms: z.number(),
  name: z.string(),
  value: z.union([z.string(), z.number()]).nullable().default(null),
  data: z.json().optional(),
});

export type SessionEvent = z.output<typeof eventSchema>;

/** A line for each of a bot's events. The flight recorder has them too, but its clips make way for newer ones. */
export class EventLog implements HistoryWriter {
  readonly #context: HistoryContext;

  constructor(context: HistoryContext) {
    this.#context = context;
  }

  onStep({ input: { ms }, effects }: Step): void {
    const { sessionDir, profile, clockStartEpochMs } = this.#context;
    for (const effect of effects) {
      if (effect.kind !== 'event' || profile.definition.history?.includes(effect.name) === false) continue;
      const { name, value, data } = effect;
      const line = {
        version: EVENTS_VERSION,
        at: new Date(clockStartEpochMs + ms).toISOString(),
        ms,
        name,
        value,
        data,
      };
      const path = join(sessionDir, EVENTS_FILE);
      writingTo(path, () => appendFileSync(path, `${JSON.stringify(line)}\n`));
    }
  }
}

/** The last events, newest first. A line that a crash tore is left out. */
export function readEvents(path: string, most: number): SessionEvent[] {
  const lines = existsSync(path) ? readText(path).trimEnd().split('\n').slice(-most).reverse() : [];
  return lines.flatMap((line) => {
    const content = parseLine(line);
    refuseNewerVersion(path, content, 'events', EVENTS_VERSION);
    return eventSchema.safeParse(content).data ?? [];
  });
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
