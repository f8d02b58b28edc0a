import { describeGesture, isAction } from '../../core/actions.ts';
import type { Step } from '../../core/loop.ts';
import { replay } from '../../gate/replay.ts';
import { timeOf } from '../../gate/transcript.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { Recording } from '../../recording/recording.ts';
import { FRESH_START_MS } from './labels.ts';

async function actionsIn(
  recording: Recording,
  { bot, definition }: LoadedBot,
  startMs: number,
  lengthMs: number,
): Promise<string> {
  const actions: string[] = [];
  const onStep = ({ input, effects }: Step): void => {
    const ms = timeOf(input, recording.originMs) - startMs;
    if (ms >= FRESH_START_MS && ms <= lengthMs)
      actions.push(...effects.filter(isAction).map((action) => `${ms} ${describeGesture(action)}`));
  };
  await replay(recording, bot, { identity: definition, observers: [{ onStep }] });
  return actions.join();
}

/** A bot that remembers, say, the last three rounds plays otherwise in a clip that lacks them. */
export async function actsAlikeInClip(
  loaded: LoadedBot,
  source: Recording,
  clip: Recording,
  startMs: number,
): Promise<boolean> {
  return (
    (await actionsIn(source, loaded, startMs, clip.durationMs)) === (await actionsIn(clip, loaded, 0, clip.durationMs))
  );
}
