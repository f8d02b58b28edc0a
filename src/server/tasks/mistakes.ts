import type { Value } from '../../core/bot.ts';
import { actionJudge, type SeenAction } from '../../gate/score/action-score.ts';
import { type SeenEvent, scoreEvents } from '../../gate/score/event-score.ts';
import { type Scored, sortLabels } from '../../gate/score/label-checks.ts';
import { type Mistake, sameValue } from '../../gate/score/mistakes.ts';
import { expectedValue, IGNORE, type Label } from '../../recording/labels.ts';

/** Each value, with the time from which it held. */
export type Changes = [ms: number, value: Value | null][];

export interface MistakeSpan extends Mistake {
  /** The time of its last frame. */
  lastMs: number;
}

interface Seen extends Scored {
  actions: SeenAction[];
  times: number[];
  lanes: Map<string, { changes: Changes; alias?: Value }>;
  events: Map<string, SeenEvent[]>;
}

function readingMistakes(field: string, labels: Label[], { fields, times, lanes }: Seen): MistakeSpan[] {
  const { changes = [], alias } = lanes.get(field) ?? {};
  const ignored = labels.filter(({ value }) => value === IGNORE);
  const spans = labels
    .filter(({ value }) => value !== IGNORE)
    .map((label) => ({ ...label, expected: expectedValue(label, fields[field]) }))
    .sort((a, b) => a.fromMs - b.fromMs);
  const found: MistakeSpan[] = [];
  let [spanAt, changeAt] = [0, -1];
  for (const [frame, ms] of times.entries()) {
    while (spans[spanAt]?.toMs <= ms) spanAt++;
    while (changes[changeAt + 1]?.[0] <= ms) changeAt++;
    if (!(spans[spanAt]?.fromMs <= ms)) continue;
    const [{ expected }, seen] = [spans[spanAt], changes[changeAt]?.[1] ?? null];
    const isAlias = seen !== null && alias !== undefined && sameValue(expected, alias);
    if (sameValue(expected, seen) || isAlias || ignored.some(({ fromMs, toMs }) => fromMs <= ms && ms < toMs)) continue;
    const last = found.at(-1);
    if (last && last.lastMs === times[frame - 1] && last.expected === expected && last.seen === seen) last.lastMs = ms;
    else found.push({ ms, lastMs: ms, field, expected, seen });
  }
  return found;
}

/** Every place where the bot and the labels disagree, where the gate's report keeps only the first few. */
export function findMistakes(labels: Label[], seen: Seen): MistakeSpan[] {
  const { own: matched, actions } = sortLabels(labels, seen);
  const ofActions = actionJudge(actions, seen.size)(seen.actions).flatMap(({ mistakes }) => mistakes);
  return Object.entries(seen.fields)
    .flatMap(([field, kind]): MistakeSpan[] => {
      const own = matched.filter((label) => label.field === field);
      if (own.length === 0) return [];
      if (kind !== 'event') return readingMistakes(field, own, seen);
      const { mistakes } = scoreEvents(field, own, seen.events.get(field) ?? []);
      return mistakes.map((mistake) => ({ ...mistake, lastMs: mistake.ms }));
    })
    .concat(ofActions.map((mistake) => ({ ...mistake, lastMs: mistake.ms })))
    .sort((a, b) => a.ms - b.ms);
}
