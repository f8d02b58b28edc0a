// Which task runs next, and what follows when one ends.
import { ALERT, type Effect, TASK_EVENTS, type Transition } from '../../core/bot.ts';
import { EXPIRY_MS } from './acting.ts';
import { DAY_MS, type Schedule, scheduledMs } from './schedule.ts';
import { forgetting } from './sightings.ts';
import { type Agenda, epochAt, newThread, type ScriptState, type TaskState, taskIn } from './state.ts';

/** The wait after each failure in a row. One more sets the task aside. */
const WAITS_MS = [5000, 15_000, 45_000, 135_000];
const SET_ASIDE_MS = 3_600_000;
/** A task that reloads have cut short more often than this is failing. */
const QUIET_RESTARTS = 2;
/** The page has begun to reload by then. */
const RELOADING_MS = 2000;

type Schedules = Record<string, Schedule>;

export const isSetAside = ({ trouble }: TaskState): boolean => (trouble?.failures ?? 0) > WAITS_MS.length;

export function newAgenda(names: string[], mayReload: boolean, firstOfTrial?: string): Agenda {
  const isTrial = firstOfTrial !== undefined;
  return {
    tasks: {},
    queue: isTrial ? names.slice(names.indexOf(firstOfTrial)) : [],
    running: null,
    notBeforeMs: 0,
    mayReload,
    isTrial,
  };
}

export function dueMs(state: ScriptState, name: string, schedules: Schedules): number {
  return taskIn(state, name).trouble?.retryMs ?? scheduledMs(state, name, schedules[name]);
}

/** When the script next has something to do, if that is not now. */
export function restsUntil(state: ScriptState, schedules: Schedules): number | undefined {
  const { agenda, tapping, ending, isPaused, ms } = state;
  if (!agenda || agenda.running || agenda.isTrial || tapping || ending) return undefined;
  const dueTimes = agenda.queue.length > 0 ? [0] : Object.keys(schedules).map((name) => dueMs(state, name, schedules));
  const untilMs = isPaused ? ms + DAY_MS : Math.max(agenda.notBeforeMs, Math.min(...dueTimes));
  return untilMs > ms ? untilMs : undefined;
}

/** For a frame that comes between tasks. */
export function startingDueTask(state: ScriptState, agenda: Agenda, schedules: Schedules): ScriptState {
  const { ms, clock, isPaused, tapping } = state;
  if (isPaused || tapping || ms < agenda.notBeforeMs) return state;
  const isRetry = (name: string): number => Number(taskIn(state, name).trouble !== null);
  const due = Object.keys(schedules).filter((name) => dueMs(state, name, schedules) <= ms);
  const queued = agenda.queue.filter((name) => Object.hasOwn(schedules, name));
  const [name, ...queue] = queued.length > 0 ? queued : due.sort((a, b) => isRetry(a) - isRetry(b));
  if (name === undefined) return { ...state, agenda: { ...agenda, queue } };
  const began = { epochMs: epochAt(state, ms), utcOffsetMinutes: clock.utcOffsetMinutes };
  const running = { name, began, beganMs: ms, actedMs: null };
  return { ...state, main: newThread(), agenda: { ...agenda, queue, running } };
}

const event = (name: string, value: string, reason?: string): Effect => ({
  kind: 'event',
  name,
  value,
  ...(reason && { data: { reason } }),
});

function runningIn(state: ScriptState): [Agenda, NonNullable<Agenda['running']>, TaskState] {
  const { agenda } = state;
  if (!agenda?.running) throw new Error('No task is running.');
  return [agenda, agenda.running, taskIn(state, agenda.running.name)];
}

