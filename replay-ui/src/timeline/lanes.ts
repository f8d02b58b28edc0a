import { type Field, partOf, shortName } from '../model/fields.ts';
import { isAccepted } from '../model/label-spans.ts';
import type { Problem } from '../model/playback.ts';
import { happeningsOf } from '../model/playback.ts';
import type { Changes, LabelRow, Timeline, TimelineEntry } from '../model/types.ts';

export type Tone = 'reading' | 'state' | 'event' | 'action' | 'error' | 'label' | 'accepted' | 'quiet';

/** A span, or a moment when it has no end. */
export interface Mark {
  fromMs: number;
  toMs?: number;
  text: string;
  tone: Tone;
}

export interface Lane {
  key: string;
  title: string;
  /** The part's name, on its first lane. */
  heading?: string;
  field?: string;
  /** Drawn one over another. Each is in order of time. */
  layers: Mark[][];
}

function spansOf(changes: Changes, endMs: number, tone: Tone): Mark[] {
  return changes.flatMap(([fromMs, value], at) =>
    value === null ? [] : { fromMs, toMs: changes[at + 1]?.[0] ?? endMs, text: String(value), tone },
  );
}

export function labelMarks(labels: LabelRow[] = []): Mark[] {
  return labels.map((label) => {
    const { fromMs, toMs, value } = label;
    if (isAccepted(label)) return { fromMs, toMs, text: `${value}*`, tone: 'accepted' };
    return { fromMs, toMs, text: value, tone: value === 'none' || value === 'ignore' ? 'quiet' : 'label' };
  });
}

/** The lanes that belong to no one field. */
export function overviewLanes(timeline: Timeline | undefined, problems: Problem[]): Lane[] {
  if (!timeline) return [];
  const { real, again } = happeningsOf(timeline);
  const moments = (of: TimelineEntry[], tone: Tone, kind: TimelineEntry['kind']): Mark[] =>
    of.filter((one) => one.kind === kind).map(({ ms, name, text }) => ({ fromMs: ms, text: `${name} ${text}`, tone }));
  const lane = (title: string, ...layers: Mark[][]): Lane => ({ key: title, title, layers });
  const alerts = moments(real, 'action', 'trouble');
  return [
    lane(
      'Errors',
      problems.map(({ ms, text }) => ({ fromMs: ms, text, tone: 'error' })),
    ),
    ...(alerts.length > 0 ? [lane('Alerts', alerts)] : []),
    lane('Actions', moments(real, 'quiet', 'input'), moments(real, 'action', 'action')),
    lane('Events', moments(real, 'event', 'event')),
    ...(timeline.verifyFailure
      ? [
          lane('Actions, run again', moments(again, 'state', 'action')),
          lane('Events, run again', moments(again, 'state', 'event')),
        ]
      : []),
  ];
}

interface Sources {
  fields: Field[];
  timeline: Timeline | undefined;
  problems: Problem[];
  labels: Map<string, LabelRow[]>;
  endMs: number;
}

function fieldLayers({ name, kind }: Field, { timeline, problems, labels, endMs }: Sources): Mark[][] {
  if (!timeline) return [labelMarks(labels.get(name))];
  const wrong = problems.flatMap(({ field, ms, lastMs }): Mark | [] =>
    field === name ? { fromMs: ms, toMs: lastMs + 1, text: '', tone: 'error' } : [],
  );
  if (kind !== 'event')
    return [
      spansOf(timeline.readings[name]?.changes ?? [], timeline.isWhole ? endMs : timeline.reachedMs, 'reading'),
      wrong,
    ];
  const events = timeline.happenings.filter((happening) => (happening.field ?? happening.name) === name);
  const markOf = ({ ms: fromMs, text }: TimelineEntry): Mark =>
    fromMs >= (timeline.verifyFailure?.ms ?? Number.POSITIVE_INFINITY)
      ? { fromMs, text: `${text} (run again)`, tone: 'state' }
      : { fromMs, text, tone: 'event' };
  return [events.map(markOf), wrong];
}

/** A lane for each field, under a lane for the state of its part. With no timeline, the lanes show the labels. */
export function fieldLanes(sources: Sources): Lane[] {
  const { fields, timeline, endMs } = sources;
  const parts = [...new Set([...fields.map(({ name }) => partOf(name)), ...Object.keys(timeline?.phases ?? {})])];
  return parts.flatMap((part) => {
    const phases = timeline?.phases[part];
    const lanes: Lane[] = [
      ...(timeline && phases
        ? [
            {
              key: `${part} state`,
              title: 'state',
              layers: [spansOf(phases, timeline.isWhole ? endMs : timeline.reachedMs, 'state')],
            },
          ]
        : []),
      ...fields
        .filter(({ name }) => partOf(name) === part)
        .map((field) => ({
          key: field.name,
          title: shortName(field.name),
          field: field.name,
          layers: fieldLayers(field, sources),
        })),
    ];
    return lanes.map((lane, at) => (at === 0 ? { ...lane, heading: part } : lane));
  });
}
