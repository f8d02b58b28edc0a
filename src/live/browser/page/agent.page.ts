import type { Point } from '../../../core/geometry.ts';
import { type Measure, measure, receivesClick } from './placement.ts';
import { Readback } from './readback.ts';

const MOST_QUEUED_CLICKS = 100;
const OWN_CLICK_MS = 2000;
const REMEMBERED_MOVES = 16;
const SAME_POINT_PX = 3;

const isNear = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) < SAME_POINT_PX;

/** Our eyes on one element, inside its page. It is held by a handle, so the page gains no global. */
export class Agent {
  /** Null unless the element is a canvas. */
  readonly readback: Readback | null;
  readonly #element: Element;
  readonly #clicks: Point[] = [];
  /** More than the last, since a person may be moving their own mouse over the window. */
  #moves: Point[] = [];
  #wake = (): void => {};
  #ownClick: (Point & { at: number }) | null = null;

  constructor(element: Element) {
    this.#element = element;
    this.readback = element instanceof HTMLCanvasElement ? new Readback(element) : null;
  }

  measure(): Measure {
    return measure(this.#element);
  }

  /** Checks a point of this frame's viewport just before the bot clicks it. */
  aim(point: Point, inputLayer: string | undefined): Measure & { clear: boolean; pointerThere: boolean } {
    this.#ownClick = { ...point, at: performance.now() };
    const pointerThere = document.pointerLockElement !== null || this.#moves.some((move) => isNear(move, point));
    this.#moves = this.#moves.slice(-1);
    return { ...this.measure(), clear: receivesClick(this.#element, point, inputLayer), pointerThere };
  }

  watchPointer(): void {
    const listen = (type: 'pointerdown' | 'pointermove', note: (point: Point) => void): void =>
      addEventListener(type, ({ clientX, clientY }) => note({ x: clientX, y: clientY }), {
        capture: true,
        passive: true,
      });
    listen('pointerdown', (point) => this.#notePress(point));
    listen('pointermove', (point) => (this.#moves = [...this.#moves, point].slice(-REMEMBERED_MOVES)));
  }

  /** Waits for a person's next click on the element, and gives its place as shares of the width and height. */
  async nextClick(): Promise<Point> {
    while (this.#clicks.length === 0) await new Promise<void>((wake) => (this.#wake = wake));
    return this.#clicks.shift() as Point;
  }

  #notePress({ x, y }: Point): void {
    const own = this.#ownClick;
    this.#ownClick = null;
    if (own && isNear(own, { x, y }) && performance.now() - own.at < OWN_CLICK_MS) return;
    if (!this.#element.isConnected || this.#clicks.length >= MOST_QUEUED_CLICKS) return;
    const { box } = this.measure();
    const share = { x: (x - box.x) / box.width, y: (y - box.y) / box.height };
    if (Math.min(share.x, share.y) < 0 || Math.max(share.x, share.y) > 1) return;
    this.#clicks.push(share);
    this.#wake();
  }
}
