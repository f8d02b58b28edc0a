import { useMemo } from 'react';
import { ACTION_FIELDS } from './label-spans.ts';
import { useLabelling } from './labelling.ts';
import { usePlace } from './place.ts';
import { useAnswer } from './query.ts';
import { analysis, profile } from './studio.ts';
import type { FieldKind, Rect } from './types.ts';

export interface Field {
  name: string;
  kind: FieldKind;
  region?: Rect;
  /** It has no box of its own, as a screen has none. */
  moves: boolean;
  /** It is there or it is not, and may be anywhere, as a bobber may. */
  isThing: boolean;
  /** Fields of one family look alike, and are labelled together. */
  family: string;
  /** All that it can be, where the bot says. */
  values?: string[];
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** `table1` for `table1.timer`, and empty for a field that belongs to no part. */
export function partOf(name: string): string {
  return name.slice(0, Math.max(0, name.indexOf('.')));
}

export function shortName(name: string): string {
  return name.slice(name.indexOf('.') + 1);
}

/** Every field that is known: from the bot if it can run, from the profile before that, or else from the labels. */
export function useFields(): Field[] {
  const timeline = useAnswer(analysis).data;
  const info = useAnswer(profile).data;
  const isLabelling = usePlace(({ view }) => view === 'label');
  const labels = useLabelling((now) => now.labels);
  return useMemo(() => {
    const numberFields = info?.numberFields;
    const kinds = new Map<string, FieldKind>(numberFields?.map(({ name }) => [name, 'number']));
    for (const [name, kind] of Object.entries(info?.fields ?? {})) kinds.set(name, kind);
    if (isLabelling && info?.acts && !info.problem)
      for (const name of ACTION_FIELDS.slice(0, 3)) kinds.set(name, 'event');
    for (const { field } of labels)
      if (!kinds.has(field)) kinds.set(field, partOf(field) === 'action' ? 'event' : 'class');
    const fields = [...kinds].map(([name, kind]) => {
      const number = numberFields?.find((field) => field.name === name);
      const moves = !number && Boolean(timeline?.readings[name]?.moves);
      const values = info?.values[name]?.map(String);
      return {
        name,
        kind,
        moves,
        isThing: moves && (values ? values.length === 1 : Boolean(info?.isScript)),
        region: number?.region ?? timeline?.readings[name]?.region,
        family: number?.group ?? shortName(name),
        values,
      };
    });
    const isAction = ({ name }: Field): number => Number(partOf(name) === 'action');
    return fields.sort((a, b) => isAction(a) - isAction(b) || byName(partOf(a.name), partOf(b.name)));
  }, [timeline, info, isLabelling, labels]);
}
