import type { Button } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import type { Key } from '../../core/keys.ts';
import { type InputDevice, StoppedPress } from '../input/device.ts';
import type { UserInputReader } from '../input/user-input.ts';
import { MOVING } from './page/placement.ts';
import type { PageKeyboard } from './page-keyboard.ts';
import type { Position } from './position.ts';
import { pointsThrough, type Target } from './target.ts';

export interface PageInputParts {
  target: Target;
  position: Position;
  keyboard: PageKeyboard;
  reader: UserInputReader;
  inputLayer: string | undefined;
}

/** The mouse and keyboard of one element of a page. */
export class PageInput implements InputDevice {
  readonly #parts: PageInputParts;
  #pointer: Point | undefined;

  constructor(parts: PageInputParts) {
    this.#parts = parts;
  }

  async reveal(points: Point[]): Promise<void> {
    const { position } = this.#parts;
    if (position.moving) throw new Error(MOVING);
    if (await position.reveal(points)) return;
    const cause = points.length > 1 ? "the drag's two ends do not show together" : 'that place does not show';
    throw new Error(`${cause}, and scrolling does not help`);
  }

  async checkPointer(at: Point): Promise<void> {
    const { target, position, inputLayer } = this.#parts;
    const { placement, cover, pointerThere } = await target.aim(pointsThrough(position.placement, at), inputLayer);
    if (position.note(placement) || position.moving) throw new Error(MOVING);
    if (cover) throw new Error(cover);
    if (!pointerThere) throw new Error('the pointer did not arrive there');
  }

  async checkKeyboard(): Promise<void> {
    const reason = await this.#parts.target.takeKeys(this.#parts.inputLayer);
    if (reason) throw new Error(reason);
  }

  move(to: Point): Promise<void> {
    const { target, position } = this.#parts;
    const { x, y } = pointsThrough(position.placement, to).at(-1) as Point;
    this.#pointer = to;
    return target.page.mouse.move(x, y);
  }

  async button(button: Button, down: boolean, clickCount: number): Promise<void> {
    const { target, reader } = this.#parts;
    const { mouse } = target.page;
    if (!down) return mouse.up({ button, clickCount });
    await reader.own({ name: button, at: this.#pointer }, mouse.down({ button, clickCount }));
    const reason = await target.stoppedPress();
    if (reason) throw new StoppedPress(reason);
  }

  async key(key: Key, down: boolean): Promise<void> {
    const { keyboard, reader } = this.#parts;
    // All leave at once and in order, so that none is sent late to a page that is slow to answer the first.
    const sendings = keyboard.changesFor(key, down).map(([each, isDown]) => {
      const sending = keyboard.send(each, isDown);
      return isDown ? reader.own({ name: each.code || String(each.character) }, sending) : sending;
    });
    await Promise.all(sendings);
  }

  async repeat(key: Key): Promise<void> {
    await this.#parts.keyboard.send(key, true, true);
  }

  wheel(dx: number, dy: number): Promise<void> {
    const { target, reader } = this.#parts;
    return reader.own({ name: 'wheel' }, target.page.mouse.wheel(dx, dy));
  }

  async nextFrame(): Promise<void> {
    await this.#parts.target.nextFrame();
  }
}
