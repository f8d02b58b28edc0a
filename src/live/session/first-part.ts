import type { RecordingFiles, RecordingSink } from '../../recording/recording-files.ts';

/** Keeps a run from its start until it has used a budget, so that a recording which nobody asked for cannot fill a disk. */
export class FirstPart implements RecordingSink {
  #files: RecordingFiles | null;
  readonly #budgetBytes: number;
  readonly #note: (message: string) => void;

  constructor(files: RecordingFiles, budgetBytes: number, note: (message: string) => void) {
    this.#files = files;
    this.#budgetBytes = budgetBytes;
    this.#note = note;
  }

  append(lines: string | Uint8Array, records?: Uint8Array): void {
    this.#files?.append(lines, records);
  }

  beforeCheckpoint(): void {
    if (!this.#files || this.#files.bytesWritten < this.#budgetBytes) return;
    this.close();
    this.#note('The recording of this run has reached --flight-budget, and ends here. --record keeps all of a run.');
  }

  close(): void {
    this.#files?.close();
    this.#files = null;
  }
}
