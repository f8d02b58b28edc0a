import type { KeyboardEvent, PointerEvent, ReactElement, ReactNode } from 'react';
import { drag } from '../model/pointer.ts';
import { clamp } from '../model/search.ts';
import type { Point, Rect, Size } from '../model/types.ts';
import { placed } from '../studio/frame-view.tsx';

const GRIPS = ['nw', 'n', 'ne', 'e', 'se', 's', 'sw', 'w'];
export const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Moves the sides that `grip` names, or all of them when it is empty, and stays on the canvas. */
function reshaped(rect: Rect, grip: string, by: Point, size: Size): Rect {
  const along = (start: number, length: number, shift: number, room: number, [low, high]: string): [number, number] => {
    if (grip === '') return [clamp(start + shift, 0, room - length), length];
    const from = grip.includes(low) ? clamp(start + shift, 0, start + length - 1) : start;
    const to = grip.includes(high) ? clamp(start + length + shift, start + 1, room) : start + length;
    return [from, to - from];
  };
  const [x, width] = along(rect.x, rect.width, Math.round(by.x), size.width, 'we');
  const [y, height] = along(rect.y, rect.height, Math.round(by.y), size.height, 'ns');
  return { x, y, width, height };
}

interface Props {
  rect: Rect;
  size: Size;
  scale: number;
  label: string;
  className: string;
  resizable: boolean;
  onChoose?(): void;
  /** `done` is false while the drag goes on. */
  onChange(rect: Rect, done: boolean, altKey: boolean): void;
  children?: ReactNode;
}

/** A rectangle on the picture that the pointer and the arrow keys can move and resize. */
export function Handle({
  rect,
  size,
  scale,
  label,
  className,
  resizable,
  onChoose,
  onChange,
  children,
}: Props): ReactElement {
  const grab = (grip: string) => (event: PointerEvent) => {
    if (event.button !== 0) return;
    const report =
      (done: boolean) =>
      (by: Point, { altKey }: { altKey: boolean }) =>
        onChange(reshaped(rect, grip, { x: by.x / scale, y: by.y / scale }, size), done, altKey);
    drag(event, report(false), report(true));
  };
  const nudge = (event: KeyboardEvent): void => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const step = event.shiftKey ? 10 : 1;
    onChange(
      reshaped(rect, event.altKey && resizable ? 'se' : '', { x: way.x * step, y: way.y * step }, size),
      true,
      event.altKey,
    );
  };
  return (
    <button
      type="button"
      className={`region movable ${className}`}
      style={placed(rect, scale)}
      title={label}
      onFocus={onChoose}
      onPointerDown={grab('')}
      onKeyDown={nudge}
    >
      <span className="spoken">{label}</span>
      {children}
      {resizable && GRIPS.map((grip) => <i key={grip} className={`grip ${grip}`} onPointerDown={grab(grip)} />)}
    </button>
  );
}
