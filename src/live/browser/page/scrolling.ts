import type { Point, Rect } from '../../../core/geometry.ts';

const SHOWN_LIMIT_MS = 1000;

/** The part of the element that no frame, scroller or clip hides, in its own viewport. Null if the page does not say. */
export function shownPart(element: Element): Promise<Rect | null> {
  return new Promise((resolve) => {
    const answer = (part: Rect | null): void => {
      observer.disconnect();
      resolve(part);
    };
    const observer = new IntersectionObserver(([{ intersectionRect }]) => answer(intersectionRect.toJSON()));
    observer.observe(element);
    setTimeout(answer, SHOWN_LIMIT_MS, null);
  });
}

const gapTo = (at: number, from: number, length: number): number =>
  at >= from && at < from + length ? 0 : at - from - length / 2;

/** Scrolls whatever hides this point of the viewport, until the point is in its middle. */
export function scrollToPoint(element: Element, point: Point): void {
  const at = { ...point };
  const scroll = (scroller: Element, view: Rect): void => {
    const { scrollLeft, scrollTop } = scroller;
    const [left, top] = [gapTo(at.x, view.x, view.width), gapTo(at.y, view.y, view.height)];
    scroller.scrollBy({ left, top, behavior: 'instant' });
    at.x -= scroller.scrollLeft - scrollLeft;
    at.y -= scroller.scrollTop - scrollTop;
  };
  const page = document.scrollingElement ?? document.documentElement;
  for (let holder = element.parentElement; holder && holder !== page; holder = holder.parentElement)
    if (/auto|scroll/.test(getComputedStyle(holder).overflow)) scroll(holder, holder.getBoundingClientRect());
  scroll(page, { x: 0, y: 0, width: page.clientWidth, height: page.clientHeight });
}
