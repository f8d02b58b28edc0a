import { holds } from '../../../core/geometry.ts';
import { measure, nameOf } from './placement.ts';

export interface OutsideInput {
  type: 'pointerdown' | 'wheel';
  /** The element there, unless it is only the page round the game. */
  on?: string;
}

/** The next press or turn of the wheel that a person makes beside an element. */
export function nextInputOutside(element: Element): Promise<OutsideInput> {
  const listening = new AbortController();
  return new Promise((resolve) => {
    for (const type of ['pointerdown', 'wheel'] as const) {
      const note = ({ isTrusted, target, clientX: x, clientY: y }: MouseEvent): void => {
        if (!isTrusted || !element.isConnected || holds(measure(element).box, { x, y })) return;
        listening.abort();
        resolve({ type, on: target instanceof Element && !target.contains(element) ? nameOf(target) : undefined });
      };
      addEventListener(type, note, { capture: true, passive: true, signal: listening.signal });
    }
  });
}
