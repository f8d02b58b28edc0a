// `game.tap`. Taps go out as one action for a few seconds' worth, which keeps their pace however long a look takes.
import type { ActionResult } from '../../core/actions.ts';
import type { Transition } from '../../core/bot.ts';
import type { Point } from '../../core/geometry.ts';
import { DRAWING_MS, EXPIRY_MS, RETRY_MS } from './acting.ts';
import type { Script } from './look.ts';
import { forgetting, isClearOfPopUps } from './sightings.ts';
import {
  activeThread,
  changingWaits,
  type Outcome,
  quietly,
  type ScriptState,
  type TapOrder,
  type Tapping,
  type ThreadState,
  type Wait,
} from './state.ts';
import type { Seen } from './waits.ts';
import { type Act, labelOf, outcomeOf, tapIn } from './wants.ts';

const LONGEST_BURST_MS = 5000;
/** The next taps are given this early, as they take a moment to begin. */
const LEAD_MS = 100;

const isSameWait = (a: Wait, b: Wait): boolean => a.id === b.id && a.sinceMs === b.sinceMs;
const tapsLeft = ({ want, tapped }: Wait): number =>
  (tapIn(want)?.times ?? Number.POSITIVE_INFINITY) - (tapped?.times ?? 0);

export const isTapping = ({ tapping }: ScriptState, wait: Wait): boolean =>
  tapping !== null && isSameWait(tapping.wait, wait);

export const mayTap = ({ tapping, ms }: ScriptState, wait: Wait): boolean =>
  !tapping && tapsLeft(wait) > 0 && ms >= (wait.tapped?.nextMs ?? 0);

/** Whether a tap that has begun is about to go on, and wants a frame to do so. */
export const isBetweenTaps = (state: ScriptState): boolean =>
  !state.tapping &&
  (activeThread(state)?.waits ?? []).some(
    ({ tapped }) => tapped && state.ms < tapped.nextMs + RETRY_MS && tapped.nextMs < state.ms + LEAD_MS,
  );

export function sendTaps(state: ScriptState, wait: Wait, at: Point): Transition<ScriptState> {
  const { ms } = state;
  const { everyMs } = tapIn(wait.want) as TapOrder;
  const [id, times] = [state.actions + 1, Math.min(tapsLeft(wait), Math.ceil(LONGEST_BURST_MS / everyMs))];
  const begun = changingWaits(state, (one) =>
    one.id === wait.id ? { tapped: { times: 0, nextMs: ms }, ...one } : one,
  );
  return {
    state: { ...begun, actions: id, tapping: { actionId: id, wait, at, times, ms, isCut: false } },
    effects: [
      {
        kind: 'click',
        ...at,
        taps: { times, everyMs },
        id,
        expiresMs: ms + EXPIRY_MS,
        label: labelOf(wait.want as Act),
      },
    ],
  };
}

function waitAfter(wait: Wait, { times: given, ms: sentMs }: Tapping, result: ActionResult, state: ScriptState): Wait {
  const { status, reason = status, tapped: made = given, pressedMs = sentMs } = result;
  const [{ everyMs, until }, times] = [tapIn(wait.want) as TapOrder, wait.tapped?.times ?? 0];
  if (status === 'failed') return { ...wait, tapped: { times, nextMs: state.ms, failure: reason } };
  if (status === 'blocked' || status === 'expired' || (status === 'watched' && state.isPaused))
    return { ...wait, refusal: reason, tapped: { times, nextMs: state.ms + RETRY_MS } };
  const tapped = { times: times + made, nextMs: Math.round(pressedMs + made * everyMs - LEAD_MS) };
  // With `until`, the time-out is for that to come. Otherwise it is for the taps to go on.
  return {
    ...wait,
    refusal: undefined,
    tapped,
    waitedMs: until ? wait.waitedMs : Math.min(0, state.ms - tapped.nextMs),
  };
}

export function afterTaps(state: ScriptState, tapping: Tapping, result: ActionResult): ScriptState {
  // Its thread may be held by an interrupt by now.
  const counting = (thread: ThreadState | null): ThreadState | null =>
    thread && {
      ...thread,
      waits: thread.waits.map((wait) =>
        isSameWait(wait, tapping.wait) && tapIn(wait.want) ? waitAfter(wait, tapping, result, state) : wait,
      ),
    };
  const { main, interrupt, ms } = state;
  const next = {
    ...state,
    main: counting(main),
    interrupt: interrupt && { ...interrupt, thread: counting(interrupt.thread) },
    tapping: null,
    notSent: result.status === 'watched' ? (result.reason ?? null) : null,
  };
  const goesOn = activeThread(next)?.waits.some((wait) => isSameWait(wait, tapping.wait) && tapsLeft(wait) > 0);
  return goesOn ? next : { ...forgetting(next), settledMs: ms + DRAWING_MS };
}

/** The outcome of a tap that has been made in full, or cannot be. */
export function endOfTap(wait: Wait): Outcome | null {
  const outcome = wait.tapped && outcomeOf(wait);
  if (outcome && wait.tapped?.failure)
    return { ...outcome, failure: `could not ${outcome.want}: ${wait.tapped.failure}`, isTimeout: false };
  return outcome && tapsLeft(wait) <= 0 ? outcome : null;
}

function hasLeftTarget({ seen }: ScriptState, { wait, at }: Tapping): boolean {
  const [name] = (wait.want as Act).targets;
  if (typeof name !== 'string' || !seen[name]) return false;
  const { found, lost } = seen[name];
  // Words that could not be followed may only be pressed in, and the next search tells.
  if (!found) return lost !== 'once';
  const { x, y, region, notATarget } = found;
  return notATarget !== undefined || Math.abs(x - at.x) > region.width / 2 || Math.abs(y - at.y) > region.height / 2;
}

/** For each frame. Any action ends the taps, so a move to where the pointer is does just that. */
export function cutTapsIfUnsafe(state: ScriptState, script: Script, seen: Seen | null): Transition<ScriptState> {
  const { tapping, ending, landing, ms } = state;
  if (!tapping || tapping.isCut) return quietly(state);
  const isWanted = !ending && !landing && activeThread(state)?.waits.some((wait) => isSameWait(wait, tapping.wait));
  const mayBeCovered = seen !== null && !isClearOfPopUps(state, script, seen.screen);
  if (isWanted && !mayBeCovered && !hasLeftTarget(state, tapping)) return quietly(state);
  const id = state.actions + 1;
  return {
    state: { ...state, actions: id, tapping: { ...tapping, isCut: true } },
    effects: [{ kind: 'move', ...tapping.at, id, expiresMs: ms + EXPIRY_MS, label: 'to stop tapping' }],
  };
}
