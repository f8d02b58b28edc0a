// Time with no frames says nothing of the game, so it is reported as a gap and never counts toward `stuck`.
import { ALERT } from '../../../api/index.ts';
import { warn } from './games.ts';
import { IN_GAME } from './screens.ts';
import type { Turn } from './state.ts';

const GAP_MS = 5000;

function isGap({ settings }: Turn, ms: number): boolean {
  return ms > Math.max(Math.min(GAP_MS, settings.stuckAfterMs / 2), 3 * settings.intervalMs);
}

/** Takes the time since the last frame, as a new one comes. */
export function countTimeSeen(turn: Turn): void {
  const { state } = turn;
  const elapsedMs = state.nowMs - (state.frameMs ?? state.nowMs);
  Object.assign(state, { frameMs: state.nowMs, isInGap: false });
  if (isGap(turn, elapsedMs)) {
    warn(turn, `capture had a gap of ${Math.round(elapsedMs / 100) / 10} s, in which the game was not seen`);
    if (state.game) state.game.unseenMs += elapsedMs;
  } else if (state.game && state.screen === IN_GAME && !state.pending) state.game.idleMs += elapsedMs;
}

export function watchForGap(turn: Turn): void {
  const { state, effects } = turn;
  if (state.isInGap || state.frameMs === null || !isGap(turn, state.nowMs - state.frameMs)) return;
  state.isInGap = true;
  // A capture that fails, or a page that has gone, is reported as that.
  if (state.game && state.blindSinceMs === null)
    effects.push({ kind: 'event', name: ALERT, value: 'Capture has stalled, so the game is not being watched' });
}
