import { canBeSent, isAction } from '../../core/actions.ts';
import { isDismissal } from '../../host/pop-ups.ts';
import { isActionField, type Label } from '../../recording/labels.ts';
import { type ScriptVerdict, withVerdict } from '../play/verdict.ts';
import type { Transcript } from '../transcript.ts';
import type { Scored } from './label-checks.ts';
import type { Listing } from './mistakes.ts';
import type { Seen } from './reading-score.ts';
import { type Score, Scorer } from './score.ts';

/** The labels that are scored by their times. Where a script is held to steps, those stand in for its action labels. */
export function timedLabels(labels: Label[], isBySteps: boolean): Label[] {
  return isBySteps ? labels.filter(({ field }) => !isActionField(field)) : labels;
}

/** Refuses the labels that scoring would, before any time is spent on a replay. */
export function checkLabels(bot: Scored, labels: Label[]): void {
  new Scorer(bot, labels);
}

/** Holds a replay against labels, with a script's verdict if it is given. Null if nothing at all was scored. */
export function scoreReplay(
  bot: Scored,
  { transcript, script = null }: { transcript: Transcript; script?: ScriptVerdict | null },
  labels: Label[],
  listing: Listing = 'first',
): Score | null {
  const { times, changes, unwatched, steps } = transcript;
  const scorer = new Scorer(bot, timedLabels(labels, Boolean(script?.by)), listing);
  const readings: Record<string, Seen | undefined> = Object.create(null);
  for (let [frame, next] = [0, 0]; frame < times.length; frame++) {
    for (; changes[next]?.[0] === frame; next++) readings[changes[next][1]] = changes[next][2];
    scorer.addFrame(times[frame], readings, unwatched.get(frame) ?? []);
  }
  for (const { ms, input, effects } of steps) {
    // A recording ends with a stop, or with its window being closed. Neither is anything that the game did.
    const isClosed = input.kind === 'page' && input.event === 'closed' && ms >= times[times.length - 1];
    const isOfEnd = isClosed || (input.kind === 'command' && input.command.name === 'stop');
    for (const effect of effects)
      if (effect.kind === 'event' || canBeSent(effect, input.ms)) scorer.addEffect(ms, effect, isOfEnd);
  }
  const score = scorer.finish();
  const dismissals = steps
    .flatMap(({ effects }) => effects)
    .filter((effect) => isAction(effect) && isDismissal(effect)).length;
  return withVerdict(score && dismissals > 0 ? { ...score, dismissals } : score, script);
}
