import type { LoadedBot } from '../host/profile.ts';
import type { Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';

/** Names all that a replay depends on, or is null where that cannot be known, so that nothing is kept. */
export function replayKey(purpose: string, recording: Recording, loaded: LoadedBot, asked: Label[]): unknown {
  const { module, standing, profileHash, settings } = loaded;
  // A version 1 module may load any file at any time.
  const isOpenEnded = module && (standing.version === 1 || module.readsEnvironment);
  if (isOpenEnded || recording.stamp === null) return null;
  const spans = asked.map(({ field, fromMs, toMs }) => [field, fromMs, toMs]);
  return [purpose, recording.dir, recording.stamp, profileHash, standing, settings, spans];
}
