import { centreOf, intersect, type Point, type Rect, wholeOf } from '../../../core/geometry.ts';
import { giveFocus } from './focus.ts';
import { InputEvents } from './input-events.ts';
import { nextInputOutside, type OutsideInput } from './outside.ts';
import { coverAt, dialogOver, layerAt, type Measure, MOVING, measure, measureView, topAt } from './placement.ts';
import { isNear, PointerWatch, pointOf } from './pointer-watch.ts';
import { Readback } from './readback.ts';
import { scrollToPoint, shownPart } from './scrolling.ts';

/** Our side of one element, inside its page. It is held by a handle, so the page gains no global. */
export class Agent {
  /** Null unless the element is a canvas. */
  readonly readback: Readback | null;
  readonly pointer = new PointerWatch();
  events: InputEvents | undefined;
  readonly #element: Element;
  /** The game is all of the view, and so nothing can cover it. */
  readonly #wholePage: boolean;

  constructor(element: Element, wholePage: boolean) {
    this.#element = element;
    this.#wholePage = wholePage;
    this.readback = element instanceof HTMLCanvasElement ? new Readback(element) : null;
  }

  measure(): Measure {
    return this.#wholePage ? measureView() : measure(this.#element);
  }

  /** The part that can be seen, as shares of the width and height. */
  async shown(): Promise<Rect> {
    const part = this.#wholePage ? null : await shownPart(this.#element);
    const { box } = this.measure();
    const seen = intersect(part ?? box, box);
    if (!seen) return { x: 0, y: 0, width: 0, height: 0 };
    return { ...this.#shareOf(seen), width: seen.width / box.width, height: seen.height / box.height };
  }

  scrollIntoView(): void {
    this.#element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  }

  /** Makes a point of this frame's viewport visible, if scrolling can. */
  scrollTo(point: Point): void {
    if (!this.#wholePage) scrollToPoint(this.#element, point);
  }

  /** Readies a press at this point of this frame's viewport. `cover` is why it would not reach the game. */
  aim(point: Point, inputLayer: string | undefined): { cover: string | null; pointerThere: boolean } {
    const coverOf = (at: Point): string | null => (this.#wholePage ? null : coverAt(this.#element, at, inputLayer));
    const inGame = ({ x, y }: Point): Point => {
      const { box } = this.measure();
      return { x: x - box.x, y: y - box.y };
    };
    const aimedAt = inGame(point);
    const hasArrived = this.pointer.aim(point, (press) => {
      if (document.pointerLockElement || !this.#element.isConnected) return null;
      if (!isNear(inGame(pointOf(press)), aimedAt)) return MOVING;
      return press.composedPath().includes(this.#element) ? null : coverOf(pointOf(press));
    });
    // Neither a locked pointer nor one over an inner frame tells us where it is.
    const cannotTell = Boolean(document.pointerLockElement || topAt(this.#element, point)?.matches('iframe'));
    return { cover: coverOf(point), pointerThere: hasArrived || cannotTell };
  }

  /** Why keys would not reach the game. Null once it has the focus. */
  takeKeys(inputLayer: string | undefined, isInnermost: boolean): string | null {
    const { box, viewport } = this.measure();
    const middle = centreOf(intersect(box, wholeOf(viewport)) ?? box);
    const dialog = this.#wholePage ? null : dialogOver(this.#element, middle);
    if (!dialog && isInnermost) giveFocus(this.#element, inputLayer);
    return dialog;
  }

  /** Resolves with the time until the page's next frame, or with `limitMs` if none comes by then. */
  nextFrame(limitMs: number): Promise<number> {
    const askedAt = performance.now();
    return new Promise((resolve) => {
      requestAnimationFrame(() => resolve(performance.now() - askedAt));
      setTimeout(resolve, limitMs, limitMs);
    });
  }

  watchInput(): void {
    this.events = new InputEvents(
      (point) => this.#shareOf(point),
      (point) => (this.#wholePage ? undefined : layerAt(this.#element, point)),
    );
  }

  nextInputOutside(): Promise<OutsideInput> {
    return nextInputOutside(this.#element);
  }

  #shareOf({ x, y }: Point): Point {
    if (!this.#element.isConnected) return { x: -1, y: -1 };
    const { box } = this.measure();
    return { x: (x - box.x) / box.width, y: (y - box.y) / box.height };
  }
}
