import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { beginReply } from './http.ts';
import type { RunSnapshot } from './run.ts';

const INTERVAL_MS = 100;
/** The page takes a longer silence than a few of these for a lost connection. */
const HEARTBEAT_MS = 1000;

export interface News {
  run: RunSnapshot | null;
  /** How far each long task has come, from 0 to 1. */
  progress: Record<string, number>;
  /** The server is ending, so the silence that follows is no lost connection. */
  closed: boolean;
}

/** Server-sent events. Each holds the whole picture, so a page that has been away has nothing to catch up on. */
export class NewsFeed {
  readonly #readers = new Set<ServerResponse>();
  readonly #current: () => News;
  readonly #timer = setInterval(() => this.#publish(), INTERVAL_MS).unref();
  #last = { text: '', ms: 0 };

  constructor(current: () => News) {
    this.#current = current;
  }

  subscribe(response: ServerResponse): void {
    beginReply(response, 200, 'text/event-stream').write(`data: ${JSON.stringify(this.#current())}\n\n`);
    this.#readers.add(response);
    response.on('close', () => this.#readers.delete(response));
  }

  /** Leaves time for the last news to arrive. */
  async close(): Promise<void> {
    if (this.#readers.size > 0) await sleep(3 * INTERVAL_MS);
    clearInterval(this.#timer);
  }

  #publish(): void {
    if (this.#readers.size === 0) return;
    const text = `data: ${JSON.stringify(this.#current())}\n\n`;
    if (text === this.#last.text && performance.now() - this.#last.ms < HEARTBEAT_MS) return;
    this.#last = { text, ms: performance.now() };
    // A page that has stopped reading misses news, and does not pile it up in the run's memory.
    for (const reader of this.#readers) if (!reader.writableNeedDrain) reader.write(text);
  }
}
