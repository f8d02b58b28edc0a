import type { Observation, Transition } from '../../core/bot.ts';
import { afterResult, send, withFrameInFlight } from './acting.ts';
import { confirmIfClear } from './confirming.ts';
import { finishIfReady } from './ending.ts';
import { stepInterrupts } from './interrupts.ts';
import { SCREEN, type ScreenDetail, type Script } from './look.ts';
import { forgetting, isClearOfPopUps, withSightings } from './sightings.ts';
import { activeThread, changingWaits, newThread, type ScriptState, settling } from './state.ts';
import { answerTo, pointsFor, type Seen, timeoutOf, withStillness } from './waits.ts';
import { outcomeOf } from './wants.ts';

const quietly = (state: ScriptState): Transition<ScriptState> => ({ state, effects: [] });

function advanced(state: ScriptState, ms: number): ScriptState {
  const passedMs = state.isPaused || state.ending ? 0 : ms - state.ms;
  const { interrupt } = state;
  const clearing = interrupt && !interrupt.thread && { ...interrupt, clearingMs: interrupt.clearingMs + passedMs };
  const next = { ...state, ms, interrupt: clearing || interrupt };
  return changingWaits(next, (wait) => ({ ...wait, waitedMs: wait.waitedMs + passedMs }));
}

function onFrame(before: ScriptState, script: Script, seen: Seen): Transition<ScriptState> {
  const { grid } = seen.screen;
  if (before.sent) return quietly(withFrameInFlight(before, grid));
  const sighted = withSightings(before, script, seen);
  const interrupted = stepInterrupts(sighted, script, seen);
  if (interrupted) return interrupted;
  if (sighted.unconfirmed) {
    const wasSearched = script.interrupts.every((name) => name in seen.readings);
    return quietly(confirmIfClear(sighted, sighted.unconfirmed, { grid, ms: seen.ms, wasSearched }));
  }
  const state = changingWaits(sighted, (wait) => withStillness(wait, seen));
  if (!isClearOfPopUps(state, script, seen.screen)) return quietly(state);
  const waits = activeThread(state)?.waits.filter(({ sinceMs }) => seen.ms >= sinceMs) ?? [];
  const outcomes = waits.flatMap((wait) => answerTo(wait, state, script, seen) ?? []);
  if (outcomes.length > 0) return quietly(settling(state, outcomes));
  // A frame that was searched for text is old by now.
  for (const wait of seen.screen.searched.length > 0 ? [] : waits) {
    const points = pointsFor(wait, state, script, seen);
    if (points) return send(state, script, wait, points, grid);
  }
  return quietly(state);
}

function onTime(state: ScriptState, script: Script, seen: Seen | null): ScriptState {
  if (state.sent || state.unconfirmed || state.isPaused || state.ending) return state;
  const outcomes = (activeThread(state)?.waits ?? []).flatMap((wait) => {
    if (wait.want.kind === 'sleep') return wait.waitedMs >= wait.want.forMs ? outcomeOf(wait) : [];
    return timeoutOf(wait, state, script, seen !== null && seen.ms >= wait.sinceMs) ?? [];
  });
  return settling(state, outcomes);
}

function onInput(state: ScriptState, script: Script, input: Observation, seen: Seen | null): Transition<ScriptState> {
  if (input.kind === 'actionResult') return quietly(afterResult(state, input));
  if (state.ending) return quietly(state);
  if (input.kind === 'command' && /^(pause|resume)$/.test(input.command.name))
    return quietly({ ...forgetting(state), isPaused: input.command.name === 'pause' });
  if (input.kind === 'frame' && !state.main) return quietly({ ...state, main: newThread() });
  if (seen) return onFrame(state, script, seen);
  return quietly(input.kind === 'frame' ? forgetting(state) : state);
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
