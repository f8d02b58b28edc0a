import type { Command } from 'commander';
import type { z } from 'zod';
import type { BotDefinition } from '../api/definition.ts';
import type { Shelf } from '../authoring/pictures/shelf.ts';
import type { Step } from '../core/loop.ts';
import type { LoadedBot, Profile } from '../host/profile.ts';
import type { HistoryContext, HistoryWriter } from '../live/session/history.ts';

/** The host's own functions. A kit is handed them, since the host imports the kits. */
export interface Host {
  loadProfile(dir: string): Promise<Profile>;
  loadBot(dir: string): Promise<LoadedBot>;
}

/** Follows a live run. `shown` joins the bot's snapshot. */
export interface Follower {
  shown: object;
  onStep(step: Step): void;
}

export interface SessionReading {
  /** Lists are wanted whole, and not only their last entries. */
  whole: boolean;
  /** Of a file that cannot be read. */
  tell(problem: string): void;
}

/** What a kit adds to the UI's answers. Each function is asked about every bot, and its keys join the answer's. */
export interface Panel {
  routes?: Record<string, { input: z.ZodType; run(input: never, host: Host): unknown }>;
  ofProfile?(profile: Profile): object;
  ofMoment?(profile: Profile, state: unknown): object;
  ofSession?(dir: string, reading: SessionReading): object;
  follow?(profile: Profile): Follower | null;
}

/** A bundled bot, with all that only its game needs. Each part is loaded when it is wanted. */
export interface Kit {
  bot(): Promise<BotDefinition>;
  /** Files of its own in a session, beside the events that every bot's session has. */
  history?(): Promise<(context: HistoryContext) => HistoryWriter>;
  /** A way of its own to keep pictures. It also makes the profile, if the folder has none. */
  shelf?(dir: string): Promise<Shelf>;
  panel?(): Promise<Panel>;
  addCommands?(program: Command, host: Host): Promise<void>;
}
