import type { ActionResult, Gesture } from '../../core/actions.ts';
import { ALERT, type Transition } from '../../core/bot.ts';
import type { Point } from '../../core/geometry.ts';
import type { ActivityGrid } from '../../vision/motion/activity.ts';
import { forgetting } from './sightings.ts';
import { activeThread, type Outcome, type ScriptState, type Wait, withActiveThread } from './state.ts';
import { outcomeOf } from './waits.ts';
import { type Act, gestureAt, namesIn } from './wants.ts';

const EXPIRY_MS = 2000;
/** On footage where no bot ran there are no results, so until one has come an action is over this long after its own length. */
const UNANSWERED_MS = 250;
const LONGEST_ANSWER_MS = 30_000;
/** A frame or two, for the game to draw what an action did. */
const DRAWING_MS = 80;
const RETRY_MS = 300;
/** The id of an action that is sent again, for which no code is waiting. */
const REPEATED = -1;

function lengthOf(gesture: Gesture): number {
  if (gesture.kind === 'drag') return (gesture.holdMs ?? 250) + (gesture.durationMs ?? 300);
  if (gesture.kind === 'type') return 60 * gesture.text.length;
  return ('holdMs' in gesture && gesture.holdMs) || 80;
}

/** Takes waits off the active thread, for its code to hear of. */
export function settling(state: ScriptState, outcomes: Outcome[]): ScriptState {
  const thread = activeThread(state);
  const own = outcomes.filter(({ id }) => id !== REPEATED);
  if (!thread || own.length === 0) return state;
  const waits = thread.waits.filter((wait) => !own.some(({ id }) => id === wait.id));
  return withActiveThread(state, { ...thread, waits, due: [...(thread.due ?? []), ...own] });
}

export function send(state: ScriptState, wait: Wait, points: Point[], grid: ActivityGrid): Transition<ScriptState> {
  const { ms, answered, interrupt } = state;
  const gesture = gestureAt(wait.want as Act, points);
  const id = state.actions + 1;
  const isRepeat = wait.id === REPEATED;
  const label = [namesIn(wait.want).join(' to '), isRepeat && 'again, as a pop-up took the first']
    .filter(Boolean)
    .join(', ');
  const sent = {
    actionId: id,
    wait,
    byMs: ms + lengthOf(gesture) + (answered > 0 ? LONGEST_ANSWER_MS : points.length > 0 ? UNANSWERED_MS : 0),
  };
  const mayRepeat = !isRepeat && /^(click|drag)$/.test(gesture.kind);
  const fresh = mayRepeat ? { wait: { ...wait, id: REPEATED }, grid, ms: ms + lengthOf(gesture), againMs: null } : null;
  return {
    state: { ...forgetting(state), actions: id, sent, doubt: interrupt ? state.doubt : fresh },
    effects: [{ ...gesture, id, expiresMs: ms + EXPIRY_MS, label }],
  };
}

function finished(state: ScriptState, wait: Wait, failure?: string): ScriptState {
  const outcome = outcomeOf(wait);
  const told = failure ? { ...outcome, failure: `could not ${outcome.want}: ${failure}`, isTimeout: false } : outcome;
  return settling({ ...state, sent: null, settledMs: state.ms + DRAWING_MS }, [told]);
}

export function afterResult(
  given: ScriptState,
  { id, status, reason = status }: ActionResult,
): Transition<ScriptState> {
  const isRefused = status === 'blocked' || status === 'expired' || (status === 'watched' && given.isPaused);
  const state = { ...given, answered: Math.max(given.answered, id), isWatching: status === 'watched' && !isRefused };
  const { sent } = state;
  if (sent?.actionId !== id) {
    const value = `The script had gone on when action ${id} was answered with ${status}, as ${reason}`;
    return { state, effects: isRefused && !state.ending ? [{ kind: 'event', name: ALERT, value }] : [] };
  }
  if (!isRefused) return { state: finished(state, sent.wait, status === 'failed' ? reason : undefined), effects: [] };
  // Nothing was pressed, so the wait goes on.
  const thread = activeThread(state);
  const waits = thread?.waits.map((wait) => (wait.id === sent.wait.id ? { ...wait, refusal: reason } : wait)) ?? [];
  const waiting = { ...state, sent: null, doubt: null, settledMs: state.ms + RETRY_MS };
  return { state: thread ? withActiveThread(waiting, { ...thread, waits }) : waiting, effects: [] };
}

export function afterSilence(state: ScriptState): ScriptState {
  const { sent, answered, ms } = state;
  if (!sent || ms < sent.byMs) return state;
  return finished(state, sent.wait, answered > 0 ? 'it got no result' : undefined);
}
