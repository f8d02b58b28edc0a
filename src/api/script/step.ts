import type { Observation, Transition } from '../../core/bot.ts';
import { afterResult, afterSilence, send, settling } from './acting.ts';
import { finishIfReady } from './ending.ts';
import { stepInterrupts } from './interrupts.ts';
import { looksAlike, SCREEN, type ScreenDetail, type Script } from './look.ts';
import { forgetting, isClearOfPopUps, withSightings } from './sightings.ts';
import { activeThread, newThread, type ScriptState, type Wait, withActiveThread } from './state.ts';
import { answerTo, outcomeOf, pointsFor, type Seen, timeoutOf, withStillness } from './waits.ts';

const quietly = (state: ScriptState): Transition<ScriptState> => ({ state, effects: [] });

function changingWaits(state: ScriptState, change: (wait: Wait) => Wait): ScriptState {
  const thread = activeThread(state);
  return thread ? withActiveThread(state, { ...thread, waits: thread.waits.map(change) }) : state;
}

function advanced(state: ScriptState, ms: number): ScriptState {
  const passedMs = state.isPaused || state.ending ? 0 : ms - state.ms;
  const { interrupt } = state;
  const clearing = interrupt && !interrupt.thread && { ...interrupt, clearingMs: interrupt.clearingMs + passedMs };
  const next = { ...state, ms, interrupt: clearing || interrupt };
  return changingWaits(next, (wait) => ({ ...wait, waitedMs: wait.waitedMs + passedMs }));
}

/** An action is sent again only if a pop-up came with it, the script is stuck, and the picture is as it was before. */
function repeatable(state: ScriptState, { screen }: Seen): Wait[] {
  const { doubt, interrupt, ms } = state;
  const isDue = !interrupt && doubt?.againMs != null && ms >= doubt.againMs;
  return isDue && looksAlike(state, doubt.grid, screen.grid) ? [doubt.wait] : [];
}

function onFrame(before: ScriptState, script: Script, seen: Seen): Transition<ScriptState> {
  const sighted = withSightings(before, script, seen);
  const interrupted = stepInterrupts(sighted, script, seen);
  if (interrupted) return interrupted;
  const state = changingWaits(sighted, (wait) => withStillness(wait, seen));
  if (!isClearOfPopUps(state, script, seen.screen)) return quietly(state);
  const waits = activeThread(state)?.waits.filter(({ sinceMs }) => seen.ms >= sinceMs) ?? [];
  const outcomes = waits.flatMap((wait) => answerTo(wait, state, script, seen) ?? []);
  if (outcomes.length > 0) {
    // A look that found nothing is no sign that the last action landed.
    const hasMovedOn = !state.interrupt && outcomes.some((outcome) => !('value' in outcome) || outcome.value !== false);
    return quietly(settling(hasMovedOn ? { ...state, doubt: null } : state, outcomes));
  }
  // A frame that was searched for text is old by now.
  for (const wait of seen.screen.searched.length > 0 ? [] : [...waits, ...repeatable(state, seen)]) {
    const points = pointsFor(wait, state, seen.ms);
    if (points) return send(state, wait, points, seen.screen.grid);
  }
  return quietly(state);
}

function onTime(state: ScriptState, script: Script, seen: Seen | null): ScriptState {
  if (state.sent || state.isPaused || state.ending) return state;
  const outcomes = (activeThread(state)?.waits ?? []).flatMap((wait) => {
    if (wait.want.kind === 'sleep') return wait.waitedMs >= wait.want.forMs ? outcomeOf(wait) : [];
    return timeoutOf(wait, state, script, seen !== null && seen.ms >= wait.sinceMs) ?? [];
  });
  return settling(state, outcomes);
}

function onInput(state: ScriptState, script: Script, input: Observation, seen: Seen | null): Transition<ScriptState> {
  if (input.kind === 'actionResult') return afterResult(state, input);
  if (state.ending) return quietly(state);
  if (input.kind === 'command' && /^(pause|resume)$/.test(input.command.name))
    return quietly({ ...forgetting(state), isPaused: input.command.name === 'pause' });
  if (input.kind === 'frame' && !state.main) return quietly({ ...state, main: newThread() });
  if (seen) return onFrame(state, script, seen);
  return quietly(afterSilence(input.kind === 'frame' ? forgetting(state) : state));
}

/** Tests the pending waits against one input. The script's own code is not run here. */
export function step(before: ScriptState, script: Script, input: Observation): Transition<ScriptState> {
  if (before.ending?.isOver) return quietly(before);
  const screen = input.kind === 'frame' && (input.readings[SCREEN]?.detail as unknown as ScreenDetail | undefined);
  const seen = screen ? { readings: input.readings, screen, ms: input.ms - input.ageMs } : null;
  const { state, effects } = onInput(advanced(before, input.ms), script, input, seen);
  const last = finishIfReady(onTime(state, script, seen), seen?.screen.text);
  return { state: last.state, effects: [...effects, ...last.effects] };
}
