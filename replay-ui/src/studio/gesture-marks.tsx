import type { ReactElement } from 'react';
import type { Point, Timeline } from '../model/types.ts';

type Gesture = Timeline['happenings'][number];

const keyOf = ({ ms, name, text, point }: Gesture): string => `${ms} ${name} ${text} ${point?.x} ${point?.y}`;
const wordsFor = ({ name, text }: Gesture): string => (name === 'click' ? text : `${name}: ${text}`);

export function DragPath({ from, to, scale }: { from: Point; to: Point; scale: number }): ReactElement {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const style = {
    left: from.x * scale,
    top: from.y * scale - 1,
    width: Math.hypot(across, down) * scale,
    rotate: `${Math.atan2(down, across)}rad`,
  };
  return <span className="drag-path" style={style} />;
}

/** A ring where the pointer ends, a line along a drag, and keys along the bottom edge. */
export function GestureMarks({ gestures, scale }: { gestures: Gesture[]; scale: number }): ReactElement {
  return (
    <>
      {gestures.map((gesture) => {
        const { point, to = point } = gesture;
        if (!point || !to) return null;
        return (
          <span key={keyOf(gesture)}>
            {to !== point && <DragPath from={point} to={to} scale={scale} />}
            <span className="click" style={{ left: to.x * scale, top: to.y * scale }}>
              <span className="tag">{wordsFor(gesture)}</span>
            </span>
          </span>
        );
      })}
      <span className="keys-pressed">
        {gestures
          .filter(({ point }) => !point)
          .map((gesture) => (
            <span key={keyOf(gesture)} className="tag">
              {wordsFor(gesture)}
            </span>
          ))}
      </span>
    </>
  );
}
