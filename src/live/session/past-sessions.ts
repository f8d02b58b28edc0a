// What any bot's sessions did, read back from their folders.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { TASK_EVENTS } from '../../core/bot.ts';
import { readJson } from '../../files/json.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import { EVENTS_FILE, eachEvent, type SessionEvent } from './event-log.ts';
import { SESSION_CONFIG_FILE, SESSION_VERSION } from './session-config.ts';

const configSchema = z.object({
  mode: z.string().optional(),
  profile: z.string().nullish(),
  stop_reason: z.string().optional(),
});

export interface PastSession {
  name: string;
  dir: string;
  profile: string | null;
  mode: string | null;
  /** Null if the run is still going, or was killed. */
  stopReason: string | null;
  tasks: Record<string, { done: number; failed: number; isSetAside: boolean }>;
  /** How many there were of each name, apart from those of tasks. */
  events: Record<string, number>;
}

export const eventsOf = ({ dir }: Pick<PastSession, 'dir'>): Iterable<SessionEvent> =>
  eachEvent(join(dir, EVENTS_FILE));

function readSession(dir: string): PastSession {
  const path = join(dir, SESSION_CONFIG_FILE);
  const stored = readJson(path);
  refuseNewerVersion(path, stored, 'history', SESSION_VERSION);
  const { mode = null, profile = null, stop_reason: stopReason = null } = configSchema.safeParse(stored).data ?? {};
  const [tasks, events]: [PastSession['tasks'], PastSession['events']] = [Object.create(null), Object.create(null)];
  for (const { name, value } of eventsOf({ dir })) {
    const [isDone, hasFailed, isSetAside] = [TASK_EVENTS.done, TASK_EVENTS.failed, TASK_EVENTS.setAside].map(
      (one) => one === name,
    );
    if (isDone || hasFailed || isSetAside) {
      const task = tasks[String(value)] ?? { done: 0, failed: 0, isSetAside };
      tasks[String(value)] = {
        done: task.done + Number(isDone),
        failed: task.failed + Number(hasFailed),
        isSetAside: isSetAside || (task.isSetAside && !isDone),
      };
    } else events[name] = (events[name] ?? 0) + 1;
  }
  return { name: basename(resolve(dir)), dir, profile, mode, stopReason, tasks, events };
}

/** Oldest first. `dataDir` may also be one session's own folder. */
export function readPastSessions(dataDir: string): PastSession[] {
  if (!statSync(dataDir, { throwIfNoEntry: false })?.isDirectory()) return [];
  const folders = [
    dataDir,
    ...readdirSync(dataDir)
      .sort()
      .map((name) => join(dataDir, name)),
  ];
  return folders.filter((dir) => existsSync(join(dir, SESSION_CONFIG_FILE))).map(readSession);
}
