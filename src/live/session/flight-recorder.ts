import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FRAMES_FILE, isRecording, JOURNAL_FILE, LABELS_FILE } from '../../recording/manifest.ts';
import { type NewManifest, RecordingFiles, type RecordingSink } from '../../recording/recording-files.ts';

const FLIGHT_FOLDER = 'flight';
const SEGMENT_MS = 60_000;
/** A segment ends early at this share of the budget, so that a costly picture cannot overrun it in one minute. */
const LARGEST_SEGMENT_SHARE = 0.1;
/** Another run's segment that was written to this recently may still be needed by it. */
const IN_USE_MS = 5 * 60_000;

interface Segment {
  dir: string;
  bytes: number;
  /** On this run's clock. An earlier session's segments have none. */
  endMs?: number;
}

/** Someone has put work into it, so it is kept for good, outside the budget. */
const isLabelled = (dir: string): boolean => existsSync(join(dir, LABELS_FILE));

function segmentsOfEarlierSessions(dataDir: string): Segment[] {
  const folders = readdirSync(dataDir)
    .sort()
    .map((session) => join(dataDir, session, FLIGHT_FOLDER));
  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder)
        .sort()
        .map((name) => join(folder, name)),
    )
    .filter((dir) => isRecording(dir) && !isLabelled(dir))
    .flatMap((dir) => {
      const [journal, frames] = [JOURNAL_FILE, FRAMES_FILE].map((name) =>
        statSync(join(dir, name), { throwIfNoEntry: false }),
      );
      return journal && frames && Date.now() - journal.mtimeMs > IN_USE_MS
        ? { dir, bytes: journal.size + frames.size }
        : [];
    });
}

/** Keeps a run as one recording a minute, and deletes the oldest, of any session, to stay within a budget. */
export class FlightRecorder implements RecordingSink {
  readonly #folder: string;
  readonly #manifest: NewManifest;
  readonly #budgetBytes: number;
  readonly #finished: Segment[];
  #current: { dir: string; files: RecordingFiles; startMs: number };
  #segmentCount = 0;

  constructor(sessionDir: string, manifest: NewManifest, budgetBytes: number) {
    this.#folder = join(sessionDir, FLIGHT_FOLDER);
    this.#manifest = manifest;
    this.#budgetBytes = budgetBytes;
    this.#finished = segmentsOfEarlierSessions(dirname(sessionDir));
    this.#prune();
    this.#current = this.#begin(0);
  }

  append(lines: string | Uint8Array, records?: Uint8Array): void {
    this.#current.files.append(lines, records);
  }

  beforeCheckpoint(ms: number): void {
    const { dir, files, startMs } = this.#current;
    if (ms - startMs < SEGMENT_MS && files.bytesWritten < this.#budgetBytes * LARGEST_SEGMENT_SHARE) return;
    this.#current = this.#begin(ms);
    files.close();
    this.#finished.push({ dir, bytes: files.bytesWritten, endMs: ms });
    this.#prune();
  }

  /** Copies everything since `fromMs` to a recording of its own, and returns its size. It starts at a checkpoint. */
  saveSince(fromMs: number, dir: string): number {
    const copy = new RecordingFiles(dir, this.#cutManifest(dir));
    try {
      for (const segment of [
        ...this.#finished.filter(({ endMs }) => endMs !== undefined && endMs > fromMs),
        this.#current,
      ]) {
        copy.append(readFileSync(join(segment.dir, JOURNAL_FILE)), readFileSync(join(segment.dir, FRAMES_FILE)));
      }
    } finally {
      copy.close();
    }
    return copy.bytesWritten;
  }

  close(): void {
    this.#current.files.close();
  }

  #begin(startMs: number): { dir: string; files: RecordingFiles; startMs: number } {
    const dir = join(this.#folder, String(++this.#segmentCount).padStart(5, '0'));
    return { dir, files: new RecordingFiles(dir, this.#cutManifest(dir)), startMs };
  }

  #cutManifest(dir: string): NewManifest {
    const { id } = this.#manifest;
    return { ...this.#manifest, id: `${id}-${basename(dirname(dir))}-${basename(dir)}`, origin: id };
  }

  #prune(): void {
    let bytes = this.#finished.reduce((sum, segment) => sum + segment.bytes, 0);
    // Room is left for the segment being written.
    while (bytes > this.#budgetBytes * (1 - LARGEST_SEGMENT_SHARE)) {
      const oldest = this.#finished.shift() as Segment;
      if (!isLabelled(oldest.dir)) rmSync(oldest.dir, { recursive: true, force: true, maxRetries: 5 });
      bytes -= oldest.bytes;
    }
  }
}
