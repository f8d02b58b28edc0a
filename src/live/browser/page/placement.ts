import type { Point, Rect } from '../../../core/geometry.ts';

/** Where an element's content lies in its own frame's viewport, after every CSS transform. */
export interface Measure {
  box: Rect;
  /** Viewport pixels for each of the element's own CSS pixels. */
  scale: Point;
  viewport: { width: number; height: number };
}

function letterbox(box: Rect, aspect: number): Rect {
  const width = Math.min(box.width, box.height * aspect);
  const height = width / aspect;
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

export function measure(element: Element): Measure {
  if (!element.isConnected) throw new Error('the element was detached');
  const outer = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const inset = (side: string): number =>
    Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) +
    Number.parseFloat(style.getPropertyValue(`padding-${side}`));
  const { offsetWidth = outer.width, offsetHeight = outer.height } = element as HTMLElement;
  const scale = { x: outer.width / offsetWidth || 1, y: outer.height / offsetHeight || 1 };
  const box = {
    x: outer.x + inset('left') * scale.x,
    y: outer.y + inset('top') * scale.y,
    width: outer.width - (inset('left') + inset('right')) * scale.x,
    height: outer.height - (inset('top') + inset('bottom')) * scale.y,
  };
  const fitted = element instanceof HTMLCanvasElement && style.objectFit === 'contain';
  const viewport = { width: innerWidth, height: innerHeight };
  return { box: fitted ? letterbox(box, element.width / element.height) : box, scale, viewport };
}

function isLayerOf(element: Element, top: Element): boolean {
  const [a, b] = [element.getBoundingClientRect(), top.getBoundingClientRect()];
  const sameBox = [a.x - b.x, a.y - b.y, a.width - b.width, a.height - b.height].every((gap) => Math.abs(gap) <= 1);
  return sameBox && top instanceof HTMLCanvasElement && top.parentElement === element.parentElement;
}

/** Whether a click at this point of the viewport would reach the element, and not something over it. */
export function receivesClick(element: Element, { x, y }: Point, inputLayer: string | undefined): boolean {
  const top = (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
  if (!top) return false;
  if (element.contains(top)) return !top.closest('dialog, [role=dialog], [role=alertdialog]') || top === element;
  if (inputLayer && top.closest(inputLayer)) return true;
  return isLayerOf(element, top) || (getComputedStyle(element).pointerEvents === 'none' && top.contains(element));
}
