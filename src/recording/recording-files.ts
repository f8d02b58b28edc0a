import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writingTo } from '../files/disk-errors.ts';
import { writeJsonDurably } from '../files/durable.ts';
import { claimDestination } from './destination.ts';
import { formatLine } from './journal.ts';
import { FRAMES_FILE, JOURNAL_FILE, MANIFEST_FILE, type Manifest, versionFor } from './manifest.ts';

export type NewManifest = Omit<Manifest, 'version'>;

/** Takes journal lines, each with its frame record if it has one. */
export interface RecordingSink {
  append(lines: string | Uint8Array, records?: Uint8Array): void;
  /** Comes just before a checkpoint's line, the only place where a recording can be cut. */
  beforeCheckpoint?(ms: number): void;
}

/** The files of a recording that is being written. They are only ever appended to. */
export class RecordingFiles implements RecordingSink {
  bytesWritten = 0;
  readonly #paths: { frames: string; journal: string };
  readonly #journal: number;
  readonly #frames: number;
  readonly #release: () => void;
  readonly #saveManifest: () => void;
  #writeFailed = false;

  /** The manifest is read again at the close, in case the way of capture has changed meanwhile. */
  constructor(dir: string, manifest: NewManifest, force = false) {
    this.#release = claimDestination(dir, force);
    this.#paths = { frames: join(dir, FRAMES_FILE), journal: join(dir, JOURNAL_FILE) };
    this.#frames = openSync(this.#paths.frames, 'ax');
    this.#journal = openSync(this.#paths.journal, 'ax');
    let saved: string | undefined;
    this.#saveManifest = () => {
      if (saved !== JSON.stringify(manifest))
        writeJsonDurably(join(dir, MANIFEST_FILE), { version: versionFor(manifest), ...manifest });
      saved = JSON.stringify(manifest);
    };
    this.#saveManifest();
  }

  /** Nothing is buffered, so a killed process loses at most the line in hand. A line never comes before its record. */
  append(lines: string | Uint8Array, records?: Uint8Array): void {
    this.#writeFailed = true;
    if (records) writingTo(this.#paths.frames, () => writeFileSync(this.#frames, records));
    writingTo(this.#paths.journal, () => writeFileSync(this.#journal, lines));
    this.#writeFailed = false;
    this.bytesWritten += lines.length + (records?.length ?? 0);
  }

  close(): void {
    try {
      // After a failed write the last line may be torn. Left last, it reads as a cut; with a line after it, as damage.
      if (!this.#writeFailed) this.append(formatLine({ end: true }));
      writingTo(this.#paths.frames, () => fsyncSync(this.#frames));
      writingTo(this.#paths.journal, () => fsyncSync(this.#journal));
      this.#saveManifest();
    } finally {
      closeSync(this.#frames);
      closeSync(this.#journal);
      this.#release();
    }
  }
}
