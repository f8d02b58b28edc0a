import { memo, type ReactElement, useCallback, useEffect, useRef } from 'react';
import { usePlace } from '../model/place.ts';
import type { ReadingLane } from '../model/types.ts';
import type { Lane } from './lanes.ts';
import { paintMarks, paintScores, type Surface, type TimeRange } from './paint.ts';
import { Track } from './track.tsx';

export const LaneRow = memo(function LaneRow({ lane, span }: { lane: Lane; span: TimeRange }): ReactElement {
  const { title, heading, field, layers } = lane;
  const row = useRef<HTMLDivElement>(null);
  const chosen = usePlace((place) => place.field === field);
  const paint = useCallback(
    (surface: Surface) => {
      for (const marks of layers) paintMarks(surface, marks);
    },
    [layers],
  );
  // New layers come with the rows that are pinned above, which may push this one out of view.
  useEffect(() => {
    if (chosen) row.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen, layers]);
  const choose = (): void => {
    if (field) usePlace.setState({ field });
  };
  return (
    <div
      ref={row}
      className={`lane ${chosen ? 'chosen' : ''} ${heading === undefined ? '' : 'first'}`}
      onPointerDown={choose}
    >
      <div className="name">
        {heading && (
          <b className="clip" title={heading}>
            {heading}
          </b>
        )}
        {field ? (
          <button
            type="button"
            className="clip"
            title={field}
            aria-label={field}
            aria-pressed={chosen}
            onClick={choose}
          >
            {title}
          </button>
        ) : (
          <span className="clip" title={title}>
            {title}
          </span>
        )}
      </div>
      <Track span={span} paint={paint} />
    </div>
  );
});

const bytesOf = (base64: string): Uint8Array => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

export function ScoreRow({
  lane,
  times,
  span,
}: {
  lane?: ReadingLane;
  times: number[];
  span: TimeRange;
}): ReactElement {
  const paint = useCallback(
    (surface: Surface) => lane && paintScores(surface, times, bytesOf(lane.scores), bytesOf(lane.thresholds)),
    [lane, times],
  );
  return (
    <div className="lane scores">
      <div className="name">
        <span className="key">score</span>
        {lane && /[^A=]/.test(lane.thresholds) && <span className="key threshold">threshold</span>}
      </div>
      <Track span={span} paint={paint} />
    </div>
  );
}
