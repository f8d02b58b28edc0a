import type { Step } from '../../core/loop.ts';
import type { BotKit } from '../../host/kits.ts';
import type { Profile } from '../../host/profile.ts';

export interface HistoryContext {
  sessionDir: string;
  profile: Profile;
  clockStartEpochMs: number;
  note(message: string): void;
}

/** Keeps what a bot concludes in the session's folder. A disk's error ends the run. */
export interface HistoryWriter {
  onStep(step: Step): void | Promise<void>;
  finish?(): void;
  /** Whether it tells the operator of this event itself, once that is on disk. */
  reports?(event: string): boolean;
}

export interface KitWithHistory extends BotKit {
  /** Files of its own in a session, beside the events that every bot's session has. */
  history?(): Promise<(context: HistoryContext) => HistoryWriter>;
}
