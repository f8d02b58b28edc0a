// When a task is due. It goes by the journalled clock alone, so a replay agrees in any time zone.
import type { WallClock } from '../../core/bot.ts';
import { epochAt, type ScriptState, taskIn } from './state.ts';

const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
/** A machine that starts with its clock far behind has set it by then. */
const CLOCK_TRUSTED_MS = 10 * MINUTE_MS;
const UNIT_MS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: 60 * MINUTE_MS, d: DAY_MS };

/** `atMs` counts from local midnight. */
export type Schedule = { words: string } & ({ everyMs: number } | { atMs: number });

export function scheduleOf(task: string, { every, at }: { every?: string; at?: string }): Schedule {
  if ((every === undefined) === (at === undefined))
    throw new TypeError(`the task ${task} needs either every, such as '30m', or at, such as '04:00'.`);
  if (at !== undefined) {
    const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(at) ?? [];
    if (hours) return { words: `at ${at}`, atMs: (60 * Number(hours) + Number(minutes)) * MINUTE_MS };
    throw new RangeError(`the task ${task} has at: ${JSON.stringify(at)}. Give a time from '00:00' to '23:59'.`);
  }
  const parts = /^(\d+(\.\d+)?[smhd] ?)+$/.test(String(every)) ? (every?.match(/[\d.]+[smhd]/g) ?? []) : [];
  const everyMs = Math.round(parts.reduce((sum, part) => sum + Number.parseFloat(part) * UNIT_MS[part.slice(-1)], 0));
  if (everyMs > 0) return { words: `every ${every}`, everyMs };
  throw new RangeError(`the task ${task} has every: ${JSON.stringify(every)}. Write it as '1s', '30m', '12h' or '7d'.`);
}

const localMs = ({ epochMs, utcOffsetMinutes }: WallClock): number => epochMs + utcOffsetMinutes * MINUTE_MS;

/** A last run that lies days ahead was dated by a wrong clock, and counts as made when that was put right. */
const isMisdated = (state: ScriptState, last: WallClock): boolean =>
  last.epochMs > epochAt(state, state.ms) + 2 * DAY_MS;

/** Otherwise each later run would count such a task as made at its own start. */
export function correctingDates(state: ScriptState): ScriptState {
  const { memory, clock, ms } = state;
  const wrong = Object.keys(memory.tasks).filter((name) => isMisdated(state, memory.tasks[name]));
  if (wrong.length === 0 || ms - clock.ms < CLOCK_TRUSTED_MS) return state;
  const last = { epochMs: clock.epochMs, utcOffsetMinutes: clock.utcOffsetMinutes, tookMs: 0 };
  const tasks = { ...memory.tasks, ...Object.fromEntries(wrong.map((name) => [name, last])) };
  return { ...state, memory: { ...memory, tasks } };
}

/** When its schedule next asks for a task, on the run's clock. */
export function scheduledMs(state: ScriptState, name: string, schedule: Schedule): number {
  const { clock, memory } = state;
  if (!Object.hasOwn(memory.tasks, name)) return 0;
  const last = memory.tasks[name];
  if ('everyMs' in schedule) {
    // The wall clock counts a sleep and the time between runs. The run's own cannot be set back.
    const endedMs = Math.min(last.epochMs + last.tookMs - epochAt(state, 0), taskIn(state, name).endedMs ?? 0);
    return endedMs + schedule.everyMs;
  }
  // Counting local days makes an hour that comes twice, or never, harmless.
  const dayOf = (time: WallClock): number => Math.floor((localMs(time) - schedule.atMs) / DAY_MS);
  const nextDay = 1 + dayOf(isMisdated(state, last) ? clock : last);
  return clock.ms + nextDay * DAY_MS + schedule.atMs - localMs(clock);
}

/** Such as `04:00:00`, or `04:00:00 in 3 days`. */
export function describeTime(state: ScriptState, ms: number): string {
  const local = localMs({ ...state.clock, epochMs: epochAt(state, ms) });
  const parts = [local / 3_600_000, local / MINUTE_MS, local / 1000].map(
    (part, at) => Math.floor(part) % (at ? 60 : 24),
  );
  const days = Math.floor((ms - state.ms) / DAY_MS);
  return parts.map((part) => String(part).padStart(2, '0')).join(':') + (days > 1 ? ` in ${days} days` : '');
}
