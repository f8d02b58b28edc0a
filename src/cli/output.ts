import { createColors } from 'picocolors';
import type { RecordingSummary } from '../recording/import.ts';

function coloursFor(stream: NodeJS.WriteStream): ReturnType<typeof createColors> {
  return createColors(stream.isTTY === true && !process.env.NO_COLOR);
}

export const colour: ReturnType<typeof createColors> = coloursFor(process.stdout);
export const messageColour: ReturnType<typeof createColors> = coloursFor(process.stderr);

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Messages go to standard error, so that standard output holds results alone. */
export function note(message: string): void {
  console.error(message);
}

export function warn(message: string): void {
  console.error(`${messageColour.yellow('Warning:')} ${message}`);
}

/** Lines up rows of cells. Columns listed in `rightAligned` are for numbers. */
export function formatTable(rows: string[][], rightAligned: number[] = []): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    rightAligned.includes(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

const PROGRESS_INTERVAL_MS = 100;

/** One line that rewrites itself on a terminal, and stays silent in a pipe. */
export class Progress {
  #shownAtMs = 0;

  update(text: string): void {
    if (!process.stderr.isTTY || Date.now() - this.#shownAtMs < PROGRESS_INTERVAL_MS) return;
    this.#shownAtMs = Date.now();
    process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.#shownAtMs > 0) process.stderr.write('\r\x1b[K');
    this.#shownAtMs = 0;
  }
}

export function describeRecording(
  dir: string,
  { frameCount, lossyFrames, durationMs, bytes }: RecordingSummary,
): string {
  const lossy =
    lossyFrames > 0 ? ` ${lossyFrames} video-like frames are kept as JPEG, apart from a profile's regions.` : '';
  return `Wrote ${dir}: ${frameCount} frames, ${(durationMs / 1000).toFixed(1)} s, ${(bytes / 1e6).toFixed(1)} MB.${lossy}`;
}
