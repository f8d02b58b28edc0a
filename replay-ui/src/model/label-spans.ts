import type { LabelRow, Stretch } from './types.ts';

const BRIEF_MS = 150;

/** The extra column that says a label began as a reading, which a person accepted. */
export const ACCEPTED = { source: 'accepted' };

export function isAccepted({ others }: LabelRow): boolean {
  return others.source === ACCEPTED.source;
}

/** Takes a span out of its field's labels, and keeps what sticks out on either side. */
export function withoutSpan(labels: LabelRow[], { field, fromMs, toMs }: Stretch): LabelRow[] {
  return labels.flatMap((label) => {
    if (label.field !== field || label.toMs <= fromMs || label.fromMs >= toMs) return label;
    return [
      { ...label, toMs: fromMs },
      { ...label, fromMs: toMs },
    ].filter((part) => part.toMs > part.fromMs);
  });
}

/** An event's window stands for one event, so one that is touched goes whole, where cutting could make two of it. */
export function withoutWindows(labels: LabelRow[], { field, fromMs, toMs }: Stretch): LabelRow[] {
  return labels.filter((label) => label.field !== field || label.toMs <= fromMs || label.fromMs >= toMs);
}

export function labelAt(labels: LabelRow[], field: string, ms: number): LabelRow | undefined {
  return labels.find((label) => label.field === field && label.fromMs <= ms && ms < label.toMs);
}

/** The value that all of the stretches have, if they have one. */
export function sharedLabel(byField: Map<string, LabelRow[]>, stretches: Stretch[]): LabelRow | undefined {
  const labelOf = ({ field, fromMs, toMs }: Stretch): LabelRow | undefined =>
    labelAt(byField.get(field) ?? [], field, (fromMs + toMs) / 2);
  // Labels often leave a gap at each change, and a brief stretch may lie wholly in one.
  const found = stretches
    .filter((stretch) => stretch.toMs - stretch.fromMs > BRIEF_MS || labelOf(stretch))
    .map(labelOf);
  return found.every((label) => label?.value === found[0]?.value) ? found[0] : undefined;
}

export function labelsByField(labels: LabelRow[]): Map<string, LabelRow[]> {
  const byField = new Map<string, LabelRow[]>();
  for (const label of labels) {
    if (!byField.has(label.field)) byField.set(label.field, []);
    byField.get(label.field)?.push(label);
  }
  for (const own of byField.values()) own.sort((a, b) => a.fromMs - b.fromMs);
  return byField;
}

export function overlap(a: Stretch, b: Stretch): boolean {
  return a.field === b.field && a.fromMs < b.toMs && b.fromMs < a.toMs;
}

/** A window that reaches this far round a moment, and stops at its neighbours' labels. */
export function windowAround(
  labels: LabelRow[],
  field: string,
  ms: number,
  reach: { beforeMs: number; afterMs: number },
): Stretch {
  const window = { field, fromMs: Math.max(0, ms - reach.beforeMs), toMs: ms + reach.afterMs };
  for (const other of labels.filter((label) => overlap(label, window))) {
    if (other.toMs <= ms) window.fromMs = Math.max(window.fromMs, other.toMs);
    if (other.fromMs > ms) window.toMs = Math.min(window.toMs, other.fromMs);
  }
  return window;
}

export const ACTION_FIELDS: string[] = ['click', 'key', 'drag', 'move', 'scroll', 'type'].map(
  (kind) => `action.${kind}`,
);
