import type { FieldKind, Reading, Value } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import { overlaps, type Rect } from '../../core/geometry.ts';
import { wilsonInterval } from '../../core/statistics.ts';
import { expectedText, expectedValue, IGNORE, type Label, NONE } from '../../recording/labels.ts';
import { type Mistake, MOST_MISTAKES, sameValue } from './mistakes.ts';

const NOT_WATCHED = 'the region was not watched';

export interface ReadingScore {
  field: string;
  frames: number;
  right: number;
  wrong: number;
  unread: number;
  /** The frames that were missed where the bot looked outside the regions that it watches. */
  unwatched: number;
  accuracy: number;
  /** Labelled spans that met a frame. Frames of one span look alike, so spans are the evidence that counts. */
  samples: number;
  samplesRight: number;
  /** The 95% lower bound on the share of samples that are right in every frame. */
  lowerBound: number;
  classes: { value: string; frames: number; recall: number }[];
  /** Two of the values that its labels have, or the only one. */
  someValues: string[];
  confusions: { expected: Value | null; seen: Value; frames: number }[];
}

interface ScoredLabel extends Omit<Label, 'field'> {
  expected: Value | null;
  text: string | null;
  frames: number;
  right: number;
}

function spansOf(labels: Label[], kind: FieldKind): ScoredLabel[] {
  const spans: ScoredLabel[] = [];
  for (const label of labels.toSorted((a, b) => a.fromMs - b.fromMs)) {
    // Spelled out, as objects made by spreading take more memory, and an hour has thousands.
    const { field, fromMs, toMs, value, where } = label;
    const span = {
      fromMs,
      toMs,
      value,
      where,
      expected: expectedValue(label, kind),
      text: expectedText(label, kind),
      frames: 0,
      right: 0,
    };
    const before = spans.at(-1);
    if (!before || span.fromMs >= before.toMs) {
      spans.push(span);
    } else if (sameValue(before.expected, span.expected) && before.text === span.text) {
      before.toMs = Math.max(before.toMs, span.toMs);
    } else {
      const cause = `${field} is "${span.value}" here and "${before.value}" for the same time in ${before.where}`;
      throw new InputError(span.where, cause, 'Correct one of the two rows.');
    }
  }
  return spans;
}

/** Scores one field's readings, frame by frame, wherever it has a label. */
export class ReadingScorer {
  readonly mistakes: Mistake[] = [];
  readonly #field: string;
  readonly #kind: FieldKind;
  readonly #spans: ScoredLabel[];
  readonly #ignored: Label[];
  readonly #confusions = new Map<string, ReadingScore['confusions'][number]>();
  readonly #everyMistake: boolean;
  #unwatched = 0;
  #next = 0;
  #nextIgnored = 0;

  constructor(field: string, kind: FieldKind, labels: Label[], everyMistake: boolean) {
    this.#everyMistake = everyMistake;
    this.#field = field;
    this.#kind = kind;
    this.#ignored = labels.filter(({ value }) => value === IGNORE).sort((a, b) => a.fromMs - b.fromMs);
    this.#spans = spansOf(
      labels.filter(({ value }) => value !== IGNORE),
      kind,
    );
  }

  /** `unwatched` are the regions of this frame that the bot asked for and was not given. */
  add(ms: number, reading: Reading | undefined, unwatched: readonly Rect[] = []): void {
    while (this.#spans[this.#next]?.toMs <= ms) this.#next++;
    while (this.#ignored[this.#nextIgnored]?.toMs <= ms) this.#nextIgnored++;
    const span = this.#spans[this.#next];
    if (!span || ms < span.fromMs || this.#ignored[this.#nextIgnored]?.fromMs <= ms) return;
    const isByText = span.text !== null && typeof reading?.text === 'string';
    const expected = isByText ? span.text : span.expected;
    const seen = (isByText ? reading.text : reading?.value) ?? null;
    const isAlias = reading?.alias !== undefined && sameValue(expected, reading.alias);
    span.frames++;
    if (isByText ? expected === seen : sameValue(expected, seen) || isAlias) {
      span.right++;
      return;
    }
    const wasUnwatched = unwatched.some((region) => !reading || overlaps(region, reading.region));
    if (wasUnwatched) this.#unwatched++;
    if (this.#everyMistake || (span.frames === span.right + 1 && this.mistakes.length < MOST_MISTAKES)) {
      this.mistakes.push({
        ms,
        field: this.#field,
        expected,
        seen,
        reason: wasUnwatched ? NOT_WATCHED : reading?.reason,
        region: reading?.region,
      });
    }
    if (seen === null) return;
    const key = `${expected} ${seen}`;
    this.#confusions.set(key, { expected, seen, frames: (this.#confusions.get(key)?.frames ?? 0) + 1 });
  }

  /** Null if no label met a frame. */
  finish(): ReadingScore | null {
    const met = this.#spans.filter(({ frames }) => frames > 0);
    if (met.length === 0) return null;
    const confusions = [...this.#confusions.values()].sort((a, b) => b.frames - a.frames);
    const [frames, right, wrong] = [total(met, 'frames'), total(met, 'right'), total(confusions, 'frames')];
    const samplesRight = met.filter((span) => span.right === span.frames).length;
    return {
      field: this.#field,
      frames,
      right,
      wrong,
      unread: frames - right - wrong,
      unwatched: this.#unwatched,
      accuracy: right / frames,
      samples: met.length,
      samplesRight,
      lowerBound: wilsonInterval(samplesRight, met.length).low,
      classes: this.#classes(met),
      someValues: [...new Set(met.map(({ expected }) => String(expected ?? NONE).toLowerCase()))].sort().slice(0, 2),
      confusions,
    };
  }

  #classes(spans: ScoredLabel[]): ReadingScore['classes'] {
    const names = new Set(spans.map(({ value }) => value.toLowerCase()));
    return [...names]
      .filter((name) => this.#kind === 'class' || name === NONE)
      .map((name) => {
        const members = spans.filter(({ value }) => value.toLowerCase() === name);
        const frames = total(members, 'frames');
        return { value: name, frames, recall: total(members, 'right') / frames };
      });
  }
}

function total<Key extends string>(items: Record<Key, number>[], key: Key): number {
  return items.reduce((sum, item) => sum + item[key], 0);
}
