import { ALERT } from '../core/bot.ts';
import type { Step } from '../core/loop.ts';

/** What in one step needs a person's eye, in words. */
export function troublesIn({ input, effects, pacing }: Step): string[] {
  const troubles = effects.flatMap((effect) =>
    effect.kind === 'event' && effect.name === ALERT ? String(effect.value) : [],
  );
  if (input.kind === 'alert') troubles.push(input.text);
  if (input.kind === 'page' && (input.event === 'crashed' || input.event === 'closed'))
    troubles.push(`The page ${input.event}`);
  if (input.kind === 'captureFailed' && pacing.failuresInARow === 2)
    troubles.push(`Capture keeps failing: ${input.reason}`);
  if (input.kind === 'actionResult' && input.status === 'failed') troubles.push(`An action failed: ${input.reason}`);
  return troubles;
}
