import { ALERT, type Effect, type Transition } from '../../core/bot.ts';
import type { ScriptState } from './state.ts';

/** A stop would cut short an action that is still being sent, so its result is given this long. */
const LAST_WAIT_MS = 5000;

/** Stops the run, once its last action has had its result. `screen` is what a time-out found there. */
export function finishIfReady(state: ScriptState, screen?: string): Transition<ScriptState> {
  const { ending } = state;
  if (!ending || ending.isOver) return { state, effects: [] };
  const isReady = ending.readsScreen ? screen !== undefined : !state.sent || ending.failed;
  if (!isReady && state.ms < ending.byMs) return { state, effects: [] };
  const { failed } = ending;
  const watching = ending.readsScreen && state.notSent !== null && `The game got no input, as ${state.notSent}`;
  const reason = [ending.reason, screen, watching].filter(Boolean).join('. ');
  const effects: Effect[] = failed
    ? [
        { kind: 'event', name: ALERT, value: reason },
        { kind: 'stop', reason, failed },
      ]
    : [{ kind: 'stop', reason }];
  return { state: { ...state, ending: { ...ending, reason, isOver: true } }, effects };
}

export function endScript(
  state: ScriptState,
  { reason, failed, readsScreen = false }: { reason: string; failed: boolean; readsScreen?: boolean },
): Transition<ScriptState> {
  const ending = {
    reason: reason.replace(/\.$/, ''),
    failed,
    readsScreen,
    byMs: state.ms + LAST_WAIT_MS,
    isOver: false,
  };
  return finishIfReady({ ...state, ending, seen: {} });
}
