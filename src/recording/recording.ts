import { closeSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Json, SignalInput, SlowReadings } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import type { PatchFrame } from '../core/frame.ts';
import { readCache, writeCache } from '../files/cache.ts';
import { settledStamp } from '../files/stamps.ts';
import { FrameDecoder, type StoredFrame } from './frame-decoder.ts';
import type { Mark } from './frame-marks.ts';
import { openFile, type Position, readJournal, recordLength, START, type StepResult, type Values } from './journal.ts';
import { LOSSES } from './losses.ts';
import { FRAMES_FILE, JOURNAL_FILE, MANIFEST_FILE, type Manifest, readManifest, recordingFile } from './manifest.ts';
import type { Survey } from './survey.ts';
import { survey } from './survey.ts';
import { VideoTrack } from './video/track.ts';

export type StoredInput =
  SignalInput | { kind: 'frame'; ms: number; ageMs: number; stored: StoredFrame; slow?: SlowReadings | null };

export type Entry =
  | { kind: 'input'; input: StoredInput }
  | { kind: 'result'; result: StepResult }
  | { kind: 'checkpoint'; ms: number; state?: Json; readings?: Values; previous: StoredFrame };

function sizeOfFrames(path: string): number {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (entry) return entry.size;
  throw new InputError(
    path,
    'there is no such file',
    'Copy the whole recording, and check that git does not ignore it.',
  );
}

const LEAST_CACHED_FRAMES = 3000;

/** A recording opened for reading. Entries are streamed, and only an index of its checkpoints is held. */
export class Recording {
  readonly dir: string;
  readonly manifest: Manifest;
  readonly frameCount: number;
  /** The journal's clock when the first frame was taken. Labels, traces and `frameAt` count from here. */
  readonly originMs: number;
  /** From the first frame to the last. */
  readonly durationMs: number;
  /** Says what is missing, if the recording was cut short. */
  readonly loss: string | null;
  /** When each frame was taken, counted from the first. */
  readonly times: Float64Array;
  /** Names the files as they were when it was opened, or is null if they may still be changing. */
  readonly stamp: string | null;
  /** Whether what is slow to work out from it may be kept between commands. */
  readonly usesCache: boolean;
  /** Where a compact recording's pixels are. */
  readonly video: VideoTrack | undefined;
  readonly #survey: Survey;
  readonly #journalPath: string;
  readonly #framesPath: string;

