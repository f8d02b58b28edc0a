// A live run's footage answers only what that run did, so for a script it ends where the script first does otherwise.
import type { Bot } from '../../core/bot.ts';
import type { Observer, Step } from '../../core/loop.ts';
import type { Values } from '../../recording/journal.ts';
import type { Recording } from '../../recording/recording.ts';
import type { RecordedWorld } from '../recorded-world.ts';
import { failureAt, type ScriptFailure, type ScriptVerdict } from './verdict.ts';

/** Comes after its `world` among the observers. */
export class Unanswered implements Observer {
  readonly #world: RecordedWorld;
  readonly #script: NonNullable<Bot['script']>;
  readonly #live: Values;
  /** The locators that the script finds, and the live run did not. */
  readonly #found = new Set<string>();
  #end: { failure: ScriptFailure; isMend: boolean } | undefined;

  constructor(world: RecordedWorld, { start }: Recording, script: NonNullable<Bot['script']>) {
    this.#world = world;
    this.#script = script;
    this.#live = { ...start?.readings };
  }

  onStep({ readings, state }: Step): void {
    if (this.#end) return;
    const { recordedResult, departure } = this.#world;
    Object.assign(this.#live, recordedResult?.readings);
    for (const [name, { value }] of Object.entries((recordedResult && readings) ?? {}))
      if (value !== null && (this.#live[name] ?? null) === null) this.#found.add(name);
    if (!departure) return;
    const { ms, was, is } = departure;
    const { line, want } = this.#script.progress(state);
    const isMend = this.#found.size > 0 && was === 'do nothing';
    const names = [...this.#found];
    const message = isMend
      ? `${names.join(' and ')} ${names.length > 1 ? 'are' : 'is'} now found, and at ${ms} ms ${line ?? 'the script'} would ${want ?? is}. The footage ends there, as the live run never did that`
      : `at ${ms} ms the script would ${is}, where live it chose to ${was}. The footage ends there, as the game answered only the live run`;
    this.#end = { failure: failureAt(ms, message, line), isMend };
  }

  /** What the script ran into after that says nothing of it. */
  corrected(verdict: ScriptVerdict): ScriptVerdict {
    if (!this.#end) return verdict;
    const { failure, isMend } = this.#end;
    return { ...verdict, failure: verdict.failure && failure, ...(isMend && { newAction: failure }) };
  }
}
