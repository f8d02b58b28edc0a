import type { ActionResult } from '../../core/actions.ts';
import type { Transition } from '../../core/bot.ts';
import type { Point } from '../../core/geometry.ts';
import type { ActivityGrid } from '../../vision/motion/activity.ts';
import { isSlow } from './locators.ts';
import type { Script } from './look.ts';
import { forgetting } from './sightings.ts';
import { changingWaits, type ScriptState, type Sent, settling, type Wait } from './state.ts';
import { type Act, gestureAt, labelOf, outcomeOf, presses } from './wants.ts';

export const EXPIRY_MS = 2000;
/** A frame or two, for the game to draw what an action did. */
export const DRAWING_MS = 80;
export const RETRY_MS = 300;
const MOST_FRAMES_KEPT = 10;

export function send(
  state: ScriptState,
  script: Script,
  wait: Wait,
  points: Point[],
  grid: ActivityGrid,
): Transition<ScriptState> {
  const { ms, interrupt, look, tapping } = state;
  const gesture = gestureAt(wait.want as Act, points);
  const id = state.actions + 1;
  const label = [labelOf(wait.want as Act), wait.isRepeat && 'again, as a pop-up took the first']
    .filter(Boolean)
    .join(', ');
  const mayBeTaken = !interrupt && script.interrupts.length > 0 && presses(wait.want);
  // A pop-up that is known by its text was last ruled out by a search, which may be some frames old.
  const clear = look && script.interrupts.some((name) => isSlow(script.searches[name])) ? look.grid : grid;
  const sent: Sent = {
    actionId: id,
    wait,
    ms,
    press: mayBeTaken ? { at: points[0], clear, frames: [[ms, grid]] } : null,
  };
  const others = state.keysDown.filter((key) => !('key' in gesture && key === gesture.key));
  const keysDown = gesture.kind === 'keyDown' ? [...others, gesture.key] : others;
  return {
    state: { ...forgetting(state), actions: id, sent, tapping: tapping && { ...tapping, isCut: true }, keysDown },
    effects: [{ ...gesture, id, expiresMs: ms + EXPIRY_MS, label }],
  };
}

/** Keeps the first pictures that come while a press is on its way, as evidence of what it met. */
export function withFrameInFlight(state: ScriptState, grid: ActivityGrid): ScriptState {
  const { sent, ms } = state;
  const frames = sent?.press?.frames;
  if (!sent?.press || !frames || frames.length >= MOST_FRAMES_KEPT || frames[frames.length - 1][1] === grid)
    return state;
  return { ...state, sent: { ...sent, press: { ...sent.press, frames: [...frames, [ms, grid]] } } };
}

export function afterResult(given: ScriptState, { id, status, reason = status, pressedMs }: ActionResult): ScriptState {
  const { sent, ms } = given;
  if (sent?.actionId !== id) return given;
  const { wait, press } = sent;
  if (status === 'blocked' || status === 'expired' || (status === 'watched' && given.isPaused)) {
    // Nothing was pressed, so the wait goes on.
    const waiting = { ...given, sent: null, settledMs: ms + RETRY_MS };
    return changingWaits(waiting, (one) => (one.id === wait.id ? { ...one, refusal: reason } : one));
  }
  const state = { ...given, sent: null, settledMs: ms + DRAWING_MS, notSent: status === 'watched' ? reason : null };
  const outcome = outcomeOf(wait);
  if (status === 'failed')
    return settling(state, [{ ...outcome, failure: `could not ${outcome.want}: ${reason}`, isTimeout: false }]);
  if (!press || status === 'watched') return settling(state, [outcome]);
  // A frame counts by when it arrived, as only then is it sure to be older than the press.
  const [, atPress] = press.frames.findLast(([arrivedMs]) => arrivedMs < (pressedMs ?? 0)) ?? press.frames[0];
  return { ...state, unconfirmed: { wait, at: press.at, clear: press.clear, atPress, after: null, endedMs: ms } };
}
