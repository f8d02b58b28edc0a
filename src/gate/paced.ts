import type { Bot, Observation } from '../core/bot.ts';
import type { Frame } from '../core/frame.ts';
import type { Observer } from '../core/loop.ts';
import { FIRST_PACING, nextCaptureMs, updatePacing } from '../core/pacing.ts';
import type { Recording } from '../recording/recording.ts';

/**
 * The bot, acting only on the frames that it would have asked for live. To `step`, each of the others is a tick. They
 * are still read, so that labels are scored on every frame. `observer` must see each input.
 */
export function atOwnPace(bot: Bot, { durationMs, frameCount }: Recording): { bot: Bot; observer: Observer } {
  // The frame that is nearest to when one is due stands for it.
  const slackMs = durationMs / Math.max(1, frameCount - 1) / 2;
  let pacing = FIRST_PACING;
  /** A capture begins at the earliest time that was asked for since the last, whatever the bot asks for after that. */
  let dueMs = Number.POSITIVE_INFINITY;
  let isSkipped = false;
  let previous: Frame | undefined;
  return {
    observer: {
      onInput(input) {
        isSkipped = input.kind === 'frame' && !input.slow && input.ms < dueMs - slackMs;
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
        // A bot that looks only for what it needs is asked for labelled fields apart from this.
        if (isSkipped && bot.seeField) return {};
        const own = { ...sight, previous: previous ?? sight.previous };
        if (!isSkipped) previous = sight.frame;
        return bot.see(own);
      },
      step: (state, input: Observation) => bot.step(state, isSkipped ? { kind: 'tick', ms: input.ms } : input),
    },
  };
}
