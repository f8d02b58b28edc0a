import type { FieldKind } from '../../core/bot.ts';
import type { Observer, Step } from '../../core/loop.ts';
import { type Label, matchFields, NONE } from '../../recording/labels.ts';
import { type EventScore, type SeenEvent, scoreEvents } from './event-score.ts';
import { type Mistake, MOST_MISTAKES } from './mistakes.ts';
import { type ReadingScore, ReadingScorer } from './reading-score.ts';

export interface Score {
  /** The lowest of every field's accuracy, every class's recall, and every event's precision and recall. */
  accuracy: number;
  /** The measure that gave `accuracy`. */
  weakest: string;
  readings: ReadingScore[];
  events: EventScore[];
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

/** Scores a run against labels. A frame counts at the time it was taken, not the time it arrived. */
export class Scorer implements Observer {
  readonly #originMs: number;
  readonly #everyMistake: boolean;
  readonly #readings = new Map<string, ReadingScorer>();
  readonly #events = new Map<string, { labels: Label[]; seen: SeenEvent[] }>();

  /** With `everyMistake`, each wrong frame is listed, and not only the first of the first few spans. */
  constructor(fields: Record<string, FieldKind>, labels: Label[], originMs: number, everyMistake = false) {
    this.#everyMistake = everyMistake;
    this.#originMs = originMs;
    const matched = matchFields(labels, Object.keys(fields));
    for (const [field, kind] of Object.entries(fields)) {
      const own = matched.filter((label) => label.field === field);
      if (own.length === 0) continue;
      if (kind === 'event') this.#events.set(field, { labels: own, seen: [] });
      else this.#readings.set(field, new ReadingScorer(field, kind, own, everyMistake));
    }
  }

  onStep({ input, readings, effects }: Step): void {
    const ms = input.ms - (input.kind === 'frame' ? input.ageMs : 0) - this.#originMs;
    if (readings) for (const [field, scorer] of this.#readings) scorer.add(ms, readings[field]);
    for (const effect of effects) {
      if (effect.kind === 'event') this.#events.get(effect.name)?.seen.push({ ms, value: effect.value });
    }
  }

  /** Null if the labels scored nothing at all. */
  finish(): Score | null {
    const readings = [...this.#readings.values()].flatMap((scorer) => scorer.finish() ?? []);
    const judged = [...this.#events].map(([event, { labels, seen }]) => ({
      labels,
      ...scoreEvents(event, labels, seen),
    }));
    const events = judged
      .filter(
        ({ labels, score }) => score.expected + score.falseAlarms > 0 || labels.some(({ value }) => value === NONE),
      )
      .map(({ score }) => score);
    const [lowest] = measuresOf(readings, events).sort((a, b) => a[1] - b[1]);
    if (!lowest) return null;
    const mistakes = [...this.#readings.values(), ...judged]
      .flatMap((part) => part.mistakes)
      .sort((a, b) => a.ms - b.ms);
    if (!this.#everyMistake) mistakes.splice(MOST_MISTAKES);
    return { accuracy: lowest[1], weakest: lowest[0], readings, events, mistakes };
  }
}
