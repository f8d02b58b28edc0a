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

export const MOVING = 'the game is moving on its page';
const DIALOG = 'dialog, [role=dialog], [role=alertdialog]';

export function measureView(): Measure {
  const viewport = { width: innerWidth, height: innerHeight };
  return { box: { x: 0, y: 0, ...viewport }, scale: { x: 1, y: 1 }, viewport };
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
  const { viewport } = measureView();
  return { box: fitted ? letterbox(box, element.width / element.height) : box, scale, viewport };
}

function isLayerOf(element: Element, top: Element): boolean {
  const [a, b] = [element.getBoundingClientRect(), top.getBoundingClientRect()];
  const sameBox = [a.x - b.x, a.y - b.y, a.width - b.width, a.height - b.height].every((gap) => Math.abs(gap) <= 1);
  return sameBox && top instanceof HTMLCanvasElement && top.parentElement === element.parentElement;
}

export function topAt(element: Element, { x, y }: Point): Element | null {
  return (element.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
}

/** As a selector would name it. Its text is left out, since this goes into recordings. */
export function nameOf({ localName, id, classList }: Element): string {
  return `${localName}${id ? `#${id}` : classList[0] ? `.${classList[0]}` : ''}`.slice(0, 60);
}

/** Why a click at this point of the viewport would not reach the element. Null if it would. */
export function coverAt(element: Element, point: Point, inputLayer: string | undefined): string | null {
  const top = topAt(element, point);
  if (!top) return 'that place is off the screen';
  const dialog = top.closest(DIALOG);
  const reaches = element.contains(top)
    ? !dialog || dialog.contains(element)
    : (inputLayer && top.closest(inputLayer)) ||
      isLayerOf(element, top) ||
      (getComputedStyle(element).pointerEvents === 'none' && top.contains(element));
  if (reaches) return null;
  return top.contains(element) ? 'the game does not show there' : `${nameOf(top)} covers that place`;
}

/** A selector for what lies over the element at this point, if it has one that is narrow enough to mean only that. */
export function layerAt(element: Element, point: Point): string | undefined {
  const top = topAt(element, point);
  if (!top || top.contains(element) || coverAt(element, point, undefined) === null) return undefined;
  const named = top.closest('[id], [class], button');
  if (!named || named.contains(element)) return undefined;
  const [mark, name] = named.id ? ['#', named.id] : ['.', named.classList[0]];
  return named.localName + (name ? mark + CSS.escape(name) : '');
}

/** Only a dialog takes a game's keys. Other things may lie over it, such as "Press Space to start". */
export function dialogOver(element: Element, middle: Point): string | null {
  const dialog = document.querySelector('dialog:modal') ?? topAt(element, middle)?.closest(DIALOG);
  return dialog && !dialog.contains(element) ? `the dialog ${nameOf(dialog)} is open over the game` : null;
}
