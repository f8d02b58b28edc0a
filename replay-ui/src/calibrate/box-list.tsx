import { Circle, CircleCheck, Trash2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Box } from '../model/boxes.ts';
import { editProfile, useCalibration } from '../model/calibration.ts';
import { useKeys } from '../model/keys.ts';
import { useAnswer } from '../model/query.ts';
import type { Rect, Size } from '../model/types.ts';
import { IconButton, TextBox } from '../parts/controls.tsx';
import { activeBox, trial } from './editing.ts';

/** A start for someone who is placing a rectangle from the keyboard. */
export function middleOf({ width, height }: Size): Rect {
  const [x, y] = [width * 0.46, height * 0.47].map(Math.round);
  return { x, y, width: Math.max(1, width - 2 * x), height: Math.max(1, height - 2 * y) };
}

export function RectFields({ rect, onChange }: { rect: Rect; onChange(rect: Rect): void }): ReactElement {
  return (
    <>
      {(['x', 'y', 'width', 'height'] as const).map((key) => (
        <span key={key} className="prefixed" data-prefix={key[0]}>
          <TextBox
            type="number"
            label={key}
            value={String(rect[key])}
            onCommit={(text) => onChange({ ...rect, [key]: Math.round(Number(text)) })}
          />
        </span>
      ))}
    </>
  );
}

interface Props {
  boxes: Box[];
  size: Size;
  /** Shown in place of "optional", for a box that has not been drawn. */
  without?: (box: Box) => string;
  children?: ReactNode;
}

export function BoxList({ boxes, size, without = () => 'optional', children }: Props): ReactElement {
  const active = activeBox(
    boxes,
    useCalibration((now) => now.chosen),
  );
  const { data: readings, error } = useAnswer(trial);
  const place = (): void => {
    if (!active || active.rect) return;
    useCalibration.setState({ chosen: active.name });
    editProfile(active.place(middleOf(size)));
  };
  useKeys({ ...(active && { enter: place }), escape: () => useCalibration.setState({ chosen: null }) });
  const reason = active && readings?.[active.field]?.reason;
  return (
    <>
      <div>
        {boxes.map((box) => (
          <button
            key={box.name}
            type="button"
            className="line"
            aria-pressed={box === active}
            onClick={() => useCalibration.setState({ chosen: box.name, cutting: null })}
          >
            {box.rect ? <CircleCheck className="good" /> : <Circle className="muted" />}
            <span className="grow clip" title={box.title}>
              {box.title}
            </span>
            {!box.rect && box.optional && <span className="muted">{without(box)}</span>}
            {readings?.[box.field] && <b>{readings[box.field].value ?? 'unread'}</b>}
          </button>
        ))}
      </div>
      {active?.rect && (
        <div className="row">
          <RectFields rect={active.rect} onChange={(rect) => editProfile(active.place(rect))} />
          <IconButton icon={Trash2} label={`Remove ${active.title}`} onClick={() => editProfile(active.place(null))} />
        </div>
      )}
      {active && !active.rect && (
        <p className="hint">
          Drag round the <b>{active.title.toLowerCase()}</b> on the picture, or{' '}
          <button type="button" className="link" onClick={place}>
            place it by its numbers
          </button>
          .
        </p>
      )}
      {children}
      {reason && <p className="muted">Unread, as {reason}.</p>}
      {error && !boxes.some(({ rect, optional }) => !rect && !optional) && (
        <p className="muted">No readings yet: {error.split('\n')[0].replace(/^.*?: /, '')}.</p>
      )}
    </>
  );
}
