import type { PartView, ScriptProgress } from '../../core/bot.ts';
import type { ScriptCode } from './code.ts';
import type { Script } from './look.ts';
import { activeThread, type ScriptState } from './state.ts';
import { obstacleTo } from './waits.ts';
import { describeWant, namesIn } from './wants.ts';

/** The script's present line, and what it is waiting for. */
export function viewOf(state: ScriptState, script: Script, code: ScriptCode): PartView {
  const { ending, interrupt } = state;
  const sent = state.sent ?? state.unconfirmed;
  const part = (phase: string, reason: string, facts = {}): PartView => ({ name: 'script', phase, reason, facts });
  if (ending) return part(ending.failed ? 'failed' : 'done', ending.reason);
  const waits = activeThread(state)?.waits ?? [];
  const wait = waits.find(({ id }) => id === sent?.wait.id) ?? waits.at(-1);
  if (!wait)
    return interrupt ? part('interrupt', `waiting for ${interrupt.name} to go`) : part('starting', 'no frame yet');
  const want = describeWant(wait.want);
  const obstacle = obstacleTo(wait, state, script);
  const phase = state.isPaused ? 'paused' : interrupt ? 'interrupt' : sent ? 'acting' : 'waiting';
  return part(
    phase,
    sent ? `sending: ${describeWant(sent.wait.want)}` : `waiting to ${want}${obstacle && `: ${obstacle}`}`,
    {
      line: code.placeOf(interrupt?.name ?? null, wait),
      waited: `${(wait.waitedMs / 1000).toFixed(1)}${wait.timeoutMs === null ? '' : ` of ${wait.timeoutMs / 1000}`} s`,
      ...(interrupt && { interrupt: interrupt.name }),
      ...(state.main?.loops.length && { round: state.main.loops[state.main.loops.length - 1].round + 1 }),
    },
  );
}

export function progressOf(state: ScriptState, script: Script, code: ScriptCode): ScriptProgress {
  const { ending, interrupt, main, ms } = state;
  const { facts, reason } = viewOf(state, script, code);
  const waits = activeThread(state)?.waits ?? [];
  const limits = waits.flatMap(({ want, timeoutMs, waitedMs }) => {
    const limitMs = want.kind === 'sleep' ? want.forMs : timeoutMs;
    return limitMs === null ? [] : ms + limitMs - waitedMs;
  });
  // With no wait open, it is starting, ending, or giving a pop-up time to go.
  const isBetweenWaits = waits.length === 0 || ending !== null;
  return {
    line: facts.line ? String(facts.line) : null,
    want: waits.length > 0 ? describeWant(waits[waits.length - 1].want) : null,
    locators: waits.length > 0 ? namesIn(waits[waits.length - 1].want) : [],
    acts: waits.at(-1)?.want.kind === 'act',
    doing: reason,
    end: ending && (ending.failed ? 'failed' : 'finished'),
    rounds: Math.max(0, ...(main?.loops.map(({ round }) => round) ?? [])),
    isInterrupted: interrupt !== null,
    sinceMs: isBetweenWaits ? ms : Math.max(...waits.map(({ sinceMs }) => sinceMs)),
    deadlineMs: isBetweenWaits ? ms : limits.length > 0 ? Math.min(...limits) : null,
  };
}
