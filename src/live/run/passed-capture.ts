import { type Capturing, describeCapturing } from '../../core/capturing.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { passedCaptures } from '../../profile/pass.ts';
import type { Known } from './open-stage.ts';

/** A live run takes its frames as the gate's were taken. A bot that passed on a canvas is never given a whole page. */
export function knownFromPass({ file, fingerprint }: LoadedBot): Known {
  const captures = passedCaptures(file.dir, fingerprint);
  if (!captures) return {};
  const [method, other] = new Set(captures.flatMap((capture) => (capture.method === 'desktop' ? [] : capture.method)));
  return {
    wholePage: captures.some(({ wholePage }) => wholePage),
    chosen: method && !other ? { method, reason: 'the pass was earned so' } : undefined,
  };
}

/** A warning, if the gate scored other pixels than this run gets. */
export function captureMismatch({ file, fingerprint }: LoadedBot, capturing: Capturing): string | null {
  const passed = new Set(passedCaptures(file.dir, fingerprint)?.map(describeCapturing));
  const now = describeCapturing(capturing);
  if (passed.size === 0 || passed.has(now)) return null;
  return `The pass was earned on frames captured ${[...passed].join(' and ')}, but this run captures ${now}, so the bot may read otherwise. Record and pass again`;
}
