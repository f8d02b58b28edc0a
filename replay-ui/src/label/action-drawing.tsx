import type { PointerEvent, ReactElement } from 'react';
import { useState } from 'react';
import { shortName } from '../model/fields.ts';
import { windowAround } from '../model/label-spans.ts';
import { addActionLabel, useLabelling } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { drag, drawnBox } from '../model/pointer.ts';
import type { Rect, Size } from '../model/types.ts';
import { placed } from '../studio/frame-view.tsx';

/** Most bots act within this long of the frame that calls for it. */
export const ACTION_REACH = { beforeMs: 250, afterMs: 750 };
const LEAST_SIDE = 2;

const boxText = ({ x, y, width, height }: Rect): string => `${x} ${y} ${width} ${height}`;

function boxesIn(value: string): Rect[] {
  return [...value.matchAll(/(\d+) (\d+) (\d+) (\d+)/g)].map((found) => {
    const [x, y, width, height] = found.slice(1).map(Number);
    return { x, y, width, height };
  });
}

/** Shows the boxes of the action labels at this frame, and takes a drag for a new one. A drag's label takes two. */
export function ActionDrawing({ size, scale }: { size: Size; scale: number }): ReactElement | null {
  const { field, ms } = usePlace();
  const { labels, inMs, outMs } = useLabelling();
  const [drawn, setDrawn] = useState<Rect[]>([]);
  if (field !== 'action.click' && field !== 'action.drag') return null;
  const draw = (event: PointerEvent): void => {
    if (event.button !== 0 || event.shiftKey) return;
    const boxTo = drawnBox(event, scale, size);
    drag(
      event,
      (by) => setDrawn([...drawn, boxTo(by)]),
      (by) => {
        const box = boxTo(by);
        const boxes = Math.min(box.width, box.height) < LEAST_SIDE ? [] : [...drawn, box];
        const isWhole = boxes.length === (field === 'action.drag' ? 2 : 1);
        setDrawn(isWhole ? [] : boxes);
        if (!isWhole) return;
        const window =
          inMs !== null && outMs !== null && inMs < outMs
            ? { field, fromMs: inMs, toMs: outMs }
            : windowAround([], field, ms, ACTION_REACH);
        addActionLabel(window, boxes.map(boxText).join(' to '));
        useLabelling.setState({ inMs: null, outMs: null });
      },
    );
  };
  const here = labels.filter((label) => label.field === field && label.fromMs <= ms && ms < label.toMs);
  const boxes = new Map([...here.flatMap(({ value }) => boxesIn(value)), ...drawn].map((box) => [boxText(box), box]));
  return (
    <div className="editor drawing over" onPointerDown={draw}>
      {[...boxes].map(([key, box]) => (
        <span key={key} className="region read" style={placed(box, scale)}>
          <span className="tag">{shortName(field)}</span>
        </span>
      ))}
    </div>
  );
}
