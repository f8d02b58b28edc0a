import type { Transition } from '../../core/bot.ts';
import { endScript } from './ending.ts';
import { describeSearch } from './locators.ts';
import type { Script } from './look.ts';
import { forgetting } from './sightings.ts';
import { type Interrupt, newThread, type ScriptState } from './state.ts';
import type { Seen } from './waits.ts';

const MOST_TRIES = 5;
/** How long a pop-up has to go after its handler, before that is run again. */
const CLEARING_MS = 2000;
/** A pop-up that is first seen this soon after an action may have been there to take it. */
const DOUBT_MS = 3000;
/** How long the game then has to show that it did get the action. */
const PATIENCE_MS = 1500;

const handling = (name: string, tries: number): Interrupt => ({ name, tries, thread: newThread(), clearingMs: 0 });

function afterHandler(state: ScriptState, interrupt: Interrupt, script: Script, seen: Seen): Transition<ScriptState> {
  const { name, tries, clearingMs } = interrupt;
  const { doubt, ms } = state;
  if (seen.readings[name]?.value === null) {
    const armed = doubt && (doubt.againMs === null ? doubt : { ...doubt, againMs: ms + PATIENCE_MS });
    return { state: { ...forgetting(state), interrupt: null, doubt: armed }, effects: [] };
  }
  // On footage where no bot ran, it goes when the person closed it.
  const limitMs = state.answered > 0 || state.actions === 0 ? CLEARING_MS : script.timeoutMs;
  if (clearingMs < limitMs || !state.seen[name].found) return { state, effects: [] };
  if (tries < MOST_TRIES) return { state: { ...state, interrupt: handling(name, tries + 1) }, effects: [] };
  const reason = `the interrupt ${name} never cleared: ${describeSearch(script.searches[name])} is still there after ${tries} runs of its handler`;
  return endScript(state, { reason, failed: true, readsScreen: true });
}

/** Begins or ends an interrupt. Null if this frame is for the waits. */
export function stepInterrupts(state: ScriptState, script: Script, seen: Seen): Transition<ScriptState> | null {
  const { interrupt, doubt, ms } = state;
  if (interrupt) return interrupt.thread ? null : afterHandler(state, interrupt, script, seen);
  const name = script.interrupts.find((one) => state.seen[one].found);
  if (name === undefined) return null;
  const isSuspect = doubt && state.answered > 0 && (doubt.againMs !== null || ms - doubt.ms < DOUBT_MS);
  return {
    state: { ...state, interrupt: handling(name, 1), doubt: isSuspect ? { ...doubt, againMs: ms } : null },
    effects: [{ kind: 'event', name: 'interrupt', value: name }],
  };
}
