import { type PointerEvent, type ReactElement, useEffect } from 'react';
import { type Box, type Copy, copiesOf, hullOf, moved, moveTable, withEdits } from '../model/boxes.ts';
import { editProfile, settledContent, useCalibration, useDraft } from '../model/calibration.ts';
import { usePlace } from '../model/place.ts';
import { drag } from '../model/pointer.ts';
import { queryOf, useAnswer } from '../model/query.ts';
import { clamp } from '../model/search.ts';
import type { Edit, Point, ProfileInfo, Reading, Readings, Rect } from '../model/types.ts';
import { ReadingTag } from '../studio/overlays.tsx';
import { placed } from '../studio/stage.tsx';
import { Handle } from './handle.tsx';

/** A shorter drag, in screen pixels, is a click. */
const LEAST_DRAG = 4;

/** What the bot would read in the frame on show, with the edit in hand. */
export const trial = queryOf('tryProfile', 'finish');

export function activeBox(boxes: Box[], chosen: string | null): Box | undefined {
  return boxes.find(({ name }) => name === chosen) ?? boxes.find(({ rect, optional }) => !rect && !optional);
}

function change(edits: Edit[], done: boolean): void {
  const before = settledContent();
  if (!done) useCalibration.setState({ dragging: edits });
  else if (JSON.stringify(withEdits(before, edits)) === JSON.stringify(before))
    useCalibration.setState({ dragging: [] });
  else editProfile(edits);
}

const toneOf = (reading?: Reading): string => (reading ? (reading.value === null ? 'unread' : 'read') : '');

function TableCopy({
  copy,
  info,
  scale,
  readings,
}: {
  copy: Copy;
  info: ProfileInfo;
  scale: number;
  readings: Readings;
}): ReactElement {
  const { number, origin, boxes } = copy;
  const hull = hullOf(boxes.map(({ rect }) => rect as Rect));
  const move = ({ x, y }: Rect, done: boolean, alone: boolean): void =>
    change(moveTable(settledContent(), number, { x: origin.x + x - hull.x, y: origin.y + y - hull.y }, alone), done);
  return (
    <Handle
      rect={hull}
      size={info.size}
      scale={scale}
      label={`Table ${number}`}
      className="copy"
      resizable={false}
      onChange={move}
    >
      {boxes.map(({ name, rect, field }) => (
        <span
          key={name}
          className={`region ${toneOf(readings[field])}`}
          style={placed(moved(rect as Rect, -hull.x, -hull.y), scale)}
        >
          {toneOf(readings[field]) === 'read' && <ReadingTag reading={readings[field]} withScore={false} />}
        </span>
      ))}
      <span className="numeral">{number}</span>
    </Handle>
  );
}

export function BoxEditor({ info, scale }: { info: ProfileInfo; scale: number }): ReactElement {
  const { content, edits, boxes, table } = useDraft(info);
  const { chosen, cutting } = useCalibration();
  const { recording, ms } = usePlace();
  const readings = useAnswer(trial).data ?? {};
  const { path, size, stamp } = info;
  useEffect(
    () => trial.ask({ profile: path, edits, recording, ms }, { subject: path, version: stamp }),
    [path, edits, recording, ms, stamp],
  );
  const copies = copiesOf(content, table || 1);
  const active = activeBox(boxes, chosen);
  const cut = (region: Rect): void => useCalibration.setState({ cutting: cutting && { ...cutting, region } });

  const draw = (event: PointerEvent): void => {
    if (event.button !== 0 || event.shiftKey || !(cutting || active)) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const cornerAt = (by: Point): Rect => ({
      x: clamp(Math.round((event.clientX + by.x - left) / scale), 0, size.width),
      y: clamp(Math.round((event.clientY + by.y - top) / scale), 0, size.height),
      width: 0,
      height: 0,
    });
    const report = (done: boolean) => (by: Point) => {
      const rect = hullOf([cornerAt({ x: 0, y: 0 }), cornerAt(by)]);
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

  const drawn = new Set([...boxes, ...copies.flatMap((copy) => copy.boxes)].map(({ field }) => field));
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
              !field.startsWith('stats.') &&
              reading.value !== null && (
                <span key={field} className="region read" style={placed(reading.region, scale)}>
                  <ReadingTag reading={reading} withScore />
                </span>
              ),
          )}
          {copies.map((copy) => (
            <TableCopy key={copy.number} copy={copy} info={info} scale={scale} readings={readings} />
          ))}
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
