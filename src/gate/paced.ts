import type { Bot, Input, Observation, SlowReadings } from '../core/bot.ts';
import type { Frame } from '../core/frame.ts';
import type { Observer, World } from '../core/loop.ts';
import { FIRST_PACING, nextCaptureMs, updatePacing } from '../core/pacing.ts';
import type { Recording } from '../recording/recording.ts';

export interface Paced {
  bot: Bot;
  /** Must see each input. */
  observer: Observer;
  /** Keeps a slow answer back until a frame that the bot asked for. */
  through(world: World): World;
  /** Whether the last input was a frame that the bot neither asked for nor looked at. */
  wasUnseen(): boolean;
}

/**
 * The bot, acting only on the frames that it would have asked for live. To `step`, each of the others is a tick. They
 * are still read, so that labels are scored on every frame.
 */
export function atOwnPace(bot: Bot, { durationMs, frameCount }: Recording): Paced {
  // The frame that is nearest to when one is due stands for it.
  const slackMs = durationMs / Math.max(1, frameCount - 1) / 2;
  let pacing = FIRST_PACING;
  /** A capture begins at the earliest time that was asked for since the last, whatever the bot asks for after that. */
  let dueMs = Number.POSITIVE_INFINITY;
  let isSkipped = false;
  let previous: Frame | undefined;
  /** A live run's slow answer, which came with a frame that is now skipped. */
  let held: SlowReadings | null = null;
  const isEarly = (input: Input): boolean => input.kind === 'frame' && input.ms < dueMs - slackMs;
  // A bot that looks only for what it needs is asked for labelled fields apart from this.
  const wasUnseen = (): boolean => isSkipped && bot.seeField !== undefined;
  const holdingBack = (world: World): World => ({
    perform: (effect) => world.perform(effect),
    async next(request) {
      const input = await world.next(request);
      if (input?.kind !== 'frame') return input;
      const slow = input.slow ?? held;
      held = isEarly(input) ? slow : null;
      if (isEarly(input)) return { ...input, slow: null };
      return slow ? { ...input, slow } : input;
    },
  });
  return {
    wasUnseen,
    through: (world) => (bot.seeSlowly ? holdingBack(world) : world),
    observer: {
      onInput(input) {
        isSkipped = isEarly(input);
        if (isSkipped) return;
        const isCapture = input.kind === 'frame' || input.kind === 'captureFailed';
        pacing = updatePacing(pacing, isCapture ? { ...input, ms: Math.max(input.ms, dueMs) } : input);
        if (isCapture) dueMs = Number.POSITIVE_INFINITY;
      },
    },
    bot: {
      ...bot,
      pace(state) {
        const pace = bot.pace(state);
        dueMs = Math.min(dueMs, nextCaptureMs(pacing, pace));
        return pace;
      },
      see(sight) {
        if (wasUnseen()) return {};
        const own = { ...sight, previous: previous ?? sight.previous };
        if (!isSkipped) previous = sight.frame;
        return bot.see(own);
      },
      step: (state, input: Observation) => bot.step(state, isSkipped ? { kind: 'tick', ms: input.ms } : input),
    },
  };
}
