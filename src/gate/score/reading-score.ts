import type { FieldKind, Reading, Value } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import { overlaps, type Rect } from '../../core/geometry.ts';
import { wilsonInterval } from '../../core/statistics.ts';
import { expectedText, expectedValue, IGNORE, type Label, labelWith, NONE } from '../../recording/labels.ts';
import type { Listing } from './mistakes.ts';
import { type Mistake, MOST_MISTAKES, sameValue } from './mistakes.ts';

const NOT_WATCHED = 'the region was not watched';
const LONGEST_LAG_MS = 3000;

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
  /** If its only mistakes are to be late for each new value: the most by which it is. */
  lagMs: number | null;
}

/** As much of a reading as is scored. */
export type Seen = Pick<Reading, 'value' | 'text' | 'alias' | 'reason' | 'region'>;

interface Expected {
  value: Value | null;
  text: string | null;
}

/** Sorts them, and joins rows that overlap and agree. */
function spansOf(labels: Label[], expectedOf: (label: Label) => Expected): Label[] {
  const spans: Label[] = [];
  for (const label of labels.sort((a, b) => a.fromMs - b.fromMs)) {
    const [before, { value, text }] = [spans.at(-1), expectedOf(label)];
    if (!before || label.fromMs >= before.toMs) {
      spans.push(label);
    } else if (sameValue(expectedOf(before).value, value) && expectedOf(before).text === text) {
      if (label.toMs > before.toMs) spans[spans.length - 1] = labelWith(before, { toMs: label.toMs });
    } else {
      const cause = `${label.field} is "${label.value}" here and "${before.value}" for the same time in ${before.where}`;
      throw new InputError(label.where, cause, 'Correct one of the two rows.');
    }
  }
  return spans;
}

/** Scores one field's readings, frame by frame, wherever it has a label. */
export class ReadingScorer {
  readonly mistakes: Mistake[] = [];
  readonly #field: string;
  readonly #kind: FieldKind;
  readonly #spans: Label[];
  /** For each span: the frames that it met, and those that were read rightly. */
  readonly #frames: Uint32Array;
  readonly #right: Uint32Array;
  /** And those that were read as another value. */
  readonly #misread: Uint32Array;
  readonly #expected = new Map<string, Expected>();
  readonly #ignored: Label[];
  readonly #confusions = new Map<string, ReadingScore['confusions'][number]>();
  readonly #listing: Listing;
  #unwatched = 0;
  #lagMs: number | null = 0;
  #next = 0;
  #nextIgnored = 0;
  #lastMs = -1;

