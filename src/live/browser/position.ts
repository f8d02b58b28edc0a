import type { Point, Rect } from '../../core/geometry.ts';
import { type Placement, samePlace, type Target } from './target.ts';

/** A sliver under a border or a scroll bar does not count as hidden. */
const NEARLY_ALL = 0.99;

export interface PositionListener {
  onMoved(): void;
  onSettled(): void;
}

/** Knows where the game lies in the browser's view and whether it holds still, and keeps it in view. */
export class Position {
  placement: Placement;
  moving = false;
  /** The part that could be seen at the last look, as shares of the width and height. */
  shown: Rect = { x: 0, y: 0, width: 1, height: 1 };
  readonly #target: Target;
  readonly #listener: PositionListener;
  /** Rises around each scroll of ours, which is no move of the game's. */
  #scrolls = 0;
  #scrolling = false;
  #scrolledAt: Placement | undefined;

  private constructor(target: Target, placement: Placement, listener: PositionListener) {
    this.#target = target;
    this.placement = placement;
    this.#listener = listener;
  }

  static async of(target: Target, listener: PositionListener): Promise<Position> {
    const position = new Position(target, await target.place(), listener);
    await position.#keepInView();
    return position;
  }

  get allShown(): boolean {
    return this.shown.width * this.shown.height >= NEARLY_ALL;
  }

  /** Takes a new measure, and returns whether the game has moved. */
  note(placement: Placement): boolean {
    if (samePlace(placement, this.placement)) return false;
    this.placement = placement;
    if (!this.moving) this.#listener.onMoved();
    this.moving = true;
    return true;
  }

  /** To be called now and then. A game that has held still since the last time has settled. */
  async look(): Promise<void> {
    const scrolls = this.#scrolls;
    const placement = await this.#target.place();
    if (this.#scrolling || scrolls !== this.#scrolls || this.note(placement)) return;
    await this.#keepInView();
    if (!this.moving) return;
    this.moving = false;
    this.#listener.onSettled();
  }

  /** Scrolls so that these points can be seen, if any cannot. Returns whether all can now. */
  async reveal(points: Point[]): Promise<boolean> {
    const isShown = ({ x, y }: Point): boolean => {
      const { shown } = this;
      return this.allShown || (x >= shown.x && x < shown.x + shown.width && y >= shown.y && y < shown.y + shown.height);
    };
    for (const point of points) if (!isShown(point)) await this.#scroll(() => this.#target.scrollTo(point));
    return points.every(isShown);
  }

  async #keepInView(): Promise<void> {
    this.shown = await this.#target.shown();
    const { box, viewport } = this.placement;
    const atBest = Math.min(1, viewport.width / box.width) * Math.min(1, viewport.height / box.height);
    // Scrolling does not help a game that its own page clips, so it is tried once in each place.
    if (this.shown.width * this.shown.height >= NEARLY_ALL * atBest || this.#scrolledAt === this.placement) return;
    await this.#scroll(() => this.#target.scrollIntoView());
  }

  async #scroll(scroll: () => Promise<void>): Promise<void> {
    this.#scrolling = true;
    try {
      await scroll();
      [this.shown, this.placement] = [await this.#target.shown(), await this.#target.place()];
      this.#scrolledAt = this.placement;
    } finally {
      this.#scrolling = false;
      this.#scrolls++;
    }
  }
}
