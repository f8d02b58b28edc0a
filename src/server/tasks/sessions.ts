import { existsSync, readdirSync } from 'node:fs';
import { basename, posix } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { readText } from '../../files/text.ts';
import { EVENTS_FILE, readEvents, type SessionEvent } from '../../live/session/event-log.ts';
import { SESSION_CONFIG_FILE } from '../../live/session/session-config.ts';
import { isRecording } from '../../recording/manifest.ts';
import { panelKeys } from '../panels.ts';
import { dataFolder, inWorkspace, isSession, readIfSound, unlessDamaged } from '../workspace.ts';
import { recordingAt } from './recordings.ts';

const SHOWN_EVENTS = 200;

const configSchema = z.object({
  session_start: z.string(),
  session_end: z.string().optional(),
  mode: z.string(),
  unverified: z.boolean().optional(),
  profile: z.string().nullable(),
  stop_reason: z.string().optional(),
  settings: z.object({ bot: z.string() }),
});

const metricsSchema = z.object({ metrics: z.record(z.string(), z.number()) });

export interface SessionSummary {
  path: string;
  name: string;
  /** Null if the file cannot be read. */
  config: z.output<typeof configSchema> | null;
}

export interface Session extends SessionSummary {
  /** The last of them, newest first. */
  events: SessionEvent[];
  incidents: { recording: string; ms: number; epochMs?: number; text: string }[];
  flights: string[];
  metrics: Record<string, number>;
  /** Each names a file that could not be read, and is left out. */
  problems: string[];
}

function foldersIn(dir: string): string[] {
  if (!existsSync(dir)) return [];
  const entries = readdirSync(dir === dataFolder() ? dir : inWorkspace(dir), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return entries.map(({ name }) => posix.join(dir, name)).sort();
}

function summaryOf(path: string, tell?: (problem: string) => void): SessionSummary {
  return { path, name: basename(path), config: readIfSound(configSchema, posix.join(path, SESSION_CONFIG_FILE), tell) };
}

/** Newest first. */
export function sessions(_: object): SessionSummary[] {
  return foldersIn(dataFolder())
    .filter(isSession)
    .reverse()
    .map((path) => summaryOf(path));
}

function troublesOf(recording: string): Session['incidents'] {
  const path = posix.join(recording, 'what-happened.txt');
  const lines = existsSync(path) ? readText(inWorkspace(path)).matchAll(/^(-?\d+) ms +(.*)$/gm) : [];
  const startMs = unlessDamaged(() => recordingAt(recording).startedAtEpochMs) ?? undefined;
  return [...lines].map(([, ms, text]) => ({
    recording,
    ms: Math.max(0, Number(ms)),
    epochMs: startMs && startMs + Number(ms),
    text,
  }));
}

/** With `whole`, no list is cut to its last entries. */
export async function session({ session: dir, whole = false }: { session: string; whole?: boolean }): Promise<Session> {
  if (!isSession(dir)) throw new InputError(dir, 'this is not a session', 'Choose one that `bot live` made.');
  const problems: string[] = [];
  const tell = (problem: string): void => void problems.push(problem);
  const events = (): SessionEvent[] =>
    readEvents(inWorkspace(posix.join(dir, EVENTS_FILE)), whole ? Number.POSITIVE_INFINITY : SHOWN_EVENTS);
  return {
    ...summaryOf(dir, tell),
    ...(await panelKeys((panel) => panel.ofSession?.(dir, { whole, tell }))),
    events: unlessDamaged(events, tell) ?? [],
    incidents: foldersIn(posix.join(dir, 'incidents')).flatMap(troublesOf),
    flights: foldersIn(posix.join(dir, 'flight')).filter(isRecording),
    metrics: readIfSound(metricsSchema, posix.join(dir, 'metrics.json'), tell)?.metrics ?? {},
    problems,
  };
}
