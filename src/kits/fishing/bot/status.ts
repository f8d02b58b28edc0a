import type { FishingState } from './state.ts';

export function activity({ phase, phaseSinceMs, nowMs, track, pageAway, paused }: FishingState): string {
  if (paused) return 'Paused';
  if (pageAway) return 'Waiting for the page';
  const seconds = `${Math.floor((nowMs - (phaseSinceMs ?? nowMs)) / 1000)} s`;
  if (phase === 'cooldown') return `Cooling down, ${seconds}`;
  if (!track)
    return `${phase === 'monitoring' ? 'Watching for the sign of a bite' : 'Searching for the bobber'}, ${seconds}`;
  const place = `${Math.round(track.corner.x + track.size.width / 2)},${Math.round(track.corner.y + track.size.height / 2)}`;
  if (phase === 'searching') return `Letting the bobber settle at ${place}`;
  return `Monitoring the bobber at ${place}${track.missingSinceMs === null ? '' : ' (out of sight)'}, ${seconds}`;
}

export function status(state: FishingState): string[] {
  const { casts, bites, bitesBySound, losses, notFound, timeouts, refusedReels } = state.metrics;
  const helped = bitesBySound > 0 ? ` (${bitesBySound} with the help of sound)` : '';
  return [
    activity(state),
    `Casts ${casts}, bites ${bites}${helped}, lost ${losses}, not found ${notFound}, timed out ${timeouts}${refusedReels ? `, reels refused ${refusedReels}` : ''}`,
  ];
}
