import type { Observation, Transition } from '../../core/bot.ts';
import type { Point } from '../../core/geometry.ts';
import { afterResult, send, withFrameInFlight } from './acting.ts';
import { confirmIfClear } from './confirming.ts';
import { endScript, finishIfReady } from './ending.ts';
import { stepInterrupts } from './interrupts.ts';
import { SCREEN, type ScreenDetail, type Script } from './look.ts';
import { onLanding, onPageEvent } from './page-loads.ts';
import { correctingDates } from './schedule.ts';
import { screenIn } from './screens.ts';
import { forgetting, isClearOfPopUps, withSightings } from './sightings.ts';
import { activeThread, changingWaits, newThread, quietly, type ScriptState, settling, type Wait } from './state.ts';
import { checkRepeats, MOST_CLICKS, notingChanges } from './stuck.ts';
import { afterTaps, cutTapsIfUnsafe, endOfTap, isTapping, mayTap, sendTaps } from './tapping.ts';
import { startingDueTask } from './tasks.ts';
import { answerTo, pointsFor, type Seen, timeoutOf, withStillness } from './waits.ts';
import { describeWant, outcomeOf, tapIn } from './wants.ts';

function advanced(state: ScriptState, ms: number): ScriptState {
  const passedMs = state.isPaused || state.ending || state.landing ? 0 : ms - state.ms;
  const { interrupt } = state;
  const clearing = interrupt && !interrupt.thread && { ...interrupt, clearingMs: interrupt.clearingMs + passedMs };
  const next = { ...state, ms, interrupt: clearing || interrupt };
  return changingWaits(next, (wait) => ({ ...wait, waitedMs: wait.waitedMs + passedMs }));
}

function act(
  before: ScriptState,
  script: Script,
  wait: Wait,
  points: Point[],
  { screen }: Seen,
): Transition<ScriptState> {
  const [checked, verdict] = checkRepeats(before, wait, screen.grid);
  if (verdict === 'hold') return quietly(checked);
  if (verdict === 'stuck') {
    const reason = `it is stuck: it would ${describeWant(wait.want)} yet again, though ${MOST_CLICKS} in a row changed nothing on screen`;
    return endScript(checked, { reason, failed: true, readsScreen: true });
  }
  const { agenda, ms } = checked;
  const state = agenda?.running
    ? { ...checked, agenda: { ...agenda, running: { ...agenda.running, actedMs: ms } } }
    : checked;
  return tapIn(wait.want) ? sendTaps(state, wait, points[0]) : send(state, script, wait, points, screen.grid);
}

function onFrame(given: ScriptState, script: Script, seen: Seen): Transition<ScriptState> {
  const { grid } = seen.screen;
  const before = notingChanges(given, grid);
  if (before.sent) return quietly(withFrameInFlight(before, grid));
  const sighted = withSightings(before, script, seen);
  if (sighted.landing) return onLanding(sighted, script.screens, seen.ms);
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
  const screen = waits.some(({ want }) => want.kind === 'screen') ? screenIn(state, script.screens, seen.ms) : null;
  if (outcomes.length > 0) return quietly(settling({ ...state, screen: screen ?? state.screen }, outcomes));
  // A frame that was searched for text is old by now.
  if (seen.screen.searched.length > 0) return quietly(state);
  const taps = waits.filter((wait) => tapIn(wait.want) && mayTap(state, wait));
  for (const wait of [...waits.filter(({ want }) => !tapIn(want)), ...taps]) {
    const points = pointsFor(wait, state, script, seen);
    if (points) return act(state, script, wait, points, seen);
  }
  return quietly(state);
}

function onTime(state: ScriptState, script: Script, seen: Seen | null): ScriptState {
  if (state.sent || state.unconfirmed || state.isPaused || state.ending || state.landing) return state;
  const outcomes = (activeThread(state)?.waits ?? []).flatMap((wait) => {
    if (wait.want.kind === 'sleep') return wait.waitedMs >= wait.want.forMs ? outcomeOf(wait) : [];
    if (isTapping(state, wait) && !tapIn(wait.want)?.until) return [];
    return endOfTap(wait) ?? timeoutOf(wait, state, script, seen !== null && seen.ms >= wait.sinceMs) ?? [];
  });
  return settling(state, outcomes);
}

/** For a frame that comes while none of the script's code is running. */
function begin(state: ScriptState, { schedules }: Script): Transition<ScriptState> {
  const { agenda } = state;
  if (!agenda) return quietly({ ...state, main: newThread() });
  if (agenda.isTrial && agenda.queue.length === 0)
    return endScript(state, { reason: 'its tasks finished', failed: false });
  return quietly(startingDueTask(state, agenda, schedules));
}

function onInput(state: ScriptState, script: Script, input: Observation, seen: Seen | null): Transition<ScriptState> {
  const { tapping } = state;
  if (input.kind === 'actionResult')
    return quietly(tapping?.actionId === input.id ? afterTaps(state, tapping, input) : afterResult(state, input));
  if (input.kind === 'memory') return quietly({ ...state, memory: input.memory });
  if (input.kind === 'clock') {
    const { ms, epochMs, utcOffsetMinutes } = input;
    return quietly({ ...state, clock: { ms, epochMs, utcOffsetMinutes } });
  }
  if (input.kind === 'command' && /^(pause|resume)$/.test(input.command.name))
    return quietly({ ...forgetting(state), isPaused: input.command.name === 'pause' });
  if (state.ending) return quietly(state);
  if (input.kind === 'page') return onPageEvent(state, script.screens, input.event);
  if (input.kind === 'frame' && !state.main) return begin(state, script);
  if (seen) return onFrame(state, script, seen);
  return quietly(input.kind === 'frame' ? forgetting(state) : state);
}

/** Tests the pending waits against one input. The script's own code is not run here. */
export function step(before: ScriptState, script: Script, input: Observation): Transition<ScriptState> {
  if (before.ending?.isOver) return quietly(before);
  const screen = input.kind === 'frame' && (input.readings[SCREEN]?.detail as unknown as ScreenDetail | undefined);
  const seen = screen ? { readings: input.readings, screen, ms: input.ms - input.ageMs } : null;
  const { state, effects } = onInput(correctingDates(advanced(before, input.ms)), script, input, seen);
  const last = finishIfReady(onTime(state, script, seen), seen?.screen.text);
  const cut =
    input.kind === 'frame' && !last.state.ending?.isOver
      ? cutTapsIfUnsafe(last.state, script, seen)
      : quietly(last.state);
  return { state: cut.state, effects: [...effects, ...last.effects, ...cut.effects] };
}
