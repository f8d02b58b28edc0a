import type { ReactElement } from 'react';
import { change, toneOf } from '../../calibrate/editing.ts';
import { Handle } from '../../calibrate/handle.tsx';
import { hullOf, moved } from '../../model/boxes.ts';
import { settledContent } from '../../model/calibration.ts';
import type { ProfileInfo, Readings, Rect } from '../../model/types.ts';
import { placed } from '../../studio/frame-view.tsx';
import { ReadingTag } from '../../studio/overlays.tsx';
import type { DraftProps } from '../kit.ts';
import { type Copy, copiesOf, moveTable } from './boxes.ts';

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

export function Copies({ content, part, ...rest }: DraftProps & { scale: number; readings: Readings }): ReactElement[] {
  return copiesOf(content, part || 1).map((copy) => <TableCopy key={copy.number} copy={copy} {...rest} />);
}
