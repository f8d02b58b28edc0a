import type { Json } from '../core/bot.ts';
import type { Size } from '../core/geometry.ts';
import type { StoredFrame } from './frame-decoder.ts';
import { PartEncoder } from './frame-encoder.ts';
import type { Part } from './frame-record.ts';
import { formatLine, type Values } from './journal.ts';
import type { Entry, Recording } from './recording.ts';
import type { RecordingSink } from './recording-files.ts';

export interface SpanToCopy {
  /** Counted from the recording's first frame. */
  fromMs: number;
  toMs: number;
  /**
   * `fresh`: no bot ran. A state: the bot's, just before the span's first frame. `checkpoint`: that state is not known,
   * so the copy begins at the checkpoint before the span.
   */
  start: 'fresh' | 'checkpoint' | { state: Json };
  keeps?(part: Part, size: Size): boolean;
}

export interface CopiedSpan {
  frameCount: number;
  firstMs: number;
  lastMs: number;
}

/** Writes entries with their frames as they are stored, so that nothing is decoded or compressed again. */
class EntryWriter {
  readonly #encoder = new PartEncoder();
  readonly #sink: RecordingSink;
  readonly #keeps: SpanToCopy['keeps'];

  constructor(sink: RecordingSink, keeps: SpanToCopy['keeps']) {
    this.#sink = sink;
    this.#keeps = keeps;
  }

  write(entry: Entry): void {
    if (entry.kind === 'result') {
      this.#sink.append(formatLine({ result: entry.result }));
    } else if (entry.kind === 'checkpoint') {
      const { ms, state, readings, previous } = entry;
      this.#encode(previous);
      const record = this.#encoder.keyframe();
      this.#sink.append(formatLine({ checkpoint: { ms, state, readings }, bytes: record.length }), record);
    } else if (entry.input.kind === 'frame') {
      const { stored, ...input } = entry.input;
      const record = this.#encode(stored);
      this.#sink.append(formatLine({ input, bytes: record.length }), record);
    } else {
      this.#sink.append(formatLine({ input: entry.input }));
    }
  }

  #encode({ size, parts }: StoredFrame): Buffer {
    return this.#encoder.encode(
      size,
      parts.filter((part) => this.#keeps?.(part, size) ?? true),
    );
  }
}

export function copySpan(
  recording: Recording,
  sink: RecordingSink,
  { fromMs, toMs, start, keeps }: SpanToCopy,
): CopiedSpan {
  const writer = new EntryWriter(sink, keeps);
  const copied = { frameCount: 0, firstMs: 0, lastMs: 0 };
  const before: { ms: number; readings: Values; previous?: StoredFrame } = { ms: 0, readings: {} };
  let copying = start === 'checkpoint';

  for (const entry of recording.entries(recording.positionBefore(fromMs))) {
    const frame = entry.kind === 'input' && entry.input.kind === 'frame' ? entry.input : null;
    const ms = frame ? frame.ms - frame.ageMs - recording.originMs : Number.NaN;
    if (ms >= toMs) break;
    if (!copying && ms >= fromMs) {
      copying = true;
      const { previous } = before;
      if (typeof start === 'object' && previous)
        writer.write({ kind: 'checkpoint', ...before, previous, state: start.state });
    }
    if (copying) {
      writer.write(entry);
      if (frame && copied.frameCount++ === 0) copied.firstMs = ms;
      if (frame) copied.lastMs = ms;
    } else if (entry.kind === 'input') {
      Object.assign(before, { ms: entry.input.ms, previous: frame?.stored ?? before.previous });
    } else if (entry.kind === 'result') {
      Object.assign(before.readings, entry.result.readings);
    } else {
      Object.assign(before, { ms: entry.ms, readings: { ...entry.readings }, previous: entry.previous });
    }
  }
  return copied;
}
