import type { TablesRules } from '../../../arena/index.ts';
import type { ActionStatus } from '../../../core/actions.ts';
import type { BotEvent, Command } from '../../../core/bot.ts';
import type { Scenario } from './scenario.ts';

/** A click as it left the bot. `landedMs` finds it in the arena's record. */
export interface SentClick {
  sentMs: number;
  label: string;
  landedMs: number | null;
  answer: { ms: number; status: ActionStatus } | null;
}

/** What passed between the bot and its world. None of it comes from the bot's state. */
export interface RunLog {
  events: (BotEvent & { ms: number })[];
  /** `clicksBefore` orders a command among the clicks of the same millisecond. */
  commands: { ms: number; command: Command; clicksBefore: number }[];
  clicks: SentClick[];
  stop: { ms: number; reason: string } | null;
  endMs: number;
}

export interface PlayedRun {
  scenario: Scenario;
  game: TablesRules;
  log: RunLog;
}

export type Rule =
  | 'late-click'
  | 'off-button'
  | 'twice'
  | 'wrong-side'
  | 'while-learning'
  | 'while-paused'
  | 'past-a-stop'
  | 'invented-round'
  | 'wrong-report'
  | 'missed-bet'
  | 'missed-result'
  | 'missed-stop'
  | 'needless-stop'
  | 'choice-left-open';

export interface Violation {
  rule: Rule;
  ms: number;
  table: number | null;
  detail: string;
}