/** Leaves nothing of a task behind, not even a key that it held. */
function closing(state: ScriptState, agenda: Agenda, events: Effect[]): Transition<ScriptState> {
  const { keysDown, actions, ms } = state;
  const releases = keysDown.map(
    (key, at): Effect => ({
      kind: 'keyUp',
      key,
      id: actions + at + 1,
      expiresMs: ms + EXPIRY_MS,
      label: 'the task ended',
    }),
  );
  const nothing = { main: null, interrupt: null, sent: null, unconfirmed: null, repeats: null, landing: null };
  return {
    state: {
      ...forgetting(state),
      ...nothing,
      look: null,
      ending: null,
      keysDown: [],
      actions: actions + releases.length,
      agenda: { ...agenda, running: null },
    },
    effects: [...releases, ...events],
  };
}

export function taskDone(state: ScriptState): Transition<ScriptState> {
  const [agenda, { name, began, beganMs, actedMs }, task] = runningIn(state);
  const { memory, ms } = state;
  const others = Object.entries(agenda.tasks).map(([other, one]): [string, TaskState] => [
    other,
    one.trouble && actedMs !== null ? { ...one, trouble: { ...one.trouble, othersPlayed: true } } : one,
  ]);
  const tasks = { ...Object.fromEntries(others), [name]: { ...task, done: task.done + 1, endedMs: ms, trouble: null } };
  // Only the wall clock counts a sleep, and only the run's own cannot be set back.
  const tookMs = Math.max(ms - beganMs, epochAt(state, ms) - began.epochMs);
  const kept = { ...memory, tasks: { ...memory.tasks, [name]: { ...began, tookMs } } };
  return closing({ ...state, memory: kept }, { ...agenda, tasks }, [event(TASK_EVENTS.done, name)]);
}

/** `isGamesFault` is for a time-out or a picture that no click changes, which a reload may cure. */
export function taskFailed(state: ScriptState, reason: string, isGamesFault: boolean): Transition<ScriptState> {
  const [agenda, { name }, task] = runningIn(state);
  const { ms } = state;
  const { failures: before = 0, restarts = 0, othersPlayed = false } = task.trouble ?? {};
  const [failures, waitMs] = [before + 1, WAITS_MS[before] ?? SET_ASIDE_MS];
  const events = [event(TASK_EVENTS.failed, name, reason)];
  if (before === 0)
    events.push(event(ALERT, `The task ${name} failed, and will be tried again in ${waitMs / 1000} s. ${reason}`));
  if (before === WAITS_MS.length)
    events.push(
      event(TASK_EVENTS.setAside, name),
      event(
        ALERT,
        `The task ${name} has failed ${failures} times in a row, and is set aside. It gets one try an hour. ${reason}`,
      ),
    );
  // A reload may lose what the game has not saved, so it is left out while other tasks show that the game is well.
  const reloads = agenda.mayReload && isGamesFault && failures > 1 && !othersPlayed && state.notSent === null;
  if (reloads) events.push(event(TASK_EVENTS.reload, `${name} keeps failing`));
  const trouble = { failures, restarts, reason, retryMs: ms + waitMs, othersPlayed: false };
  const tasks = { ...agenda.tasks, [name]: { ...task, failed: task.failed + 1, trouble } };
  return closing(state, { ...agenda, tasks, notBeforeMs: reloads ? ms + RELOADING_MS : 0 }, events);
}

/** The game is no longer where the task left it, so the task begins again once the game is back. */
export function taskCutShort(state: ScriptState, reason: string): Transition<ScriptState> {
  const [agenda, { name }, task] = runningIn(state);
  const { failures = 0, restarts = 0 } = task.trouble ?? {};
  if (restarts >= QUIET_RESTARTS) return taskFailed(state, reason, false);
  const trouble = { failures, restarts: restarts + 1, reason, retryMs: state.ms, othersPlayed: false };
  // It keeps its place, as those after it may rest on it.
  const again = { ...agenda, queue: [name, ...agenda.queue], tasks: { ...agenda.tasks, [name]: { ...task, trouble } } };
  return closing(state, again, [event(TASK_EVENTS.restarted, name, reason)]);
}
