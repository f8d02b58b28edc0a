import { createColors } from 'picocolors';
import type { RecordingSummary } from '../recording/recorder.ts';

/** Whether a person is reading, on a terminal that takes escape codes. */
export function isScreen(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY === true && process.env.TERM !== 'dumb';
}

function coloursFor(stream: NodeJS.WriteStream): ReturnType<typeof createColors> {
  return createColors(isScreen(stream) && !process.env.NO_COLOR);
}

export const colour: ReturnType<typeof createColors> = coloursFor(process.stdout);
export const messageColour: ReturnType<typeof createColors> = coloursFor(process.stderr);

const PROGRESS_INTERVAL_MS = 100;
let progressShownAtMs = 0;

function showProgress(text: string): void {
  if (!isScreen(process.stderr) || Date.now() - progressShownAtMs < PROGRESS_INTERVAL_MS) return;
  progressShownAtMs = Date.now();
  // Wrapping is turned off, since a line that wrapped could not be rewritten.
  process.stderr.write(`\r\x1b[K\x1b[?7l${text}\x1b[?7h`);
}

function clearProgress(): void {
  if (progressShownAtMs > 0) process.stderr.write('\r\x1b[K');
  progressShownAtMs = 0;
}

/** Keeps one line on a terminal while `work` lasts, which starts as `doing`. In a pipe it is silent. */
export function withProgress<Result>(
  doing: string,
  work: (show: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  showProgress(`${doing}...`);
  return work(showProgress).finally(clearProgress);
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Messages go to standard error, so that standard output holds results alone. */
export function note(message: string): void {
  clearProgress();
  console.error(message);
}

export function warn(message: string): void {
  note(`${messageColour.yellow('Warning:')} ${message}`);
}

/** Lines up rows of cells. Columns listed in `rightAligned` are for numbers. */
export function formatTable(rows: string[][], rightAligned: number[] = []): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const pad = (cell: string, column: number): string =>
    rightAligned.includes(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

export function describeRecording(
  dir: string,
  { frameCount, lossyFrames, durationMs, bytes }: RecordingSummary,
): string {
  const lossy =
    lossyFrames > 0 ? ` ${lossyFrames} video-like frames are kept as JPEG, apart from a profile's regions.` : '';
  return `Wrote ${dir}: ${frameCount} frames, ${(durationMs / 1000).toFixed(1)} s, ${(bytes / 1e6).toFixed(1)} MB.${lossy}`;
}
