import type { Input, Json, Readings } from '../core/bot.ts';
import type { Observer, Step } from '../core/loop.ts';
import { holdYoungHeap } from '../files/memory.ts';
import type { FrameStorage } from './frame-storage.ts';
import { formatLine, hashState, type JournalLine, type StepResult, type Values } from './journal.ts';
import type { RecordingSink } from './recording-files.ts';

const CHECKPOINT_INTERVAL_MS = 15_000;

export interface RecordingSummary {
  frameCount: number;
  lossyFrames: number;
  durationMs: number;
  bytes: number;
}

export function valuesOf(readings: Readings): Values {
  const values: Values = {};
  for (const field in readings) values[field] = readings[field].value;
  return values;
}

/** Writes down a run: each input before the bot gets it, then what the bot made of it, if there is a bot. */
export class Recorder implements Observer {
  frameCount = 0;
  /** From the first frame to the last. */
  durationMs = 0;
  readonly #storage: FrameStorage;
  readonly #sinks: RecordingSink[];
  #firstTakenMs: number | undefined;
  #checkpointDueMs: number | undefined;
  #last: { ms: number; state?: unknown; readings?: Values } = { ms: 0 };

  constructor(storage: FrameStorage, sinks: RecordingSink[]) {
    this.#storage = storage;
    this.#sinks = sinks;
    holdYoungHeap();
  }

  async onInput(input: Input): Promise<void> {
    if (input.kind === 'frame') {
      this.#checkpointIfDue(input.ms);
      const record = await this.#storage.store(input);
      this.#append(
        {
          input: { kind: 'frame', ms: input.ms, ageMs: input.ageMs, mark: input.mark, slow: input.slow },
          bytes: record.length,
        },
        record,
      );
      this.frameCount++;
      this.#firstTakenMs ??= input.ms - input.ageMs;
      this.durationMs = input.ms - input.ageMs - this.#firstTakenMs;
    } else {
      this.#append({ input });
    }
    this.#last.ms = input.ms;
  }

  onStep({ readings, effects, state }: Step): void {
    const result: StepResult = { stateHash: hashState(state) };
    if (readings) {
      const values = valuesOf(readings);
      const before = this.#last.readings ?? {};
      const changed = Object.keys({ ...before, ...values }).filter(
        (field) => (before[field] ?? null) !== (values[field] ?? null),
      );
      if (changed.length > 0)
        result.readings = Object.fromEntries(changed.map((field) => [field, values[field] ?? null]));
      this.#last.readings = values;
    }
    if (effects.length > 0) result.effects = effects;
    this.#last.state = state;
    this.#append({ result });
  }

  /** A checkpoint goes just before a frame, so that whatever starts from it has at least one. */
  #checkpointIfDue(frameMs: number): void {
    this.#checkpointDueMs ??= frameMs + CHECKPOINT_INTERVAL_MS;
    if (frameMs < this.#checkpointDueMs) return;
    this.#checkpointDueMs = frameMs + CHECKPOINT_INTERVAL_MS;
    const { ms, state, readings } = this.#last;
    const record = this.#storage.keyframe();
    for (const sink of this.#sinks) sink.beforeCheckpoint?.(ms);
    this.#append({ checkpoint: { ms, state: state as Json | undefined, readings }, bytes: record.length }, record);
  }

  #append(line: JournalLine, record?: Uint8Array): void {
    const text = formatLine(line);
    for (const sink of this.#sinks) sink.append(text, record);
  }
}
