import { setTimeout as sleep } from 'node:timers/promises';
import type { CDPSession } from 'playwright-core';
import type { UserInput } from '../../core/actions.ts';
import type { Size } from '../../core/geometry.ts';
import type { HeardEvent } from '../input/heard-event.ts';
import { UserInputReader } from '../input/user-input.ts';
import type { Capture, RegionsAt } from '../stage.ts';
import { AutoCamera, type CameraOptions } from './auto-camera.ts';
import { DialogCamera } from './dialogs/dialog-camera.ts';
import { DialogInput } from './dialogs/dialog-input.ts';
import type { Dialogs } from './dialogs/dialogs.ts';
import { GameDialog } from './dialogs/game-dialog.ts';
import type { InputEvents } from './page/input-events.ts';
import type { OutsideInput } from './page/outside.ts';
import { keepAwake, Pulse } from './page-health.ts';
import { PageInput } from './page-input.ts';
import { PageKeyboard } from './page-keyboard.ts';
import { Position, type PositionListener } from './position.ts';
import type { Target } from './target.ts';

const PLACEMENT_CHECK_MS = 500;
const PULSE_MS = 1000;
/** With no capture for this long the bot is resting, and the page is left alone until the next. */
const RESTING_MS = 10_000;
/** A page that unveils its game takes a moment over it. */
const HIDDEN_FOR_MS = 3000;
/** A press that opens a dialog can be told of only to a request that was waiting already. */
const INPUT_REQUESTS = 4;
/** Word of that press may come this much later than word of the dialog. */
const PRESS_LAG_MS = 100;

export interface AttachmentOptions extends Omit<CameraOptions, 'position'>, PositionListener {
  inputLayer: string | undefined;
  dialogs: Dialogs;
  /** The browser has a window, which can be hidden. */
  hasWindow: boolean;
  /** The size that a person's input is reported at. */
  size(): Size;
  onUserInput(input: UserInput): void;
  onInputOutside?(input: OutsideInput): void;
  /** The element, its page or its browser went away. */
  onGone(): void;
}

/** One element of one loaded page, for as long as it lasts: where it is, how it is seen, and how it gets input. */
export class Attachment {
  readonly target: Target;
  readonly position: Position;
  readonly camera: AutoCamera;
  readonly input: DialogInput;
  readonly #options: AttachmentOptions;
  readonly #session: CDPSession;
  readonly #reader = new UserInputReader();
  readonly #dialog: GameDialog;
  readonly #dialogCamera: DialogCamera;
  /** Resolves when what a person did before a dialog has been passed on, as it must be before the dialog is seen. */
  #caughtUp: Promise<void> = Promise.resolve();
  readonly #toldOutside = new Set<OutsideInput['type']>();
  #allShownAt = performance.now();
  #capturedAt = performance.now();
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
    const input = new PageInput({ target, position, keyboard, reader: this.#reader, inputLayer: options.inputLayer });
    this.#dialog = new GameDialog(session, {
      onOpened: () => {
        this.#caughtUp = sleep(PRESS_LAG_MS).then(() => this.#tell(this.#reader.letGo(options.size())));
      },
      onClosed: (keys) => {
        this.input.sendOwedReleases();
        void this.#caughtUp.then(() => this.#tell(keys));
      },
      onAlert: options.onAlert,
    });
    this.input = new DialogInput(input, this.#dialog);
    this.#dialogCamera = new DialogCamera((regionsAt) => camera.capture(regionsAt), this.#dialog);
  }

  static async to(target: Target, options: AttachmentOptions): Promise<Attachment> {
    const session = await target.page.context().newCDPSession(target.page);
    await session.send('Page.enable');
    if (options.hasWindow) await keepAwake(session);
    const position = await Position.of(target, options);
    const camera = await AutoCamera.open(target, { ...options, position });
    await target.agent.evaluate((agent) => agent.watchInput());
    return new Attachment({ target, position, camera, session }, options);
  }

  /** The watches end only by failing, which is how a reload is noticed, to the same address too. */
  watch(): void {
    const { dialogs, onAlert } = this.#options;
    const pulse = new Pulse(this.target, dialogs, onAlert);
    this.#dialog.follow(dialogs, this.target.page);
    if (this.#options.onInputOutside) this.target.watchOutside((input) => this.#tellOutside(input));
    Promise.race([
      this.#every(PLACEMENT_CHECK_MS, () => this.#checkPlace()),
      this.#every(PULSE_MS, async () => (this.#isResting ? pulse.skip() : pulse.feel())),
      this.#watchInput(),
    ]).catch(() => {
      if (!this.#ended) this.#options.onGone();
    });
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    this.#capturedAt = performance.now();
    const capture = await this.#dialogCamera.capture(regionsAt);
    await this.#caughtUp;
    return capture;
  }

  async end(): Promise<void> {
    this.#ended = true;
    await this.#dialog.end().catch(() => {});
    await Promise.allSettled([this.camera.close(), this.#session.detach()]);
  }

  get #isResting(): boolean {
    return performance.now() - this.#capturedAt > RESTING_MS;
  }

  async #every(ms: number, work: () => Promise<void>): Promise<void> {
    for (;;) {
      await sleep(ms, undefined, { ref: false });
      if (this.#ended) return;
      await work();
    }
  }

  async #checkPlace(): Promise<void> {
    if (this.#isResting) {
      this.#allShownAt = Math.max(this.#allShownAt, performance.now());
      return;
    }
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
    const request = (): Promise<HeardEvent[]> => {
      const events = this.target.agent.evaluate((agent) => (agent.events as InputEvents).take());
      // When the page goes, all of them fail, and only the first is being waited for.
      events.catch(() => {});
      return events;
    };
    const requests = Array.from({ length: INPUT_REQUESTS }, request);
    while (!this.#ended) {
      const events = (await requests.shift()) as HeardEvent[];
      requests.push(request());
      this.#tell(events.flatMap((event) => this.#reader.read(event, this.#options.size()) ?? []));
    }
  }

  /** Each press on a thing is a step. Of the rest, once is enough. */
  #tellOutside(input: OutsideInput): void {
    const isStep = input.type === 'pointerdown' && input.on !== undefined;
    if (this.#ended || (!isStep && this.#toldOutside.has(input.type))) return;
    this.#toldOutside.add(input.type);
    this.#options.onInputOutside?.(input);
  }

  #tell(inputs: UserInput[]): void {
    if (!this.#ended) for (const input of inputs) this.#options.onUserInput(input);
  }
}
