import type { BotView, PartView, ScriptProgress, TaskView } from '../../core/bot.ts';
import type { ScriptCode } from './code.ts';
import type { Script } from './look.ts';
import { describeTime } from './schedule.ts';
import { activeThread, epochAt, type ScriptState, taskIn } from './state.ts';
import { isTapping } from './tapping.ts';
import { dueMs, isSetAside } from './tasks.ts';
import { obstacleTo } from './waits.ts';
import { describeWant, namesIn } from './wants.ts';

function tasksOf(state: ScriptState, { schedules }: Script): TaskView[] {
  const { agenda, ms } = state;
  return Object.keys(schedules).map((name) => {
    const task = taskIn(state, name);
    const { done, failed, trouble } = task;
    const [isRunning, atMs] = [agenda?.running?.name === name, dueMs(state, name, schedules)];
    const idle = isSetAside(task) ? 'set aside' : trouble ? 'retrying' : atMs > ms ? 'waiting' : 'due';
    return {
      name,
      schedule: schedules[name].words,
      phase: isRunning ? 'running' : idle,
      isSetAside: isSetAside(task),
      dueEpochMs: isRunning || atMs <= ms ? null : epochAt(state, atMs),
      done,
      failed,
      reason: trouble?.reason ?? null,
    };
  });
}

function nextTask(state: ScriptState, { schedules }: Script): string {
  const times = Object.keys(schedules).map((name) => ({ name, ms: dueMs(state, name, schedules) }));
  const [{ name, ms }] = times.sort((a, b) => a.ms - b.ms);
  return ms > state.ms ? `${name} is next, at ${describeTime(state, ms)}` : `${name} is due`;
}

/** The script's present line, and what it is waiting for. */
function scriptPart(state: ScriptState, script: Script, code: ScriptCode): PartView {
  const { ending, interrupt, agenda, screen } = state;
  const sent = state.sent ?? state.unconfirmed;
  const part = (phase: string, reason: string, facts = {}): PartView => ({
    name: 'script',
    phase,
    reason,
    facts: { ...(agenda?.running && { task: agenda.running.name }), ...(screen && { screen }), ...facts },
  });
  if (agenda && !agenda.running && !ending) return part(state.isPaused ? 'paused' : 'resting', nextTask(state, script));
  if (ending) return part(ending.failed ? 'failed' : 'done', ending.reason);
  const waits = activeThread(state)?.waits ?? [];
  const wait = waits.find(({ id }) => id === sent?.wait.id) ?? waits.at(-1);
  if (!wait)
    return interrupt ? part('interrupt', `waiting for ${interrupt.name} to go`) : part('starting', 'no frame yet');
  const want = describeWant(wait.want);
  const obstacle = obstacleTo(wait, state, script);
  const sending = sent?.wait ?? (isTapping(state, wait) && wait);
  const phase = state.isPaused ? 'paused' : interrupt ? 'interrupt' : sending ? 'acting' : 'waiting';
  return part(
    phase,
    sending ? `sending: ${describeWant(sending.want)}` : `waiting to ${want}${obstacle && `: ${obstacle}`}`,
    {
      line: code.placeOf(interrupt?.name ?? null, wait),
      waited: `${(wait.waitedMs / 1000).toFixed(1)}${wait.timeoutMs === null ? '' : ` of ${wait.timeoutMs / 1000}`} s`,
      ...(interrupt && { interrupt: interrupt.name }),
      ...(state.main?.loops.length && { round: state.main.loops[state.main.loops.length - 1].round + 1 }),
    },
  );
}

export function viewOf(state: ScriptState, script: Script, code: ScriptCode): BotView {
  return {
    parts: [scriptPart(state, script, code)],
    ...(state.agenda && { tasks: tasksOf(state, script) }),
    ...(script.screens.names.length > 0 && { screens: script.screens.names, screen: state.screen }),
  };
}

export function statusOf(state: ScriptState, script: Script, code: ScriptCode): string[] {
  const { facts, reason } = scriptPart(state, script, code);
  const tasks = tasksOf(state, script).map(({ name, schedule, phase, dueEpochMs, done, failed }) => {
    const until = dueEpochMs === null ? '' : ` until ${describeTime(state, dueEpochMs - epochAt(state, 0))}`;
    return `${name}, ${schedule}: ${phase === 'retrying' ? 'failed, and waiting' : phase}${until}; ${done} done, ${failed} failed`;
  });
  return [[facts.line, reason].filter(Boolean).join('  '), ...tasks];
}

export function progressOf(state: ScriptState, script: Script, code: ScriptCode): ScriptProgress {
  const { ending, interrupt, main, ms } = state;
  const { facts, reason } = scriptPart(state, script, code);
  const waits = activeThread(state)?.waits ?? [];
  const limits = waits.flatMap(({ want, timeoutMs, waitedMs }) => {
    const limitMs = want.kind === 'sleep' ? want.forMs : timeoutMs;
    return limitMs === null ? [] : ms + limitMs - waitedMs;
  });
  // With no wait open, it is starting, ending, or giving a pop-up time to go.
  const isBetweenWaits = waits.length === 0 || ending !== null;
  return {
    line: facts.line ? String(facts.line) : null,
    want: waits.length > 0 ? describeWant(waits[waits.length - 1].want) : null,
    locators: waits.length > 0 ? namesIn(waits[waits.length - 1].want) : [],
    acts: waits.at(-1)?.want.kind === 'act',
    isOnTheWay: ((state.sent ?? state.tapping)?.wait ?? waits.at(-1))?.want.isOnTheWay ?? false,
    doing: reason,
    end: ending && !ending.isOfTask ? (ending.failed ? 'failed' : 'finished') : null,
    rounds: Math.max(0, ...(main?.loops.map(({ round }) => round) ?? [])),
    isInterrupted: interrupt !== null,
    sinceMs: isBetweenWaits ? ms : Math.max(...waits.map(({ sinceMs }) => sinceMs)),
    deadlineMs: isBetweenWaits ? ms : limits.length > 0 ? Math.min(...limits) : null,
    tasks: tasksOf(state, script),
  };
}
