import type { Bot, FrameInput, Sight, SlowReadings } from './bot.ts';

/** On footage where the bot never ran, an answer is taken to need this long. */
const USUAL_DELAY_MS = 1000;

interface Work {
  ms: number;
  /** Null for work that began before a checkpoint. Its answer is then the one that was written down. */
  answer: Promise<SlowReadings> | null;
  isDone: boolean;
}

/**
 * Runs a bot's `seeSlowly` on one frame at a time, while the loop goes on. Only the frame that an answer comes with
 * can differ between runs, so that is written down. Replay works the answer out again, and waits for it there.
 */
export class SlowSight<State> {
  readonly #isRealTime: boolean;
  #work: Work | null;

  constructor(isRealTime: boolean, isResumed: boolean) {
    this.#isRealTime = isRealTime;
    this.#work = isResumed ? { ms: Number.NEGATIVE_INFINITY, answer: null, isDone: true } : null;
  }

  /** The frame, with the answer that is due with it or with null. */
  async deliver(input: FrameInput): Promise<FrameInput> {
    const work = this.#work;
    if (!work || !this.#isDue(work, input)) return { ...input, slow: null };
    this.#work = null;
    return { ...input, slow: (await work.answer) ?? input.slow ?? null };
  }

  beginIfIdle(bot: Bot<State>, sight: Sight<State>): void {
    if (this.#work) return;
    const answer = (async () => ({ ms: sight.ms, readings: (await bot.seeSlowly?.(sight)) ?? {} }))();
    const work: Work = { ms: sight.ms, answer, isDone: false };
    const finish = (): void => {
      work.isDone = true;
    };
    // A failure is thrown where the answer is due.
    answer.then(finish, finish);
    this.#work = work;
  }

  /** Resolves once the work in hand has ended, well or not. */
  async settled(): Promise<void> {
    await Promise.allSettled([this.#work?.answer]);
  }

  /** For work whose answer would come from a profile that has since been changed. */
  async drop(): Promise<void> {
    await this.settled();
    this.#work = null;
  }

  #isDue(work: Work, { ms, slow }: FrameInput): boolean {
    if (this.#isRealTime) return work.isDone;
    return slow === undefined ? ms >= work.ms + USUAL_DELAY_MS : slow !== null;
  }
}
