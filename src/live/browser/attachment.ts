import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'playwright-core';
import type { UserInput } from '../../core/actions.ts';
import type { Size } from '../../core/geometry.ts';
import type { InputDevice } from '../input/device.ts';
import { AutoCamera, type CameraOptions } from './auto-camera.ts';
import type { InputEvents } from './page/input-events.ts';
import { keepAwake, Pulse } from './page-health.ts';
import { PageInput } from './page-input.ts';
import { PageKeyboard } from './page-keyboard.ts';
import { Position, type PositionListener } from './position.ts';
import type { Target } from './target.ts';
import { UserInputReader } from './user-input.ts';

const PLACEMENT_CHECK_MS = 500;
const PULSE_MS = 1000;
/** A page that unveils its game takes a moment over it. */
const HIDDEN_FOR_MS = 3000;

export interface AttachmentOptions extends Omit<CameraOptions, 'position'>, PositionListener {
  inputLayer: string | undefined;
  /** The browser has a window, which can be hidden. */
  hasWindow: boolean;
  /** The size that a person's input is reported at. */
  size(): Size;
  onUserInput(input: UserInput): void;
  /** The element, its page or its browser went away. */
  onGone(): void;
}

/** One element of one loaded page, for as long as it lasts: where it is, how it is seen, and how it gets input. */
export class Attachment {
  readonly target: Target;
  readonly position: Position;
  readonly camera: AutoCamera;
  readonly input: InputDevice;
  readonly #options: AttachmentOptions;
  readonly #session: CDPSession;
  readonly #reader = new UserInputReader();
  #allShownAt = performance.now();
  #ended = false;

  private constructor(
    { target, position, camera, session }: Pick<Attachment, 'target' | 'position' | 'camera'> & { session: CDPSession },
    options: AttachmentOptions,
  ) {
    this.target = target;
    this.position = position;
    this.camera = camera;
    this.#session = session;
    this.#options = options;
    const keyboard = new PageKeyboard(target.page, session);
    this.input = new PageInput({ target, position, keyboard, reader: this.#reader, inputLayer: options.inputLayer });
  }

  static async to(target: Target, options: AttachmentOptions): Promise<Attachment> {
    const session = await target.page.context().newCDPSession(target.page);
    if (options.hasWindow) await keepAwake(session);
    const position = await Position.of(target, options);
    const camera = await AutoCamera.open(target, { ...options, position });
    await target.agent.evaluate((agent) => agent.watchInput());
    return new Attachment({ target, position, camera, session }, options);
  }

  /** The watches end only by failing, which is how a reload is noticed, to the same address too. */
  watch(): void {
    const pulse = new Pulse(this.target, this.#options.onAlert);
    Promise.race([
      this.#every(PLACEMENT_CHECK_MS, () => this.#checkPlace()),
      this.#every(PULSE_MS, () => pulse.feel()),
      this.#watchInput(),
    ]).catch(() => {
      if (!this.#ended) this.#options.onGone();
    });
  }

  async end(): Promise<void> {
    this.#ended = true;
    await Promise.allSettled([this.camera.close(), this.#session.detach()]);
  }

  async #every(ms: number, work: () => Promise<void>): Promise<void> {
    for (;;) {
      await sleep(ms, undefined, { ref: false });
      if (this.#ended) return;
      await work();
    }
  }

  async #checkPlace(): Promise<void> {
    await this.position.look();
    if (this.position.allShown || !this.camera.seesScreen) this.#allShownAt = performance.now();
    if (performance.now() - this.#allShownAt < HIDDEN_FOR_MS) return;
    this.#allShownAt = Number.POSITIVE_INFINITY;
    const { width, height } = this.position.shown;
    this.#options.onAlert(
      `Only ${Math.floor(100 * width * height)}% of the game shows in the browser, and the rest is not captured. A larger page.viewport may help`,
    );
  }

  async #watchInput(): Promise<void> {
    while (!this.#ended) {
      for (const event of await this.target.agent.evaluate((agent) => (agent.events as InputEvents).take())) {
        const input = this.#reader.read(event, this.#options.size());
        if (input && !this.#ended) this.#options.onUserInput(input);
      }
    }
  }
}
