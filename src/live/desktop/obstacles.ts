import type { Image } from '../../core/image.ts';
import type { Desktop, DesktopWindow, Obstacle } from './desktop.ts';

export const SOUND_ADVICE =
  'A desktop game is heard only through a loopback device, such as Stereo Mix, VB-Cable or a PulseAudio monitor. Name one with --audio-device.';

const isBlack = ({ data }: Image): boolean => data.every((level, at) => at % 4 === 3 || level === 0);

/** What the system says is in the way, and what a picture of the game shows. */
export function obstaclesIn(desktop: Desktop, window?: DesktopWindow, picture?: Image): Obstacle[] {
  const known = desktop.obstacles?.(window) ?? [];
  if (!picture || !isBlack(picture) || known.some(({ to }) => to === 'capture')) return known;
  const nextStep = 'If the game is not, it may be in exclusive fullscreen: set it to windowed or borderless.';
  return [...known, { to: 'capture', cause: 'the captured picture is all black', nextStep }];
}
