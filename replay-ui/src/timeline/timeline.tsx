import { ZoomIn, ZoomOut } from 'lucide-react';
import { type PointerEvent, type ReactElement, useEffect, useMemo, useRef } from 'react';
import type { Output } from '../model/api.ts';
import { useFields } from '../model/fields.ts';
import { useKept } from '../model/kept.ts';
import { useKeys } from '../model/keys.ts';
import { labelsByField } from '../model/label-spans.ts';
import { useLabelling } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { problemsOf, seek } from '../model/playback.ts';
import { drag, useWheel } from '../model/pointer.ts';
import { useAnswer } from '../model/query.ts';
import { clamp } from '../model/search.ts';
import { analysis, mistakes } from '../model/studio.ts';
import { IconButton } from '../parts/controls.tsx';
import { LaneRow, ScoreRow } from './lane-row.tsx';
import { fieldLanes, labelMarks, overviewLanes } from './lanes.ts';
import { paintRuler, type TimeRange } from './paint.ts';
import { Track } from './track.tsx';

const SHORTEST_SPAN_MS = 500;

function Playhead({ span: { fromMs, toMs } }: { span: TimeRange }): ReactElement {
  const ms = usePlace((place) => place.ms);
  const { inMs, outMs } = useLabelling();
  const percent = (time: number): number => (100 * (time - fromMs)) / (toMs - fromMs);
  const marked = [inMs ?? ms, outMs ?? ms].map(percent).sort((a, b) => a - b);
  return (
    <>
      {(inMs ?? outMs) !== null && (
        <div className="marked" style={{ left: `${marked[0]}%`, right: `${100 - marked[1]}%` }} />
      )}
      <div className="playhead" style={{ left: `${percent(ms)}%` }} />
    </>
  );
}

/** The part of the recording that is in view. It turns the page when the playhead leaves it. */
function useSpan(endMs: number): [TimeRange, (fromMs: number, lengthMs: number) => void] {
  const [span, setSpan] = useKept(
    `span ${usePlace((place) => place.recording)}`,
    useMemo(() => ({ fromMs: 0, toMs: endMs }), [endMs]),
  );
  const show = (fromMs: number, lengthMs: number): void => {
    const length = Math.min(endMs, Math.max(SHORTEST_SPAN_MS, lengthMs));
    const start = clamp(fromMs, 0, endMs - length);
    setSpan({ fromMs: start, toMs: start + length });
  };
  useEffect(() =>
    usePlace.subscribe(({ ms }, before) => {
      const length = span.toMs - span.fromMs;
      if (ms !== before.ms && (ms < span.fromMs || ms > span.toMs)) show(ms - length / 5, length);
    }),
  );
  return [span, show];
}

export function Timeline({ info: { times, durationMs } }: { info: Output<'recording'> }): ReactElement {
  const endMs = durationMs + Math.max(1, durationMs / times.length);
  const [span, show] = useSpan(endMs);
  const [whole, tracks] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const field = usePlace((place) => place.field);
  const view = usePlace((place) => place.view);
  const labelling = view === 'label';
  const fields = useFields();
  const { data: timeline, loading } = useAnswer(analysis);
  const found = useAnswer(mistakes).data;
  const rows = useLabelling((now) => now.labels);

  const labels = useMemo(() => labelsByField(rows), [rows]);
  const problems = useMemo(() => problemsOf(timeline, found), [timeline, found]);
  const overview = useMemo(() => overviewLanes(timeline, problems), [timeline, problems]);
  const lanes = useMemo(
    () => fieldLanes({ fields, timeline: labelling ? undefined : timeline, problems, labels, endMs }),
    [fields, labelling, timeline, problems, labels, endMs],
  );
  const labelLane = useMemo(
    () => ({ key: 'labels', title: 'Labels', layers: [labelMarks(labels.get(field))] }),
    [labels, field],
  );

  const length = span.toMs - span.fromMs;
  const msAt = ({ clientX }: { clientX: number }): number => {
    const { left, width } = (tracks.current as HTMLElement).getBoundingClientRect();
    return span.fromMs + clamp((clientX - left) / width, 0, 1) * length;
  };
  const zoom = (factor: number, aroundMs = usePlace.getState().ms): void => {
    const share = Math.max(SHORTEST_SPAN_MS / length, 1 / factor);
    show(aroundMs - (aroundMs - span.fromMs) * share, length * share);
  };
  const scrub = (event: PointerEvent): void => {
    if (!(event.target instanceof HTMLCanvasElement)) return;
    const startMs = msAt(event);
    const mark = (ms: number): void => {
      const [inMs, outMs] = [startMs, ms].map(Math.round).sort((a, b) => a - b);
      useLabelling.setState({ inMs, outMs });
    };
    seek(startMs);
    drag(event, (_, moved) => {
      seek(msAt(moved));
      if (event.shiftKey) mark(msAt(moved));
    });
  };
  useKeys({ w: () => zoom(2), s: () => zoom(0.5) });
  useWheel(whole, (event) => {
    const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!sideways && !event.ctrlKey && !event.metaKey && (event.target as HTMLElement).closest('.lanes')) return;
    event.preventDefault();
    if (sideways) show(span.fromMs + ((event.deltaX || event.deltaY) / 1000) * length, length);
    else zoom(Math.exp(-event.deltaY / 300), msAt(event));
  });

  return (
    <div ref={whole} className="timeline" onPointerDown={scrub}>
      <div className="pinned">
        <div className="lane ruler">
          <div className="name">
            <IconButton
              icon={ZoomOut}
              label="Zoom the timeline out"
              keys="S"
              disabled={length >= endMs}
              onClick={() => zoom(0.5)}
            />
            <IconButton icon={ZoomIn} label="Zoom the timeline in" keys="W" onClick={() => zoom(2)} />
          </div>
          <Track span={span} paint={paintRuler} />
        </div>
        {(view === 'replay' ? overview : overview.slice(0, 1)).map((lane) => (
          <LaneRow key={lane.key} lane={lane} span={span} />
        ))}
        {timeline && view === 'replay' && (
          <div className="focus">
            <b className="clip" title={field}>
              {field}
            </b>
            <ScoreRow lane={timeline.readings[field]} times={times} span={span} />
            <LaneRow lane={labelLane} span={span} />
          </div>
        )}
      </div>
      <div className="lanes">
        {lanes.map((lane) => (
          <LaneRow key={lane.key} lane={lane} span={span} />
        ))}
        {lanes.length === 0 && !loading && (
          <p className="muted">Readings, states and events appear here once a profile can run.</p>
        )}
      </div>
      <div ref={tracks} className="over-tracks">
        <Playhead span={span} />
      </div>
    </div>
  );
}