  constructor(field: string, kind: FieldKind, labels: Label[], listing: Listing) {
    this.#listing = listing;
    this.#field = field;
    this.#kind = kind;
    this.#ignored = labels.filter(({ value }) => value === IGNORE).sort((a, b) => a.fromMs - b.fromMs);
    this.#spans = spansOf(
      labels.filter(({ value }) => value !== IGNORE),
      (label) => this.#expectedOf(label),
    );
    this.#frames = new Uint32Array(this.#spans.length);
    this.#right = new Uint32Array(this.#spans.length);
    this.#misread = new Uint32Array(this.#spans.length);
  }

  /** `unwatched` are the regions of this frame that the bot asked for and was not given. */
  add(ms: number, reading: Seen | undefined, unwatched: readonly Rect[] = []): void {
    const beforeMs = this.#lastMs;
    this.#lastMs = ms;
    while (this.#next < this.#spans.length && this.#spans[this.#next].toMs <= ms) this.#next++;
    while (this.#nextIgnored < this.#ignored.length && this.#ignored[this.#nextIgnored].toMs <= ms) this.#nextIgnored++;
    const at = this.#next;
    const span = this.#spans[at];
    if (!span || ms < span.fromMs || this.#ignored[this.#nextIgnored]?.fromMs <= ms) return;
    const { value, text } = this.#expectedOf(span);
    const isByText = text !== null && typeof reading?.text === 'string';
    const expected = isByText ? text : value;
    const seen = (isByText ? reading.text : reading?.value) ?? null;
    const isAlias = reading?.alias !== undefined && sameValue(expected, reading.alias);
    this.#frames[at]++;
    if (isByText ? expected === seen : sameValue(expected, seen) || isAlias) {
      this.#right[at]++;
      return;
    }
    this.#noteLag(ms, reading?.value ?? null);
    const wasUnwatched = unwatched.some((region) => !reading || overlaps(region, reading.region));
    if (wasUnwatched) this.#unwatched++;
    const reason = wasUnwatched ? NOT_WATCHED : reading?.reason;
    this.#list({ ms, field: this.#field, expected, seen, reason, region: reading?.region }, beforeMs);
    if (seen === null) return;
    this.#misread[at]++;
    const key = `${expected} ${seen}`;
    this.#confusions.set(key, { expected, seen, frames: (this.#confusions.get(key)?.frames ?? 0) + 1 });
  }

  /** Null if no label met a frame. */
  finish(): ReadingScore | null {
    const met = [...this.#spans.keys()].filter((at) => this.#frames[at] > 0);
    if (met.length === 0) return null;
    const confusions = [...this.#confusions.values()].sort((a, b) => b.frames - a.frames);
    const [frames, right] = [totalAt(met, this.#frames), totalAt(met, this.#right)];
    const wrong = confusions.reduce((sum, confusion) => sum + confusion.frames, 0);
    const samplesRight = met.filter((at) => this.#right[at] === this.#frames[at]).length;
    // A value that is unread throughout is a fault of reading, unless the recording ends before it can show.
    const isAllRead = met.slice(0, -1).every((at) => this.#right[at] > 0 || this.#misread[at] > 0);
    const values = new Set(met.map((at) => this.#expectedOf(this.#spans[at]).value));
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
      someValues: [...new Set([...values].map((value) => String(value ?? NONE).toLowerCase()))].sort().slice(0, 2),
      confusions,
      lagMs: isAllRead && right > 0 && right < frames ? this.#lagMs : null,
    };
  }

  /** A wrong frame is only late if none of its span was right yet, and it shows the value before or is between the two. */
  #noteLag(ms: number, seen: Value | null): void {
    const [before, span] = [this.#spans[this.#next - 1], this.#spans[this.#next]];
    const lagMs = ms - span.fromMs;
    const isOld = seen === null || !before || sameValue(this.#expectedOf(before).value, seen);
    const isLate = isOld && this.#right[this.#next] === 0 && lagMs < LONGEST_LAG_MS;
    this.#lagMs = isLate && this.#lagMs !== null ? Math.max(this.#lagMs, lagMs) : null;
  }

  #expectedOf(label: Label): Expected {
    let expected = this.#expected.get(label.value);
    if (!expected) {
      expected = { value: expectedValue(label, this.#kind), text: expectedText(label, this.#kind) };
      this.#expected.set(label.value, expected);
    }
    return expected;
  }

  #list(mistake: Mistake, frameBeforeMs: number): void {
    const [last, at] = [this.mistakes.at(-1), this.#next];
    const isFirstOfSpan = this.#frames[at] === this.#right[at] + 1;
    if (this.#listing !== 'runs') {
      if (this.#listing === 'every' || (isFirstOfSpan && this.mistakes.length < MOST_MISTAKES))
        this.mistakes.push(mistake);
    } else if (last?.lastMs === frameBeforeMs && last.expected === mistake.expected && last.seen === mistake.seen) {
      last.lastMs = mistake.ms;
    } else {
      this.mistakes.push({ ...mistake, lastMs: mistake.ms });
    }
  }

  #classes(met: number[]): ReadingScore['classes'] {
    const nameAt = (at: number): string => this.#spans[at].value.toLowerCase();
    return [...new Set(met.map(nameAt))]
      .filter((name) => this.#kind === 'class' || name === NONE)
      .map((name) => {
        const members = met.filter((at) => nameAt(at) === name);
        const frames = totalAt(members, this.#frames);
        return { value: name, frames, recall: totalAt(members, this.#right) / frames };
      });
  }
}

function totalAt(places: number[], counts: Uint32Array): number {
  return places.reduce((sum, at) => sum + counts[at], 0);
}
