import type { Bot } from '../core/bot.ts';
import { jsonDifferences } from '../core/differences.ts';
import type { Observer, Step } from '../core/loop.ts';
import { hashState, type Values } from '../recording/journal.ts';
import type { Recording } from '../recording/recording.ts';
import type { RecordedWorld } from './recorded-world.ts';

export interface Difference {
  /** Counted from 1. */
  step: number;
  ms: number;
  /** A reading's name, a path into the effects, or `state`. */
  field: string;
  recorded: unknown;
  replayed: unknown;
}

export interface Verification {
  steps: number;
  /** False when the recording is from another version of the bot's state. */
  statesCompared: boolean;
  difference: Difference | null;
  /** The steps before the run took up a changed profile. The earlier profile is gone, so they are not compared. */
  beforeReload?: { steps: number; ms: number };
  /** Of the profile that the compared steps ran with, where the recording says. */
  profileHash?: string;
}

type Mismatch = Pick<Difference, 'field' | 'recorded' | 'replayed'>;

function firstMismatch(field: string, recorded: unknown, replayed: unknown): Mismatch | null {
  const [first] = jsonDifferences(recorded, replayed, field);
  return first ? { field: first.path, recorded: first.before, replayed: first.after } : null;
}

/** The bot, going on from the journalled state wherever the run took up a changed profile. */
export function resumingAtReloads(bot: Bot): Bot {
  return {
    ...bot,
    step: (state, input) =>
      bot.step(input.kind === 'command' && input.reloaded?.changed ? input.reloaded.state : state, input),
  };
}

/** Compares each step of a replay with what the live run wrote down. */
export class Verifier implements Observer {
  readonly result: Verification;
  readonly #world: RecordedWorld;
  readonly #originMs: number;
  readonly #recordedReadings: Values;
  #stepCount = 0;

  constructor(world: RecordedWorld, { originMs, start }: Recording, statesCompared: boolean) {
    this.result = { steps: 0, statesCompared, difference: null };
    this.#world = world;
    this.#originMs = originMs;
    this.#recordedReadings = { ...start?.readings };
  }

  onStep(step: Step): void {
    const recorded = this.#world.recordedResult;
    if (!recorded) return;
    const ms = Math.max(0, step.input.ms - this.#originMs);
    const reloaded = step.input.kind === 'command' ? step.input.reloaded : undefined;
    if (reloaded?.changed) {
      const beforeReload = { steps: this.#stepCount, ms };
      Object.assign(this.result, { steps: 0, difference: null, beforeReload, profileHash: reloaded.profileHash });
    }
    this.#stepCount++;
    Object.assign(this.#recordedReadings, recorded.readings);
    if (this.result.difference) return;
    this.result.steps++;
    const mismatch =
      this.#readingMismatch(step) ??
      firstMismatch('effects', recorded.effects ?? [], step.effects) ??
      (this.result.statesCompared ? firstMismatch('state', recorded.stateHash, hashState(step.state)) : null);
    if (mismatch) this.result.difference = { step: this.#stepCount, ms, ...mismatch };
  }

  #readingMismatch({ readings }: Step): Mismatch | null {
    if (!readings) return null;
    for (const field of Object.keys({ ...readings, ...this.#recordedReadings })) {
      const [recorded, replayed] = [this.#recordedReadings[field] ?? null, readings[field]?.value ?? null];
      if (recorded !== replayed) return { field, recorded, replayed };
    }
    return null;
  }
}
