import type { Point } from '../../../core/geometry.ts';

const REMEMBERED_MOVES = 16;
const SAME_POINT_PX = 3;
/** All that one press sends to a page after its `pointerdown`. */
const REST_OF_A_PRESS = ['mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'contextmenu'];

export const isNear = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) < SAME_POINT_PX;
export const pointOf = ({ clientX: x, clientY: y }: MouseEvent): Point => ({ x, y });
const onScreen = ({ screenX: x, screenY: y }: MouseEvent): Point => ({ x, y });

/** Why a press must not reach the page. Null if it may. */
export type PressCheck = (press: MouseEvent) => string | null;

/** Knows where the pointer has been, and stops a press of the bot's if the page changed just after it was aimed. */
export class PointerWatch {
  /** More than the last, since a person may be moving their own mouse over the window. */
  #moves: MouseEvent[] = [];
  #aimed: { isOurs: (press: MouseEvent) => boolean; check: PressCheck } | undefined;
  #stoppedFor: string | null = null;

  constructor() {
    const listen = (type: string, hear: (event: MouseEvent) => void): void =>
      addEventListener(type, (event) => event.isTrusted && hear(event as MouseEvent), { capture: true });
    listen('pointermove', (move) => {
      this.#moves = [...this.#moves, move].slice(-REMEMBERED_MOVES);
    });
    listen('pointerdown', (press) => {
      this.#stoppedFor = this.#aimed?.isOurs(press) ? this.#aimed.check(press) : null;
      this.#aimed = undefined;
    });
    for (const type of ['pointerdown', ...REST_OF_A_PRESS])
      listen(type, (event) => {
        // A click with no count was made with the keyboard.
        if (!this.#stoppedFor || (type === 'click' && event.detail === 0)) return;
        event.stopImmediatePropagation();
        event.preventDefault();
      });
  }

  /** Has the next press at this point checked as it arrives. Returns whether the pointer has come there since the last aim. */
  aim(point: Point, check: PressCheck): boolean {
    const arrival = this.#moves.findLast((move) => isNear(pointOf(move), point));
    // When the frame itself moves, only the place on the screen stays the same.
    const isOurs = (press: MouseEvent): boolean =>
      isNear(pointOf(press), point) || (arrival !== undefined && isNear(onScreen(press), onScreen(arrival)));
    this.#moves = this.#moves.slice(-1);
    this.#aimed = { isOurs, check };
    this.#stoppedFor = null;
    return arrival !== undefined;
  }

  /** Why the last press was stopped. Null if it was not. */
  get stoppedFor(): string | null {
    return this.#stoppedFor;
  }
}
