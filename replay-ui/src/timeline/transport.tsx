import { ChevronLeft, ChevronRight, Pause, Play, StepBack, StepForward } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import type { Output } from '../model/api.ts';
import { count, formatTime } from '../model/format.ts';
import { useKeys } from '../model/keys.ts';
import { usePlace } from '../model/place.ts';
import {
  changeSpeed,
  jumpToChange,
  jumpToProblem,
  problemsOf,
  SPEEDS,
  seek,
  stepFrames,
  togglePlay,
  usePlayback,
} from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { frameAt } from '../model/search.ts';
import { analysis, labelSheet, mistakes } from '../model/studio.ts';
import { IconButton } from '../parts/controls.tsx';
import { Badge, Loading } from '../parts/feedback.tsx';
import { SpanTools } from './span-tools.tsx';

function Errors({ frames }: { frames: number }): ReactElement | null {
  const { data: timeline, loading } = useAnswer(analysis);
  const found = useAnswer(mistakes);
  const labelled = Boolean(useAnswer(labelSheet).data?.labels.length);
  const total = useMemo(() => problemsOf(timeline, found.data).length, [timeline, found.data]);
  if (loading) return <Loading done={timeline && timeline.frameCount / frames}>Replaying</Loading>;
  if (found.error)
    return (
      <Badge tone="warn" title={found.error}>
        The labels cannot be used
      </Badge>
    );
  if (!timeline || !found.data) return null;
  if (total === 0 && timeline.script?.by) return <Badge tone="good">Makes every step</Badge>;
  if (total === 0) return <Badge tone={labelled ? 'good' : ''}>{labelled ? 'No errors' : 'No labels'}</Badge>;
  return (
    <>
      <Badge tone="bad">{count(total, 'error')}</Badge>
      <IconButton icon={ChevronLeft} label="Previous error" keys="Shift+E" onClick={() => jumpToProblem(-1)} />
      <IconButton icon={ChevronRight} label="Next error" keys="E" onClick={() => jumpToProblem(1)} />
    </>
  );
}

export function Transport({ info }: { info: Output<'recording'> }): ReactElement {
  const { times, durationMs } = info;
  const { playing, speed } = usePlayback();
  const frame = usePlace(({ ms }) => frameAt(times, ms));
  useKeys({
    ' ': togglePlay,
    arrowleft: () => stepFrames(-1),
    arrowright: () => stepFrames(1),
    'shift+arrowleft': () => stepFrames(-10),
    'shift+arrowright': () => stepFrames(10),
    home: () => seek(0),
    end: () => seek(durationMs),
    ',': () => changeSpeed(-1),
    '.': () => changeSpeed(1),
    '[': () => jumpToChange(-1),
    ']': () => jumpToChange(1),
    e: () => jumpToProblem(1),
    'shift+e': () => jumpToProblem(-1),
  });
  return (
    <div className="toolbar">
      <IconButton icon={StepBack} label="Previous frame" keys="←" onClick={() => stepFrames(-1)} />
      <IconButton icon={playing ? Pause : Play} label={playing ? 'Pause' : 'Play'} keys="Space" onClick={togglePlay} />
      <IconButton icon={StepForward} label="Next frame" keys="→" onClick={() => stepFrames(1)} />
      <select
        aria-label="Speed"
        value={speed}
        onChange={({ target }) => usePlayback.setState({ speed: Number(target.value) })}
      >
        {SPEEDS.map((choice) => (
          <option key={choice} value={choice}>
            {choice}×
          </option>
        ))}
      </select>
      <span className="clock">
        <b>{formatTime(times[frame])}</b> <span className="muted">/ {formatTime(durationMs)}</span>
      </span>
      <span className="clock muted wide">
        Frame {frame + 1} of {times.length}
      </span>
      <span className="grow" />
      <SpanTools info={info} />
      <Errors frames={times.length} />
    </div>
  );
}
