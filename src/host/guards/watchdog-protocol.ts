/** Places in the shared memory. The first two hold the number of the call in hand, or 0. */
export const BUSY = 0;
export const WAITING = 1;
export const LIMIT_MS = 2;

export interface WatchdogData {
  slots: Int32Array;
  /** The name of the global symbol under which the main thread keeps its handler. */
  hook: string;
}
