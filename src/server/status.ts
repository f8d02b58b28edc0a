import type { SSEStreamingApi } from 'hono/streaming';
import type { RunSnapshot } from './run.ts';

export const INTERVAL_MS = 100;
/** The page takes a longer silence than a few of these for a lost connection. */
const HEARTBEAT_MS = 1000;

export interface ServerStatus {
  run: RunSnapshot | null;
  /** How far each long task has come, from 0 to 1. */
  progress: Record<string, number>;
  /** The server is ending, so the silence that follows is no lost connection. */
  closed: boolean;
}

/** Server-sent events. Each holds the whole picture, so a page that has been away has nothing to catch up on. */
export async function streamStatus(stream: SSEStreamingApi, current: () => ServerStatus): Promise<void> {
  let last = { data: '', ms: 0 };
  while (!stream.aborted) {
    const data = JSON.stringify(current());
    if (data !== last.data || performance.now() - last.ms >= HEARTBEAT_MS) {
      last = { data, ms: performance.now() };
      // This waits for a page that has stopped reading, so nothing piles up in the run's memory.
      await stream.writeSSE({ data });
    }
    await stream.sleep(INTERVAL_MS);
  }
}
