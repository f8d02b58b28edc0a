import { appendFileSync, closeSync, existsSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Step } from '../../core/loop.ts';
import { writingTo } from '../../files/disk-errors.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import { openFile } from '../../recording/journal.ts';
import type { HistoryContext, HistoryWriter } from './history.ts';

export const EVENTS_FILE = 'events.jsonl';
const EVENTS_VERSION = 1;
const CHUNK_BYTES = 1 << 16;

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
  /** It moves when the machine sleeps, which the run's own clock leaves out. */
  #clockStartEpochMs: number;

  constructor(context: HistoryContext) {
    this.#context = context;
    this.#clockStartEpochMs = context.clockStartEpochMs;
  }

  onStep({ input, effects }: Step): void {
    const [{ ms }, { sessionDir, profile }] = [input, this.#context];
    if (input.kind === 'clock') this.#clockStartEpochMs = input.epochMs - ms;
    for (const effect of effects) {
      if (effect.kind !== 'event' || profile.definition.history?.includes(effect.name) === false) continue;
      const { name, value, data } = effect;
      const line = {
        version: EVENTS_VERSION,
        at: new Date(this.#clockStartEpochMs + ms).toISOString(),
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

/** Oldest first, a chunk at a time, as a week's may not fit in memory. A line that a crash tore is left out. */
export function* eachEvent(path: string): Generator<SessionEvent> {
  if (!existsSync(path)) return;
  const [descriptor, chunk, decoder] = [openFile(path), Buffer.alloc(CHUNK_BYTES), new TextDecoder()];
  try {
    for (let [rest, count] = ['', -1]; count !== 0; ) {
      count = readSync(descriptor, chunk);
      const lines = (rest + decoder.decode(chunk.subarray(0, count), { stream: true })).split('\n');
      rest = count > 0 ? (lines.pop() as string) : '';
      for (const content of lines.map(parseLine)) {
        refuseNewerVersion(path, content, 'events', EVENTS_VERSION);
        const { data } = eventSchema.safeParse(content);
        if (data) yield data;
      }
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The last events, newest first. */
export function readEvents(path: string, most: number): SessionEvent[] {
  let last: SessionEvent[] = [];
  for (const event of eachEvent(path)) if (last.push(event) > 2 * most) last = last.slice(-most);
  return last.slice(-most).reverse();
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}
