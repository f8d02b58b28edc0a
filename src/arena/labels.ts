import type { ArenaGame, EventWindow, Readings } from './game.ts';

/** One row of labels.csv. It covers `fromMs <= t < toMs`, counted from the start of the labelled span. */
export interface Label {
  field: string;
  fromMs: number;
  toMs: number;
  value: string;
}

export interface Span {
  fromMs: number;
  toMs: number;
}

/** From `ms` on, these readings are on show. Fields that are left out keep their value. */
export interface Change {
  ms: number;
  readings: Readings;
}

export const NOTHING_READABLE = 'none';

/** One label for each run of a value, from changes in order of time. */
export function runsOf(changes: Change[], endMs: number): Label[] {
  const runs: Label[] = [];
  const open = new Map<string, Label>();
  for (const { ms, readings } of changes) {
    for (const [field, value] of Object.entries(readings)) {
      const before = open.get(field);
      if (before?.value === value) continue;
      if (before) before.toMs = ms;
      const run = { field, fromMs: ms, toMs: endMs, value };
      open.set(field, run);
      runs.push(run);
    }
  }
  return runs;
}

/** An event is scored only if one of the spans saw all that led to it. */
export function labelEvent({ watchFromMs, ...label }: EventWindow, watched: Span[]): Label {
  const seen = watched.some((span) => span.fromMs <= watchFromMs && label.toMs <= span.toMs);
  return seen ? label : { ...label, value: 'ignore' };
}

export function clipLabels(labels: Label[], span: Span): Label[] {
  return labels
    .map((label) => ({ ...label, fromMs: Math.max(label.fromMs, span.fromMs), toMs: Math.min(label.toMs, span.toMs) }))
    .filter((label) => label.fromMs < label.toMs);
}

/** Cuts labels in game time to the span, counts their times from its start, and sorts them. */
export function labelsWithin(labels: Label[], span: Span): Label[] {
  return clipLabels(labels, span)
    .map((label) => ({ ...label, fromMs: label.fromMs - span.fromMs, toMs: label.toMs - span.fromMs }))
    .sort((a, b) => (a.field === b.field ? a.fromMs - b.fromMs : a.field < b.field ? -1 : 1));
}

/** True to the millisecond for frames from the headless renderer. The span is in game time. */
export function exactLabels(game: ArenaGame, fromMs: number, toMs: number): Label[] {
  const span = { fromMs, toMs };
  const times = new Set([fromMs, ...game.changeTimes(fromMs, toMs).filter((ms) => ms > fromMs && ms < toMs)]);
  const changes = [...times].sort((a, b) => a - b).map((ms) => ({ ms, readings: game.readingsAt(ms) }));
  const events = game.eventWindows(fromMs, toMs).map((window) => labelEvent(window, [span]));
  return labelsWithin([...runsOf(changes, toMs), ...events], span);
}

/** Fields and values are the games' own words and numbers, so none needs quotes. */
export function formatLabels(labels: Label[]): string {
  const rows = labels.map(({ field, fromMs, toMs, value }) => `${field},${fromMs},${toMs},${value}\n`);
  return `field,from_ms,to_ms,value\n${rows.join('')}`;
}
