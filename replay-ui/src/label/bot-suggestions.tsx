import type { ReactElement } from 'react';
import { useState } from 'react';
import { hullOf } from '../model/boxes.ts';
import type { Field } from '../model/fields.ts';
import { partOf } from '../model/fields.ts';
import { usePlace } from '../model/place.ts';
import { useCall } from '../model/query.ts';
import type { Rect, Timeline, TimelineEntry } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';
import type { Tile } from './tiles.tsx';
import { SCREENFUL, Tiles } from './tiles.tsx';

/** The bot tells of an event a little after it began. */
const EVENT_REACH = { beforeMs: 1500, afterMs: 1000 };
/** A place this small is hard to judge without what lies round it. */
const MARGIN_PX = 6;

type Sighting = Omit<Tile, 'picture'> & { ms: number; place?: Rect };

function sightingsOf({ name, kind, isThing }: Field, timeline: Timeline): Sighting[] {
  if (kind !== 'event') {
    const changes = timeline.readings[name]?.changes ?? [];
    return changes.flatMap(([fromMs, value], at) => {
      const toMs = changes[at + 1]?.[0] ?? timeline.reachedMs + 1;
      const stretches = [{ field: name, fromMs, toMs }];
      // A thing's place is known for the frame in which it was found.
      const place = isThing && value !== null ? timeline.readings[name].places[at] : undefined;
      const ms = place ? fromMs : (fromMs + toMs) / 2;
      return toMs > fromMs ? { stretches, ms, place, suggestion: String(value ?? 'none') } : [];
    });
  }
  const events = timeline.happenings.filter((one) => one.kind === 'event' && one.name === name);
  return events.map(({ ms, text }, at) => {
    const halfwayTo = (other?: TimelineEntry): number => (other ? Math.ceil((other.ms + ms) / 2) : Number.NaN);
    const fromMs = Math.max(0, ms - EVENT_REACH.beforeMs, halfwayTo(events[at - 1]) || 0);
    const toMs = Math.max(
      ms + 1,
      Math.min(ms + EVENT_REACH.afterMs, halfwayTo(events[at + 1]) || Number.POSITIVE_INFINITY),
    );
    return { stretches: [{ field: name, fromMs, toMs }], ms, suggestion: text || null };
  });
}

/** A field's own box, or those of its part, or else the whole picture. */
function regionOf(name: string, { readings, size }: Timeline): Rect {
  const lanes = readings[name]
    ? [readings[name]]
    : Object.keys(readings).flatMap((other) => (partOf(name) && partOf(other) === partOf(name) ? readings[other] : []));
  if (lanes.length === 0 || lanes.some(({ moves }) => moves)) return { x: 0, y: 0, ...size };
  return withMargin(hullOf(lanes.map(({ region }) => region)));
}

const withMargin = ({ x, y, width, height }: Rect): Rect => ({
  x: Math.max(0, x - MARGIN_PX),
  y: Math.max(0, y - MARGIN_PX),
  width: width + 2 * MARGIN_PX,
  height: height + 2 * MARGIN_PX,
});

/** What the bot saw, for a person to check against the pictures. Rows that they accept are marked. */
export function BotSuggestions({
  field,
  family,
  timeline,
}: {
  field: Field;
  family: Field[];
  timeline: Timeline;
}): ReactElement {
  const recording = usePlace((place) => place.recording);
  const [[from, to], setPage] = useState([0, SCREENFUL]);
  const sightings = family.flatMap((one) => sightingsOf(one, timeline)).sort((a, b) => a.ms - b.ms);
  const places = sightings.slice(from, to).map(({ ms, stretches, place }) => ({
    ms,
    region: place ? withMargin(place) : regionOf(stretches[0].field, timeline),
  }));
  const { data, error, loading } = useCall('crops', { recording, size: timeline.size, places });
  const tiles = sightings.map((sighting, at) => ({ ...sighting, picture: data?.[at - from] }));
  return (
    <Section title="What the bot saw">
      <p className="muted">What it missed is not here, so play the recording and label that too.</p>
      <Problem text={error} />
      {loading && <Loading>Fetching the pictures</Loading>}
      {tiles.length === 0 ? (
        <p className="muted">Nothing of this kind.</p>
      ) : (
        <Tiles field={field} tiles={tiles} onPage={(...page) => setPage(page)} />
      )}
    </Section>
  );
}
