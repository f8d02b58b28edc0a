import { type PointerEvent, type ReactElement, useEffect } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { useCalibration } from '../model/calibration.ts';
import { usePlace } from '../model/place.ts';
import { drag, drawnBox } from '../model/pointer.ts';
import { useAnswer } from '../model/query.ts';
import type { Point, ProfileInfo, Rect } from '../model/types.ts';
import { placed } from '../studio/frame-view.tsx';
import { ReadingTag } from '../studio/overlays.tsx';
import { useDraft } from './draft.ts';
import { activeBox, change, toneOf, trial } from './editing.ts';
import { Handle } from './handle.tsx';

/** A shorter drag, in screen pixels, is a click. */
const LEAST_DRAG = 4;

export function BoxEditor({ info, scale }: { info: ProfileInfo; scale: number }): ReactElement {
  const { content, edits, boxes, part } = useDraft(info);
  const { chosen, cutting } = useCalibration();
  const { recording, ms } = usePlace();
  const readings = useAnswer(trial).data ?? {};
  const { path, size, stamp } = info;
  useEffect(
    () => trial.ask({ profile: path, edits, recording, ms }, { subject: path, version: stamp }),
    [path, edits, recording, ms, stamp],
  );
  const { Overlay, drawsField } = panelsOf(info.bot).calibration ?? {};
  const active = activeBox(boxes, chosen);
  const cut = (region: Rect): void => useCalibration.setState({ cutting: cutting && { ...cutting, region } });

  const draw = (event: PointerEvent): void => {
    if (event.button !== 0 || event.shiftKey || !(cutting || active)) return;
    const boxTo = drawnBox(event, scale, size);
    const report = (done: boolean) => (by: Point) => {
      const rect = boxTo(by);
      if (Math.hypot(by.x, by.y) < LEAST_DRAG || rect.width * rect.height === 0) {
        if (done && active?.isPoint && !cutting) change(active.place(rect), true);
        else if (done) useCalibration.setState({ dragging: [], chosen: null });
      } else if (cutting) cut(rect);
      else if (active) {
        // Letting go of the choice moves on to the next box that is missing.
        useCalibration.setState({ chosen: done ? null : active.name });
        change(active.place(rect), done);
      }
    };
    drag(event, report(false), report(true));
  };

  const drawn = new Set(boxes.map(({ field }) => field));
  // A new box may belong inside another, as a stat does in its panel, which must not take the drag.
  const isNew = active?.name === chosen && !active.rect && !cutting;
  return (
    <div className={`editor ${cutting || active ? 'drawing' : ''} ${isNew ? 'new-box' : ''}`} onPointerDown={draw}>
      {cutting?.region && (
        <Handle
          rect={cutting.region}
          size={size}
          scale={scale}
          label="Template"
          className="chosen"
          resizable
          onChange={cut}
        />
      )}
      {!cutting && (
        <>
          {Object.entries(readings).map(
            ([field, reading]) =>
              !drawn.has(field) &&
              !drawsField?.(field) &&
              reading.value !== null && (
                <span key={field} className="region read" style={placed(reading.region, scale)}>
                  <ReadingTag reading={reading} withScore />
                </span>
              ),
          )}
          {Overlay && <Overlay {...{ info, content, boxes, part, scale, readings }} />}
          {boxes.map(
            ({ name, title, rect, field, place, isPoint }) =>
              rect && (
                <Handle
                  key={name}
                  rect={rect}
                  size={size}
                  scale={scale}
                  label={`${title} box`}
                  className={`${toneOf(readings[field])} ${name === chosen ? 'chosen' : ''} ${isPoint ? 'point' : ''}`}
                  resizable={name === chosen && !isPoint}
                  onChoose={() => useCalibration.setState({ chosen: name })}
                  onChange={(to, done) => change(place(to), done)}
                >
                  {readings[field] && (readings[field].value !== null || name === chosen) ? (
                    <ReadingTag reading={readings[field]} withScore={name === chosen} />
                  ) : (
                    (name === chosen || isPoint) && <span className="tag">{title}</span>
                  )}
                </Handle>
              ),
          )}
        </>
      )}
    </div>
  );
}
