import type { Input } from '../core/bot.ts';
import type { Size } from '../core/geometry.ts';
import type { CaptureRequest, World } from '../core/loop.ts';
import { sourceRegion } from '../core/resample.ts';
import type { StepResult } from '../recording/journal.ts';
import type { Entry, Recording } from '../recording/recording.ts';

export type StoredCheckpoint = Extract<Entry, { kind: 'checkpoint' }>;

/** Feeds a bot the inputs of a recording. It cannot answer a different click, so actions go nowhere. */
export class RecordedWorld implements World {
  /** Where a cut recording starts from. */
  readonly start: StoredCheckpoint | null;
  /** What the live run made of the input last handed out, if a bot ran and lived to write it down. */
  recordedResult: StepResult | null = null;
  readonly #entries: Generator<Entry>;
  readonly #botSize: Size;
  #ahead: Entry | undefined;

  constructor(recording: Recording, botSize: Size) {
    this.#entries = recording.entries();
    this.#botSize = botSize;
    this.#advance();
    this.start = this.#ahead?.kind === 'checkpoint' ? this.#ahead : null;
  }

  async next({ regions }: CaptureRequest): Promise<Input | null> {
    while (this.#ahead && this.#ahead.kind !== 'input') this.#advance();
    if (!this.#ahead) return null;
    const { input } = this.#ahead;
    const following = this.#advance();
    this.recordedResult = following?.kind === 'result' ? following.result : null;
    if (input.kind !== 'frame') return input;
    const { ms, ageMs, stored } = input;
    const frame = await stored.load(() => regions.map((region) => sourceRegion(region, stored.size, this.#botSize)));
    return { kind: 'frame', ms, ageMs, frame };
  }

  perform(): void {}

  close(): void {
    this.#entries.return(undefined);
  }

  #advance(): Entry | undefined {
    this.#ahead = this.#entries.next().value;
    return this.#ahead;
  }
}