  /** With `usesCache`, a long journal that has not changed is not checked again. */
  constructor(dir: string, usesCache = false) {
    this.dir = dir;
    this.usesCache = usesCache;
    this.manifest = readManifest(dir);
    this.#journalPath = recordingFile(dir, JOURNAL_FILE);
    this.#framesPath = recordingFile(dir, FRAMES_FILE);
    this.video = this.manifest.video && new VideoTrack(dir, this.manifest.video);
    this.stamp = settledStamp(
      [join(dir, MANIFEST_FILE), this.#journalPath, this.#framesPath, this.video?.path ?? []].flat(),
    );
    const key = usesCache && this.stamp !== null ? ['survey', this.stamp] : null;
    const known = readCache<Survey>(key);
    this.#survey = known ?? survey(this.#journalPath, sizeOfFrames(this.#framesPath));
    const { times, firstMs, closed, framesLost } = this.#survey;
    const frameCount = times.length;
    if (!known && frameCount >= LEAST_CACHED_FRAMES) writeCache(key, this.#survey);
    if (frameCount === 0) {
      throw new InputError(dir, 'it was cut short, and holds no whole frame', 'Record or import it again.');
    }
    this.frameCount = frameCount;
    this.originMs = firstMs;
    this.times = times;
    this.durationMs = times[frameCount - 1];
    const lost = framesLost > 0 ? `${FRAMES_FILE} lacks the ${framesLost} after it` : 'anything later is lost';
    this.loss = closed
      ? null
      : `${dir} was cut short. It is whole up to frame ${frameCount}, at ${this.durationMs} ms; ${lost}.`;
    if (this.loss) LOSSES.publish(this.loss);
  }

  /** Whether a person clicks or types in it. */
  get isPlayed(): boolean {
    return this.#survey.isPlayed;
  }

  /** Whether a bot sent input to the game in it. */
  get wasActedOn(): boolean {
    return this.#survey.wasActedOn;
  }

  /** Whether its live run took up a changed profile. */
  get wasReloaded(): boolean {
    return this.#survey.wasReloaded;
  }

  /** Where a cut recording starts from. */
  get start(): Extract<Entry, { kind: 'checkpoint' }> | null {
    const [first] = this.entries();
    return first?.kind === 'checkpoint' ? first : null;
  }

  /** The wall clock when the first frame was taken, unless it was imported. */
  get startedAtEpochMs(): number | undefined {
    const { clockStartEpochMs } = this.manifest;
    return clockStartEpochMs === undefined ? undefined : clockStartEpochMs + this.originMs;
  }

  *entries(from: Position = START): Generator<Entry> {
    const descriptor = openFile(this.#framesPath);
    const decoder = new FrameDecoder(this.video);
    const readFrame = (offset: number, length: number): StoredFrame => {
      const bytes = Buffer.allocUnsafe(length);
      readSync(descriptor, bytes, 0, length, offset);
      return decoder.decode(bytes, `${this.#framesPath}, in the frame at byte ${offset}`);
    };
    try {
      for (const { line, at } of readJournal(this.#journalPath, from)) {
        if ('result' in line) {
          yield { kind: 'result', result: line.result };
        } else if ('checkpoint' in line) {
          yield { kind: 'checkpoint', ...line.checkpoint, previous: readFrame(at.framesOffset, line.bytes) };
        } else if ('input' in line) {
          const { input } = line;
          const stored = (): StoredFrame => readFrame(at.framesOffset, recordLength(line));
          yield { kind: 'input', input: input.kind === 'frame' ? { ...input, stored: stored() } : input };
        }
        if (at.line >= this.#survey.lastLine) return;
      }
    } finally {
      closeSync(descriptor);
    }
  }

  /** Every frame, with the time it was taken, counted from the first. */
  async *frames(): AsyncGenerator<{ ms: number; frame: PatchFrame }> {
    for (const { ms, stored } of this.storedFrames()) yield { ms, frame: await stored.load() };
  }

  /** As `frames`, but nothing is decoded until a frame is loaded. */
  *storedFrames(from: Position = START): Generator<{ ms: number; stored: StoredFrame }> {
    for (const entry of this.entries(from)) {
      if (entry.kind !== 'input' || entry.input.kind !== 'frame') continue;
      yield { ms: entry.input.ms - entry.input.ageMs - this.originMs, stored: entry.input.stored };
    }
  }

  /** Each change of picture. Only an import has them. */
  marks(): Mark[] {
    const marks: Mark[] = [];
    if (this.manifest.source !== 'import') return marks;
    for (const { line } of readJournal(this.#journalPath)) {
      const frame = 'input' in line && line.input.kind === 'frame' ? line.input : undefined;
      if (frame?.mark !== undefined && frame.mark !== marks.at(-1)?.[1]) marks.push([frame.ms, frame.mark]);
    }
    return marks;
  }

  /** The last place after which every frame from `ms` on still comes. A checkpoint follows the input whose time it has. */
  positionBefore(ms: number): Position {
    return this.#survey.checkpoints.findLast((point) => point.ms < ms + this.originMs)?.at ?? START;
  }

  /** The frame on show `ms` after the first one. Reads on from the checkpoint before it, not from the start. */
  frameAt(ms: number): { ms: number; stored: StoredFrame } {
    const { checkpoints } = this.#survey;
    for (let index = checkpoints.findLastIndex((point) => point.ms <= ms + this.originMs); ; index--) {
      let latest: { ms: number; stored: StoredFrame } | undefined;
      for (const frame of this.storedFrames(checkpoints[index]?.at)) {
        if (frame.ms > Math.max(0, ms)) break;
        latest = frame;
      }
      if (latest) return latest;
    }
  }
}

export function openRecording(dir: string): Recording {
  return new Recording(dir);
}

/** For what opens the same recordings again and again, as the gate and the UI do. */
export function reopenRecording(dir: string): Recording {
  return new Recording(dir, true);
}
