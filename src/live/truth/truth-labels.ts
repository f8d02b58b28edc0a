import type { LabelRow } from '../../recording/label-rows.ts';
import { IGNORE, NONE } from '../../recording/labels.ts';
import type { Held } from './sampler.page.ts';

/** A capture's time is known to within about a frame of the page's. */
const BEFORE_CHANGE_MS = 50;

interface Rules {
  /** When the frames were taken, from the first, in order. */
  frameTimes: number[];
  /** How long the picture may take to show a change. */
  gapMs: number;
  isEvent(field: string): boolean;
}

/** `held` is on the labels' clock. A reading is labelled only away from its changes; an event's window is widened by the gap. */
export function labelsFrom(held: Held[], { frameTimes, gapMs, isEvent }: Rules): LabelRow[] {
  const endMs = frameTimes[frameTimes.length - 1] + 1;
  const row = (field: string, from: number, to: number, value: string): LabelRow => ({
    field,
    fromMs: Math.max(0, Math.round(from)),
    toMs: Math.min(endMs, Math.round(to)),
    value,
    others: { source: 'truth' },
  });
  const rows = held.flatMap(({ field, value, fromMs, toMs }) => {
    if (!isEvent(field)) return row(field, fromMs + gapMs, toMs - BEFORE_CHANGE_MS, value ?? NONE);
    if (value === null) return [];
    // A bot cannot be held to an event whose start or end it was not shown.
    const isWhole = fromMs > gapMs && toMs + gapMs < endMs;
    return row(field, fromMs - BEFORE_CHANGE_MS, toMs + gapMs, isWhole ? value : IGNORE);
  });
  const met = rows.filter(({ fromMs, toMs }) => frameTimes.some((ms) => ms >= fromMs && ms < toMs));
  const silent = [...new Set(held.map(({ field }) => field))].filter(
    (field) => isEvent(field) && met.every((one) => one.field !== field),
  );
  return [...met, ...silent.map((field) => row(field, 0, endMs, NONE))].sort(
    (a, b) => a.field.localeCompare(b.field, 'en', { numeric: true }) || a.fromMs - b.fromMs,
  );
}
