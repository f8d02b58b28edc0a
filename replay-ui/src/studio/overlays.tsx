import type { ReactElement } from 'react';
import { useMemo } from 'react';
import { useFields } from '../model/fields.ts';
import { usePlace } from '../model/place.ts';
import { happeningsOf } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { analysis, mistakes, shownFrame } from '../model/studio.ts';
import type { Reading, TimelineEntry } from '../model/types.ts';
import { ActionMistakes } from './action-mistakes.tsx';
import { placed } from './frame-view.tsx';
import { GestureMarks } from './gesture-marks.tsx';

const INPUT_SHOWN_MS = 700;
/** Below this width on screen, a region's tag has room for its value only. */
const ROOM_FOR_SCORE = 64;

export function ReadingTag({ reading, withScore }: { reading: Reading; withScore: boolean }): ReactElement {
  return (
    <span className="tag">
      {reading.value ?? '–'}
      {withScore && <small>{reading.score.toFixed(2)}</small>}
    </span>
  );
}

export function Overlays({ scale }: { scale: number }): ReactElement {
  const { ms = 0, moment = null } = useAnswer(shownFrame).data ?? {};
  const chosen = usePlace((place) => place.field);
  // Whoever is labelling should judge by the picture, and not be led by the bot.
  const blind = usePlace((place) => place.view === 'label');
  const wrong = useAnswer(mistakes).data?.filter((mistake) => mistake.ms <= ms && ms <= mistake.lastMs) ?? [];
  const timeline = useAnswer(analysis).data;
  const { real, again } = useMemo(() => happeningsOf(timeline), [timeline]);
  const isShown = (one: TimelineEntry): unknown =>
    one.isGesture && !(blind && one.kind === 'action') && one.ms <= ms && ms - one.ms < INPUT_SHOWN_MS;
  const inputs = [
    ...real.filter(isShown),
    ...again.filter(isShown).map((one) => ({ ...one, text: `${one.text} (run again)` })),
  ];
  return (
    <>
      {useFields().map(({ name, region: usual }) => {
        const reading = blind ? undefined : moment?.readings[name];
        const region = reading?.region ?? (timeline?.isOnDemand ? undefined : usual);
        if (!region) return null;
        const tone =
          reading && (wrong.some(({ field }) => field === name) ? 'wrong' : reading.value === null ? 'unread' : 'read');
        return (
          <button
            key={name}
            type="button"
            tabIndex={-1}
            className={`region ${tone ?? ''} ${name === chosen ? 'chosen' : ''}`}
            style={placed(region, scale)}
            title={name}
            onClick={() => usePlace.setState({ field: name })}
          >
            <span className="spoken">{name}</span>
            {reading && (tone !== 'unread' || name === chosen) && (
              <ReadingTag reading={reading} withScore={name === chosen || region.width * scale > ROOM_FOR_SCORE} />
            )}
          </button>
        );
      })}
      {!blind && <ActionMistakes ms={ms} scale={scale} />}
      <GestureMarks gestures={inputs} scale={scale} />
    </>
  );
}
