import { join } from 'node:path';
import { formatCsv } from '../files/csv.ts';
import { EVENTS_FILE, readEvents, type SessionEvent } from '../live/session/event-log.ts';
import { eventsOf, type PastSession } from '../live/session/past-sessions.ts';
import { formatTable } from './output.ts';

const EVENT_NAMES_SHOWN = 4;

function countsOf({ events }: PastSession): string {
  const counts = Object.entries(events).sort(([, a], [, b]) => b - a);
  const shown = counts.slice(0, EVENT_NAMES_SHOWN).map(([name, count]) => `${name} ${count}`);
  return [...shown, ...(counts.length > shown.length ? ['others'] : [])].join(', ');
}

export function sessionsTable(sessions: PastSession[]): string {
  const rows = sessions.map((session) => {
    const { name, profile, mode, tasks, stopReason } = session;
    const total = (key: 'done' | 'failed'): string =>
      String(Object.values(tasks).reduce((sum, task) => sum + task[key], 0));
    return [
      name,
      profile ?? '',
      mode ?? '',
      total('done'),
      total('failed'),
      countsOf(session),
      stopReason ?? 'still running, or killed',
    ];
  });
  const header = ['Session', 'Profile', 'Mode', 'Tasks done', 'Tasks failed', 'Events', 'Stopped because'];
  return formatTable([header, ...rows], [3, 4]).join('\n');
}

function describeEvent({ at, name, value, data }: SessionEvent): string {
  const { reason } = (data ?? {}) as { reason?: unknown };
  // A game's words must not steer the terminal.
  const told = `${name}${value === null ? '' : `: ${value}`}${typeof reason === 'string' ? ` (${reason})` : ''}`;
  return `${new Date(at).toLocaleString('sv')}  ${told.replace(/\p{Cc}/gu, ' ')}`;
}

/** Its tasks, and its last events. */
export function sessionDetails(session: PastSession, mostEvents: number): string[] {
  const tasks = Object.entries(session.tasks).map(
    ([name, { done, failed, isSetAside }]) =>
      `Task ${name}: ${done} done, ${failed} failed${isSetAside ? ', set aside' : ''}`,
  );
  const last = readEvents(join(session.dir, EVENTS_FILE), mostEvents).reverse();
  const which = last.length === mostEvents ? `The last ${mostEvents} events` : 'The events';
  const events = last.length > 0 ? [`${which} of ${session.name}:`, ...last.map(describeEvent)] : [];
  return [tasks, events].flatMap((lines) => (lines.length > 0 ? lines.join('\n') : []));
}

export function eventsAsCsv(sessions: PastSession[]): string {
  const rows = sessions.flatMap((session) =>
    Array.from(eventsOf(session), ({ at, name, value }) => [session.name, at, name, value]),
  );
  return formatCsv([['session', 'time', 'event', 'value'], ...rows]);
}
