import type { z } from 'zod';
import type { Step } from '../core/loop.ts';
import { type BotKit, loadKits } from '../host/kits.ts';
import type { Profile } from '../host/profile.ts';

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
  routes?: Record<string, { input: z.ZodType; run(input: never): unknown }>;
  ofProfile?(profile: Profile): object;
  ofMoment?(profile: Profile, state: unknown): object;
  ofSession?(dir: string, reading: SessionReading): object;
  follow?(profile: Profile): Follower | null;
}

export interface KitWithPanel extends BotKit {
  panel?(): Promise<Panel>;
}

export async function loadPanels(): Promise<Panel[]> {
  const kits: KitWithPanel[] = await loadKits();
  return Promise.all(kits.flatMap((kit) => kit.panel?.() ?? []));
}

/** What all the kits add to one of the UI's answers. */
export async function panelKeys(keysOf: (panel: Panel) => object | undefined): Promise<object> {
  return Object.assign({}, ...(await loadPanels()).map(keysOf));
}
