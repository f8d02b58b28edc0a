import type { Button } from '../../../core/actions.ts';
import type { Point } from '../../../core/geometry.ts';
import type { Key } from '../../../core/keys.ts';
import type { InputDevice } from '../../input/device.ts';
import type { GameDialog } from './game-dialog.ts';

type Send = () => Promise<void>;

/** A page's mouse and keyboard, whose keys go to the page's dialog while one is open. */
export class DialogInput implements InputDevice {
  readonly #page: Required<InputDevice>;
  readonly #dialog: GameDialog;
  readonly #takenByDialog = new WeakSet<Key>();
  /** The browser drops input while a dialog is open, which would leave a key down in the game for good. */
  readonly #owedReleases: Send[] = [];
  #releasing: Promise<void> = Promise.resolve();

  constructor(page: Required<InputDevice>, dialog: GameDialog) {
    this.#page = page;
    this.#dialog = dialog;
  }

  reveal(points: Point[]): Promise<void> {
    return this.#prepare(() => this.#page.reveal(points));
  }

  checkPointer(at: Point): Promise<void> {
    return this.#prepare(() => this.#page.checkPointer(at));
  }

  checkKeyboard(keys: Key[]): Promise<void> {
    return this.#prepare(() => this.#page.checkKeyboard(keys), keys);
  }

  move(to: Point): Promise<void> {
    return this.#send(() => this.#page.move(to));
  }

  button(button: Button, down: boolean, count: number): Promise<void> {
    const send = (): Promise<void> => this.#page.button(button, down, count);
    return down ? this.#send(send) : this.#release(send);
  }

  async key(key: Key, down: boolean): Promise<void> {
    const send = (): Promise<void> => this.#page.key(key, down);
    if (!down) return this.#takenByDialog.delete(key) ? this.#releasing : this.#release(send);
    if (!this.#dialog.current) return this.#send(send);
    this.#takenByDialog.add(key);
    await this.#dialog.press(key);
  }

  async repeat(key: Key): Promise<void> {
    if (!this.#takenByDialog.has(key)) await this.#dialog.unlessOpen(() => this.#page.repeat(key));
  }

  wheel(dx: number, dy: number): Promise<void> {
    return this.#send(() => this.#page.wheel(dx, dy));
  }

  async nextFrame(): Promise<void> {
    await this.#dialog.unlessOpen(() => this.#page.nextFrame());
  }

  /** To be called when a dialog has closed. The page gets a frame first, in which it may open the next. */
  sendOwedReleases(): void {
    const sendAll = async (): Promise<void> => {
      await this.nextFrame();
      while (!this.#dialog.current && this.#owedReleases.length > 0)
        await this.#dialog.unlessOpen(this.#owedReleases.shift() as Send);
    };
    this.#releasing = this.#releasing.then(sendAll).catch(() => {});
  }

  async #prepare(check: Send, keys?: Key[]): Promise<void> {
    await this.#releasing;
    await this.#dialog.unlessOpen(check);
    this.#dialog.checkTakes(keys);
  }

  /** Input that opens a dialog has landed, though the browser does not say so until the dialog is closed. */
  async #send(send: Send): Promise<void> {
    this.#dialog.checkTakes();
    await this.#dialog.unlessOpen(send);
  }

  async #release(send: Send): Promise<void> {
    if (this.#dialog.current) this.#owedReleases.push(send);
    else await this.#dialog.unlessOpen(send);
  }
}
