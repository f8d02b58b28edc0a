import type { Transition } from '../../core/bot.ts';
import { judgeByPopUp } from './confirming.ts';
import { endScript } from './ending.ts';
import type { Script } from './look.ts';
import { CLEARING_MS, isOtherLabel, whyGiveUp } from './pop-ups.ts';
import { forgetting } from './sightings.ts';
import { type Found, type Interrupt, newThread, quietly, type ScriptState } from './state.ts';
import type { Seen } from './waits.ts';

const handling = (name: string, tries: number): Interrupt => ({ name, tries, thread: newThread(), clearingMs: 0 });

function afterHandler(state: ScriptState, interrupt: Interrupt, script: Script, seen: Seen): Transition<ScriptState> {
  const { name, tries, clearingMs } = interrupt;
  if (
    seen.readings[name]?.value === null ||
    (state.seen[name].found && isOtherLabel(name, state.seen[name].objections))
  )
    return { state: { ...forgetting(state), interrupt: null }, effects: [] };
  // Where no input is sent, it goes when a person closes it.
  const limitMs = state.notSent === null ? CLEARING_MS : script.timeoutMs;
  if (clearingMs < limitMs || !state.seen[name].found) return quietly(state);
  const reason = whyGiveUp(name, script.searches[name], tries);
  if (!reason) return { state: { ...state, interrupt: handling(name, tries + 1) }, effects: [] };
  return endScript(state, { reason, failed: true, readsScreen: true });
}

/** Begins or ends an interrupt. Null if this frame is for the waits. */
export function stepInterrupts(state: ScriptState, script: Script, seen: Seen): Transition<ScriptState> | null {
  const { interrupt, unconfirmed } = state;
  if (interrupt) return interrupt.thread ? null : afterHandler(state, interrupt, script, seen);
  const name = script.interrupts.find((one) => state.seen[one].found && !isOtherLabel(one, state.seen[one].objections));
  if (name === undefined) return null;
  const popUp = { name, sign: (state.seen[name].found as Found).region, grid: seen.screen.grid };
  const judged = unconfirmed ? judgeByPopUp(state, unconfirmed, popUp, script.size) : quietly(state);
  return {
    state: { ...judged.state, interrupt: handling(name, 1) },
    effects: [{ kind: 'event', name: 'interrupt', value: name }, ...judged.effects],
  };
}
