import type { LoadedBot } from '../host/profile.ts';
import { isActionField, type Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';
import { askedLabels } from './transcript.ts';

/** Names all that a replay depends on, or is null where that cannot be known, so that nothing is kept. */
export function replayKey(purpose: string, recording: Recording, loaded: LoadedBot, labels: Label[]): unknown {
  const { bot, module, standing, profileHash, settings } = loaded;
  if (module?.readsEnvironment || recording.stamp === null) return null;
  const spans = askedLabels(bot, labels).map(({ field, fromMs, toMs }) => [field, fromMs, toMs]);
  // Action labels decide which steps a script is held to.
  const actions = (bot.script ? labels : [])
    .filter(({ field }) => isActionField(field))
    .map(({ field, fromMs, toMs, value, source }) => [field, fromMs, toMs, value, source]);
  return [purpose, recording.dir, recording.stamp, profileHash, standing, settings, spans, actions];
}
