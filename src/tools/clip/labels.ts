import type { FieldKind } from '../../core/bot.ts';
import { APPROVED, IGNORE, isActionField, type Label, labelWith, NONE } from '../../recording/labels.ts';

/** A bot that starts from nothing needs this long to find its bearings before it can conclude an event. */
export const FRESH_START_MS = 1000;
/** The bundled bots' events, for a clip that is cut with no profile at hand. */
const KNOWN_EVENTS = /^(table\d+\.result|bite|outcome)$/i;

export interface Cut {
  /** From the clip's first frame to just after its last, on the source's clock. */
  fromMs: number;
  toMs: number;
  /** Whether the bot starts the clip with no memory of what came before. */
  fresh: boolean;
}

/** The labels of a clip, on its own clock. An event's window that the cut spoils is ignored. */
export function cutLabels(labels: Label[], cut: Cut, fields?: Record<string, FieldKind>): Label[] {
  const events = Object.keys(fields ?? {}).filter((field) => fields?.[field] === 'event');
  const isEvent = (field: string): boolean =>
    isActionField(field) ||
    (fields ? events.some((name) => name.toLowerCase() === field.toLowerCase()) : KNOWN_EVENTS.test(field));
  const wholeFromMs = cut.fromMs + (cut.fresh ? FRESH_START_MS : 0);
  const kept = labels
    .filter(({ fromMs, toMs }) => toMs > cut.fromMs && fromMs < cut.toMs)
    .map((label) => {
      const spoiled =
        isEvent(label.field) && label.value !== NONE && (label.fromMs < wholeFromMs || label.toMs > cut.toMs);
      const [fromMs, toMs] = [Math.max(label.fromMs, cut.fromMs), Math.min(label.toMs, cut.toMs)];
      return labelWith(label, {
        fromMs: fromMs - cut.fromMs,
        toMs: toMs - cut.fromMs,
        value: spoiled ? IGNORE : label.value,
      });
    });
  const actionFields = new Set(labels.map(({ field }) => field).filter(isActionField));
  const settling = cut.fresh ? [...actionFields] : [];
  // An event with no window left must still count its false alarms.
  const silent = new Map(labels.filter(({ field }) => isEvent(field)).map((label) => [label.field, label]));
  for (const { field } of kept) silent.delete(field);
  return [
    ...kept,
    ...settling.map((field) => ({
      field,
      fromMs: 0,
      toMs: FRESH_START_MS,
      value: IGNORE,
      where: '',
      source: APPROVED,
    })),
    ...[...silent.values()].map((label) => labelWith(label, { fromMs: 0, toMs: cut.toMs - cut.fromMs, value: NONE })),
  ];
}
