import { BUTTONS, type Modifier } from '../../../core/actions.ts';
import { MODIFIERS } from '../../../core/keys.ts';
import { type DesktopEvent, NOTCH_PX } from '../desktop.ts';
import type { Connection } from './connection.ts';
import { heardKey } from './heard-keys.ts';
import { X_BUTTONS } from './input.ts';
import { type Delivery, type DeviceEvent, EVENTS, recordInput } from './record-extension.ts';
import type { WindowChains } from './window-chains.ts';

const MASKS: Record<Modifier, number> = { Shift: 1, Control: 4, Alt: 8, Meta: 64 };
/** A window manager may hold presses back for a moment, but never so many. */
const MOST_PRESSES = 64;

const modifiersIn = (state: number): Modifier[] => MODIFIERS.filter((name) => state & MASKS[name]);
const nameOf = (pressType: number, detail: number): string => `${pressType} ${detail}`;

interface Press extends DeviceEvent {
  /** By each program that has been given it, the key or button that it got. */
  given: Map<number, number>;
  release?: DeviceEvent;
}

/**
 * Tells of a press only when the server gives it to a window. So a shortcut of the window manager, or a password for a
 * prompt that has seized the keyboard, is never taken for input to the window with the focus.
 */
export class InputListener {
  readonly #x: Connection;
  readonly #chains: WindowChains;
  readonly #down = new Map<string, Press>();
  #presses: Press[] = [];
  /** For each mark that is on its way through the server, 1 if the bot's own input begins there and -1 if it ends. */
  readonly #marks: number[] = [];
  #sendings = 0;
  #recording: Connection | undefined;
  #onEvent: (event: DesktopEvent) => void = () => {};
  #telling: Promise<unknown> = Promise.resolve();

  constructor(x: Connection, chains: WindowChains) {
    this.#x = x;
    this.#chains = chains;
  }

  async start(onEvent: (event: DesktopEvent) => void): Promise<void> {
    this.#onEvent = onEvent;
    this.#recording = await recordInput(this.#x, {
      device: (event) => this.#onDevice(event),
      delivered: (delivery) => this.#onDelivery(delivery),
      mark: () => (this.#sendings += this.#marks.shift() ?? 0),
    });
  }

  /** X does not say who made a press, so the bot's own are those between two marks. */
  async asOwn(send: () => Promise<unknown>): Promise<void> {
    this.#mark(1);
    await this.#x
      .ask('GetInputFocus')
      .then(send)
      .finally(() => this.#mark(-1));
  }

  close(): void {
    this.#recording?.close();
    this.#recording = undefined;
  }

  #mark(change: number): void {
    if (!this.#recording) return;
    this.#marks.push(change);
    this.#x.client.NoOperation();
  }

  #onDevice(event: DeviceEvent): void {
    const { type, ms, at, detail } = event;
    if (type === EVENTS.move) {
      if (this.#sendings === 0) this.#tell({ type: 'move', ms, at });
    } else if (type === EVENTS.keyUp || type === EVENTS.buttonUp) {
      const name = nameOf(type === EVENTS.keyUp ? EVENTS.keyDown : EVENTS.buttonDown, detail);
      const press = this.#down.get(name);
      this.#down.delete(name);
      if (press) press.release = event;
      for (const given of press?.given.values() ?? []) this.#tellRelease(event, given);
    } else if (!this.#down.has(nameOf(type, detail))) {
      const press = { ...event, given: new Map() };
      this.#down.set(nameOf(type, detail), press);
      if (this.#sendings === 0) this.#presses = [...this.#presses, press].slice(-MOST_PRESSES);
    }
  }

  #onDelivery({ type, ms, detail, clientId, windowId }: Delivery): void {
    // A window manager looks at a press on a program's window before it passes that on, or keeps it.
    if (this.#x.makerOf(windowId) !== clientId) return;
    const press = this.#presses.find(
      (each) =>
        each.type === type &&
        each.ms === ms &&
        !each.given.has(clientId) &&
        (type !== EVENTS.keyDown || each.detail === detail),
    );
    if (!press) return;
    press.given.set(clientId, detail);
    this.#tell(this.#describe(press, detail, windowId));
    if (press.release) this.#tellRelease(press.release, detail);
  }

  async #describe({ type, ms, at, state }: Press, detail: number, windowId: number): Promise<DesktopEvent | null> {
    const [modifiers, finding] = [modifiersIn(state), this.#chains.of(windowId)];
    if (type === EVENTS.keyDown) {
      const [[keysyms], to] = await Promise.all([this.#x.ask('GetKeyboardMapping', detail, 1), finding]);
      return { type: 'keyDown', ms, keyId: detail, ...heardKey(detail, keysyms, state), modifiers, to };
    }
    const [button, to] = [BUTTONS.find((name) => X_BUTTONS[name] === detail), await finding];
    if (button) return { type: 'buttonDown', ms, at, button, modifiers, to };
    const turn = (back: number, on: number): number => NOTCH_PX * (Number(detail === on) - Number(detail === back));
    const [dx, dy] = [turn(X_BUTTONS.wheelLeft, X_BUTTONS.wheelRight), turn(X_BUTTONS.wheelUp, X_BUTTONS.wheelDown)];
    return dx || dy ? { type: 'wheel', ms, at, dx, dy, modifiers, to } : null;
  }

  #tellRelease({ type, ms, at, state }: DeviceEvent, detail: number): void {
    const button = BUTTONS.find((name) => X_BUTTONS[name] === detail);
    if (type === EVENTS.keyUp) this.#tell({ type: 'keyUp', ms, keyId: detail, modifiers: modifiersIn(state) });
    else if (button) this.#tell({ type: 'buttonUp', ms, at, button });
  }

  /** In the order that they happened, though the server takes a moment to say whose a window is. */
  #tell(coming: DesktopEvent | Promise<DesktopEvent | null>): void {
    const known = Promise.resolve(coming).catch(() => null);
    this.#telling = this.#telling.then(() => known).then((event) => event && this.#onEvent(event));
  }
}
