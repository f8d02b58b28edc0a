import type { BotDefinition } from '../api/definition.ts';
import type { WordReader } from '../api/words.ts';
import type { Bot } from '../core/bot.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { sourceRegion } from '../core/resample.ts';
import type { ProfileFingerprint } from '../profile/pass.ts';
import type { CommonSettings, ProfileFile } from '../profile/profile.ts';
import type { Caller } from './guards/caller.ts';
import type { BotKit } from './kits.ts';
import type { UserModule } from './user-module.ts';

export interface ModuleHashes {
  /** Of the text of the module and of every file of the user's that it imports. */
  textHash: string;
  /** Of their code without its comments, types and layout, and of all that it has loaded. It may then load no more. */
  meaningHash(): string;
  /** Its code names `process`, whose variables and arguments no hash covers. */
  readsEnvironment: boolean;
  /** Its sources, and all that it has loaded. */
  files(): string[];
  linesRun: UserModule['linesRun'];
}

/** A checked profile and its bot's definition. This much is enough to record and to teach. */
export interface Profile {
  file: ProfileFile;
  definition: BotDefinition;
  settings: CommonSettings & Record<string, unknown>;
  caller: Caller;
  /** For a user's own bot. */
  module?: ModuleHashes;
  /** For a bundled one. */
  kit?: BotKit;
}

export interface LoadedBot extends Profile {
  bot: Bot;
  /** All that a pass vouches for. */
  fingerprint: ProfileFingerprint;
  /** Changes with the policy too, and so with anything that could make a run go otherwise. */
  profileHash: string;
  /** The ids of the footage that the profile was taught from. */
  taughtFrom: string[];
  /** The broken rules that do not end a run, each once. Whoever shows one takes it from the list. */
  warnings: string[];
  /** Starts what is slow to start, so that it does not hold up a live frame. */
  warmUp(): Promise<void>;
  close(): Promise<void>;
}

export interface LoadOptions {
  /** Turn it off to time the work itself: each frame is then read afresh and once, even where nothing changed. */
  reuseAnswers?: boolean;
  /** Stands in for the content of `profile.json`. */
  draft?: unknown;
  /** A reader that outlives the bot, so that several trials of a script read each screen once. */
  words?: WordReader;
}

/** The profile's fixed regions, in the pixels of a canvas of any size. */
export function regionsAt({ definition, settings }: Profile, size: Size): Rect[] {
  return definition.regions(settings).map((region) => sourceRegion(region, size, settings.size));
}
