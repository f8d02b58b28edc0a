import type { Action } from '../../core/actions.ts';
import type { BotEvent } from '../../core/bot.ts';
import type { Rect } from '../../core/geometry.ts';
import { type Label, NONE } from '../../recording/labels.ts';
import { actionJudge, type SeenAction } from './action-score.ts';
import { type EventScore, type SeenEvent, scoreEvents } from './event-score.ts';
import { type Scored, sortLabels } from './label-checks.ts';
import type { Listing } from './mistakes.ts';
import { type Mistake, MOST_MISTAKES } from './mistakes.ts';
import type { Seen } from './reading-score.ts';
import { type ReadingScore, ReadingScorer } from './reading-score.ts';

export interface Score {
  /** The lowest of every field's accuracy, every class's recall, and every event's precision and recall. */
  accuracy: number;
  /** The measure that gave `accuracy`. */
  weakest: string;
  readings: ReadingScore[];
  /** Actions are among them, as `action.click` and so on. */
  events: EventScore[];
  /** How many of the actions dismissed a pop-up for the bot. Left out if none did. */
  dismissals?: number;
  /** The first few, by time. */
  mistakes: Mistake[];
}

export function measuresOf(readings: ReadingScore[], events: EventScore[]): [name: string, value: number][] {
  return [
    ...readings.flatMap(({ field, accuracy, classes }): [string, number][] => [
      [`${field} accuracy`, accuracy],
      ...classes.map(({ value, recall }): [string, number] => [`${field} recall of ${value}`, recall]),
    ]),
    ...events.flatMap(({ event, precision, recall }): [string, number][] => [
      [`${event} precision`, precision],
      [`${event} recall`, recall],
    ]),
  ];
}

/** The fields that were really put to the test: they had to give a value, not only to stay silent. */
export function testedFields({ readings, events }: Score): string[] {
  const silentFrames = ({ classes }: ReadingScore): number => classes.find(({ value }) => value === NONE)?.frames ?? 0;
  return [
    ...readings.filter((reading) => reading.frames > silentFrames(reading)).map(({ field }) => field),
    ...events.filter(({ expected }) => expected > 0).map(({ event }) => event),
  ];
}

/** An effect that labels can speak of. */
export type ScoredEffect = BotEvent | Action;

/** Keeps the tally for `scoreReplay`. */
export class Scorer {
  readonly #listing: Listing;
  readonly #readings: [field: string, scorer: ReadingScorer][] = [];
  readonly #judgeActions: ReturnType<typeof actionJudge> | null;
  readonly #actions: SeenAction[] = [];
  readonly #events = new Map<string, { labels: Label[]; seen: SeenEvent[] }>();

  constructor(bot: Scored, labels: Label[], listing: Listing = 'first') {
    this.#listing = listing;
    const sorted = sortLabels(labels, bot);
    this.#judgeActions = sorted.actions.length > 0 ? actionJudge(sorted.actions, bot.size) : null;
    for (const [field, kind] of Object.entries(bot.fields)) {
      const own = sorted.own.get(field);
      if (!own) continue;
      if (kind === 'event') this.#events.set(field, { labels: own, seen: [] });
      else this.#readings.push([field, new ReadingScorer(field, kind, own, listing)]);
    }
  }

  addFrame(ms: number, readings: Record<string, Seen | undefined>, unwatched: readonly Rect[]): void {
    for (const [field, scorer] of this.#readings) scorer.add(ms, readings[field], unwatched);
  }

  addEffect(ms: number, effect: ScoredEffect, isOfEnd = false): void {
    if (effect.kind === 'event') this.#events.get(effect.name)?.seen.push({ ms, value: effect.value, isOfEnd });
    else if (this.#judgeActions) this.#actions.push({ ms: Math.max(0, ms), gesture: effect });
  }

  /** Null if the labels scored nothing at all. */
  finish(): Score | null {
    const scorers = this.#readings.map(([, scorer]) => scorer);
    const readings = scorers.flatMap((scorer) => scorer.finish() ?? []);
    const judged = [...this.#events].map(([event, { labels, seen }]) => ({
      labels,
      ...scoreEvents(event, labels, seen),
    }));
    judged.push(...(this.#judgeActions?.(this.#actions) ?? []));
    const events = judged
      .filter(
        ({ labels, score }) => score.expected + score.falseAlarms > 0 || labels.some(({ value }) => value === NONE),
      )
      .map(({ score }) => score);
    const [lowest] = measuresOf(readings, events).sort((a, b) => a[1] - b[1]);
    if (!lowest) return null;
    const mistakes = [...scorers, ...judged].flatMap((part) => part.mistakes).sort((a, b) => a.ms - b.ms);
    if (this.#listing === 'first') mistakes.splice(MOST_MISTAKES);
    return { accuracy: lowest[1], weakest: lowest[0], readings, events, mistakes };
  }
}
