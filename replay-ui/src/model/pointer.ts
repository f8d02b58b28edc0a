import { type PointerEvent as ReactPointerEvent, type RefObject, useEffect, useLayoutEffect, useState } from 'react';
import { hullOf } from './boxes.ts';
import { clamp } from './search.ts';
import type { Point, Rect, Size } from './types.ts';

/** Follows a drag to its end, wherever the pointer goes. `by` is in screen pixels from where it began. */
export function drag(
  start: ReactPointerEvent,
  onMove: (by: Point, event: PointerEvent) => void,
  onEnd?: (by: Point, event: PointerEvent) => void,
): void {
  start.stopPropagation();
  const ended = new AbortController();
  const { signal } = ended;
  const by = ({ clientX, clientY }: PointerEvent): Point => ({
    x: clientX - start.clientX,
    y: clientY - start.clientY,
  });
  const end = (event: PointerEvent): void => {
    ended.abort();
    onEnd?.(event.type === 'pointerup' ? by(event) : { x: 0, y: 0 }, event);
  };
  addEventListener('pointermove', (event) => onMove(by(event), event), { signal });
  addEventListener('pointerup', end, { signal });
  addEventListener('pointercancel', end, { signal });
}

export function useSize(ref: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: contentRect.width, height: contentRect.height }),
    );
    observer.observe(ref.current as HTMLElement);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}

/** React's own wheel listener is passive, and so cannot keep the page from zooming. */
export function useWheel(ref: RefObject<HTMLElement | null>, onWheel: (event: WheelEvent) => void): void {
  useEffect(() => {
    const element = ref.current;
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  });
}

/** For a drag that began on the picture: the box from there to wherever it has come, in the canvas's pixels. */
export function drawnBox(start: ReactPointerEvent, scale: number, size: Size): (by: Point) => Rect {
  const { left, top } = start.currentTarget.getBoundingClientRect();
  const cornerAt = (by: Point): Rect => ({
    x: clamp(Math.round((start.clientX + by.x - left) / scale), 0, size.width),
    y: clamp(Math.round((start.clientY + by.y - top) / scale), 0, size.height),
    width: 0,
    height: 0,
  });
  return (by) => hullOf([cornerAt({ x: 0, y: 0 }), cornerAt(by)]);
}
