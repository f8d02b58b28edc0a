// Where a bot no longer does what it did live, in terms of actions and their reasons.
import { describeGesture, isAction } from '../../core/actions.ts';
import type { BotEvent, BotView, Effect } from '../../core/bot.ts';
import type { Replayed } from '../../gate/replay.ts';
import { timeOf } from '../../gate/transcript.ts';
import { verifyFailure } from '../../gate/verify-wording.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { Recording } from '../../recording/recording.ts';

/** What one of the two runs did at that moment. */
export interface Choice {
  action: string;
  reason: string | null;
}

export interface DifferenceFromLive {
  /** Of the first action that differs, or else of the first difference. */
  ms: number;
  /** Of the first difference of any kind. */
  sinceMs: number;
  text: string;
  live?: Choice;
  now?: Choice;
}

/** The live run's effects at that time, and its events up to then. */
function liveUntil(recording: Recording, untilMs: number): { effects: Effect[]; events: BotEvent[] } {
  const [effects, events] = [[] as Effect[], [] as BotEvent[]];
  let ms = 0;
  for (const entry of recording.entries()) {
    if (entry.kind === 'input') ms = Math.max(0, timeOf(entry.input, recording.originMs));
    if (entry.kind === 'input' && entry.input.kind === 'frame' && ms > untilMs) break;
    const made = entry.kind === 'result' && ms <= untilMs ? (entry.result.effects ?? []) : [];
    if (ms === untilMs) effects.push(...made);
    events.push(...made.filter((effect) => effect.kind === 'event'));
  }
  return { effects, events };
}

function describeEvent({ name, value, data = {} }: BotEvent): string {
  const facts = Object.entries(data).filter(([, fact]) => typeof fact === 'string' || typeof fact === 'number');
  return (
    `${name} ${value ?? ''}`.trim() + (facts.length > 0 ? ` (${facts.map((fact) => fact.join(' ')).join(', ')})` : '')
  );
}

const describeActions = (effects: Effect[]): string =>
  effects
    .filter(isAction)
    .map((action) => describeGesture(action) + (action.label ? ` (${action.label})` : ''))
    .join(', ') || 'nothing';

/** A journal has no view, so the live run's reason is the last that it told of the part which acts. */
function choicesAt(recording: Recording, { transcript }: Replayed, ms: number, view: BotView | null): [Choice, Choice] {
  const live = liveUntil(recording, ms);
  const now = transcript.steps.filter((step) => Math.max(0, step.ms) === ms).flatMap(({ effects }) => effects);
  const [before, after] = [live.effects, now].map((effects) => effects.filter(isAction).map(({ label }) => label));
  const changed = [...before, ...after].filter((label) => !before.includes(label) || !after.includes(label));
  const words = [...changed, ...before].flatMap((label) => label?.split(/[ .]/) ?? []);
  const parts = view?.parts ?? [];
  const part = parts.length === 1 ? parts[0] : words.flatMap((word) => parts.filter(({ name }) => name === word))[0];
  const told = live.events.findLast(({ name }) => parts.length < 2 || name.startsWith(`${part?.name}.`));
  return [
    { action: describeActions(live.effects), reason: told ? `Its last event was ${describeEvent(told)}` : null },
    { action: describeActions(now), reason: part?.reason ?? null },
  ];
}

export function describeDifference(
  recording: Recording,
  loaded: LoadedBot,
  { verification, departure }: Pick<Replayed, 'verification' | 'departure'>,
): string | null {
  if (!verification?.difference) return null;
  if (departure) return `at ${departure.ms} ms it would ${departure.is}, where live it chose to ${departure.was}`;
  // A state is journalled only as a hash, which tells a person nothing.
  if (verification.difference.field === 'state')
    return `it takes the same actions, but from ${verification.difference.ms} ms its state is another`;
  return verifyFailure(recording, loaded, verification);
}

export function differenceFromLive(
  recording: Recording,
  loaded: LoadedBot,
  replayed: Replayed,
  viewAt: (ms: number) => BotView | null,
): DifferenceFromLive | undefined {
  const { verification, departure } = replayed;
  const text = describeDifference(recording, loaded, replayed);
  if (!verification?.difference || text === null) return undefined;
  const sinceMs = verification.difference.ms;
  if (!departure) return { ms: sinceMs, sinceMs, text };
  const [live, now] = choicesAt(recording, replayed, departure.ms, viewAt(departure.ms));
  return { ms: departure.ms, sinceMs, text, live, now };
}
