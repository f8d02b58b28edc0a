import type { Value } from '../../core/bot.ts';
import { firstWhere } from '../../core/lists.ts';
import { median, wilsonInterval } from '../../core/statistics.ts';
import { IGNORE, type Label, NONE } from '../../recording/labels.ts';
import { type Mistake, sameValue } from './mistakes.ts';

export interface SeenEvent {
  ms: number;
  value: Value | null;
  /** It was caused by the end of the recording, so no label need have it. */
  isOfEnd?: boolean;
}

export interface EventScore {
  event: string;
  expected: number;
  hits: number;
  missed: number;
  falseAlarms: number;
  precision: number;
  recall: number;
  /** The 95% lower bound on recall. */
  lowerBound: number;
  /** From the start of each window to its event. */
  delayMs: { median: number; max: number } | null;
}

export interface EventRules<Seen> {
  fits(window: Label, seen: Seen): boolean;
  /** What a mistake adds, to show where it was. */
  placesOf?(window: Label | undefined, seen: Seen | undefined): Partial<Mistake>;
}

const BY_VALUE: EventRules<SeenEvent> = { fits: (window, { value }) => sameValue(window.value, value) };

/** Each window needs exactly one event with its value. Any other event is a false alarm, unless its time is ignored. */
export function scoreEvents<Seen extends SeenEvent>(
  event: string,
  labels: Label[],
  seen: Seen[],
  { fits, placesOf }: EventRules<Seen> = BY_VALUE,
): { score: EventScore; mistakes: Mistake[] } {
  const covers = ({ fromMs, toMs }: Label, ms: number): boolean => fromMs <= ms && ms < toMs;
  const windows = labels.filter(({ value }) => value !== IGNORE && value !== NONE).sort((a, b) => a.toMs - b.toMs);
  const waiting = new Set(windows);
  const delays: number[] = [];
  const mistakes: Mistake[] = [];

  const ignored = labels.filter(({ value }) => value === IGNORE);
  const longestMs = windows.reduce((most, { fromMs, toMs }) => Math.max(most, toMs - fromMs), 0);
  const endingAfter = (ms: number): number => firstWhere(windows, ({ toMs }) => toMs > ms);
  for (const one of seen) {
    const { ms, value } = one;
    const around = windows
      .slice(endingAfter(ms), endingAfter(ms + longestMs + 1))
      .filter((window) => covers(window, ms));
    const hit = around.find((window) => waiting.has(window) && fits(window, one));
    if (hit) {
      waiting.delete(hit);
      delays.push(ms - hit.fromMs);
    } else if (!one.isOfEnd && !ignored.some((label) => covers(label, ms))) {
      const window = around.find((each) => waiting.has(each));
      const expected = window?.value ?? null;
      mistakes.push({ ms, field: event, expected, seen: value, reason: 'false alarm', ...placesOf?.(window, one) });
    }
  }
  const [hits, falseAlarms] = [delays.length, mistakes.length];
  for (const window of waiting) {
    const { fromMs: ms, toMs, value: expected } = window;
    mistakes.push({
      ms,
      field: event,
      expected,
      seen: null,
      reason: `no such event by ${toMs} ms`,
      ...placesOf?.(window, undefined),
    });
  }

  const score = {
    event,
    expected: windows.length,
    hits,
    missed: waiting.size,
    falseAlarms,
    precision: falseAlarms === 0 ? 1 : hits / (hits + falseAlarms),
    recall: waiting.size === 0 ? 1 : hits / windows.length,
    lowerBound: wilsonInterval(hits, windows.length).low,
    delayMs: hits > 0 ? { median: median(delays), max: delays.reduce((a, b) => Math.max(a, b)) } : null,
  };
  return { score, mistakes };
}
