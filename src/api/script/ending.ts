import { ALERT, type Effect, type Transition } from '../../core/bot.ts';
import { quietly, type ScriptState } from './state.ts';
import { taskDone, taskFailed } from './tasks.ts';

/** A stop would cut short an action that is still being sent, so its result is given this long. */
const LAST_WAIT_MS = 5000;

interface End {
  reason: string;
  failed: boolean;
  readsScreen?: boolean;
  isStop?: boolean;
}

/** Ends the task or stops the run, once its last action has had its result. `screen` is what a time-out found there. */
export function finishIfReady(state: ScriptState, screen?: string): Transition<ScriptState> {
  const { ending } = state;
  if (!ending || ending.isOver) return quietly(state);
  const isReady = ending.readsScreen ? screen !== undefined : !state.sent || ending.failed;
  if (!isReady && state.ms < ending.byMs) return quietly(state);
  const { failed } = ending;
  const watching = ending.readsScreen && state.notSent !== null && `The game got no input, as ${state.notSent}`;
  const reason = [ending.reason, screen, watching].filter(Boolean).join('. ');
  if (ending.isOfTask) return failed ? taskFailed(state, reason, ending.readsScreen) : taskDone(state);
  const effects: Effect[] = failed
    ? [
        { kind: 'event', name: ALERT, value: reason },
        { kind: 'stop', reason, failed },
      ]
    : [{ kind: 'stop', reason }];
  return { state: { ...state, ending: { ...ending, reason, isOver: true } }, effects };
}

/** Ends `play` or the running task. A `stop` ends the run in either case. */
export function endScript(
  state: ScriptState,
  { reason, failed, readsScreen = false, isStop = false }: End,
): Transition<ScriptState> {
  const { agenda } = state;
  const ending = {
    reason: reason.replace(/\.$/, ''),
    failed,
    isOfTask: agenda?.running != null && !isStop && !(failed && agenda.isTrial),
    readsScreen,
    byMs: state.ms + LAST_WAIT_MS,
    isOver: false,
  };
  return finishIfReady({ ...state, ending, seen: {} });
}
