import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { Size } from '../../core/geometry.ts';

/** What ffmpeg's log says of the frames that it writes. The log can run behind them, so each is waited for. */
export class FrameLog {
  firstError: string | undefined;
  readonly #frames: { microseconds: number; size: Size }[] = [];
  #ended = false;
  #wake = (): void => {};

  constructor(log: Readable) {
    createInterface({ input: log })
      .on('line', (line) => this.#take(line))
      .on('close', () => {
        this.#ended = true;
        this.#wake();
      });
  }

  async next(): Promise<{ microseconds: number; size: Size } | undefined> {
    while (this.#frames.length === 0 && !this.#ended) await new Promise<void>((wake) => (this.#wake = wake));
    return this.#frames.shift();
  }

  #take(line: string): void {
    const frame = /^\[Parsed_showinfo.*\bn: *\d+ pts: *(-?\d+) .* s:(\d+)x(\d+)/.exec(line);
    if (frame) {
      this.#frames.push({
        microseconds: Number(frame[1]),
        size: { width: Number(frame[2]), height: Number(frame[3]) },
      });
      this.#wake();
    }
    this.firstError ??= /\[(?:error|fatal)\] (.*)/.exec(line)?.[1];
  }
}

/** Returns a function that fills a buffer from the stream, and is false once the stream has too little left. */
export function exactReader(stream: Readable): (target: Uint8Array) => Promise<boolean> {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  let chunk: Buffer = Buffer.alloc(0);
  return async (target) => {
    for (let filled = 0; filled < target.length; ) {
      if (chunk.length === 0) {
        const { done, value } = await chunks.next();
        if (done) return false;
        chunk = value;
      }
      const count = chunk.copy(target, filled);
      chunk = chunk.subarray(count);
      filled += count;
    }
    return true;
  };
}
