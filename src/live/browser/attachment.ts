import { setTimeout as sleep } from 'node:timers/promises';
import type { Action, ActionStatus } from '../../core/bot.ts';
import type { Point, Size } from '../../core/geometry.ts';
import type { PageSettings } from '../../profile/profile.ts';
import { AutoCamera, type CameraOptions } from './auto-camera.ts';
import { type Placement, pointsThrough, samePlace, type Target } from './target.ts';

const PLACEMENT_CHECK_MS = 500;

export interface AttachmentOptions extends Pick<CameraOptions, 'checked' | 'onMethod'> {
  page: PageSettings;
  onMoved(): void;
  onSettled(): void;
  /** As shares of the canvas's width and height. */
  onUserClick(share: Point): void;
  /** The element, its page or its browser went away. */
  onGone(): void;
}

/** One element of one loaded page, for as long as it lasts: where it is, how it is seen, and how it gets input. */
export class Attachment {
  readonly target: Target;
  camera!: AutoCamera;
  readonly #options: AttachmentOptions;
  readonly #heldKeys = new Set<string>();
  #placement: Placement;
  #moving = false;
  #ended = false;

  private constructor(target: Target, placement: Placement, options: AttachmentOptions) {
    this.target = target;
    this.#placement = placement;
    this.#options = options;
  }

  static async to(target: Target, options: AttachmentOptions): Promise<Attachment> {
    const attachment = new Attachment(target, await target.place(), options);
    const { page, checked, onMethod } = options;
    const placement = (): Placement => attachment.#placement;
    attachment.camera = await AutoCamera.open(target, { wanted: page.capture, placement, checked, onMethod });
    return attachment;
  }

  /** Both watches end only by failing, which is how a reload is noticed, to the same address too. */
  watch(): void {
    Promise.race([this.#watchPlacement(), this.#watchClicks()]).catch(() => {
      if (!this.#ended) this.#options.onGone();
    });
  }

  async perform(action: Action, size: Size, inTime: () => boolean): Promise<ActionStatus> {
    const { mouse } = this.target.page;
    const share =
      action.kind === 'click' ? { x: action.x / size.width, y: action.y / size.height } : { x: 0.5, y: 0.5 };
    const points = pointsThrough(this.#placement, share);
    const { x, y } = points[points.length - 1];
    // Nothing has been pressed yet, so a failure this far is as safe as a cover.
    const clear = await (action.kind === 'click' ? mouse.move(x, y) : this.#focus())
      .then(() => this.#isClear(points, action))
      .catch(() => false);
    if (!clear) return 'blocked';
    if (!inTime()) return 'expired';
    if (action.kind === 'key') await this.#holdKey(action.key, action.holdMs);
    else await Promise.all([mouse.down({ button: action.button }), mouse.up({ button: action.button })]);
    return 'done';
  }

  async end(): Promise<void> {
    this.#ended = true;
    await Promise.allSettled([
      this.camera.close(),
      ...[...this.#heldKeys].map((key) => this.target.page.keyboard.up(key)),
    ]);
  }

  async #isClear(points: Point[], { kind }: Action): Promise<boolean> {
    if (this.#moving) return false;
    const { placement, clear, pointerThere } = await this.target.aim(points, this.#options.page.inputLayer);
    this.#notePlacement(placement);
    return clear && !this.#moving && (pointerThere || kind === 'key');
  }

  #focus(): Promise<void> {
    return this.target.element.evaluate((node, inputLayer) => {
      window.focus();
      // A plain canvas takes no focus, so a chat box or a Start button could keep it and get the key.
      const active = document.activeElement as HTMLElement | null;
      const takesKeys = active?.isContentEditable || active?.matches('input, textarea, select, button, a, iframe');
      if (takesKeys && !(inputLayer && active?.matches(inputLayer))) active?.blur();
      (node as HTMLElement).closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
    }, this.#options.page.inputLayer);
  }

  async #holdKey(key: string, holdMs: number): Promise<void> {
    const { keyboard } = this.target.page;
    this.#heldKeys.add(key);
    await keyboard.down(key);
    await sleep(holdMs);
    await keyboard.up(key);
    this.#heldKeys.delete(key);
  }

  #notePlacement(placement: Placement): boolean {
    if (samePlace(placement, this.#placement)) return false;
    this.#placement = placement;
    if (!this.#moving) this.#options.onMoved();
    this.#moving = true;
    return true;
  }

  async #watchPlacement(): Promise<void> {
    while (!this.#ended) {
      await sleep(PLACEMENT_CHECK_MS, undefined, { ref: false });
      const placement = await this.target.place();
      if (this.#ended || this.#notePlacement(placement) || !this.#moving) continue;
      this.#moving = false;
      this.#options.onSettled();
    }
  }

  async #watchClicks(): Promise<void> {
    await this.target.agent.evaluate((agent) => agent.watchPointer());
    while (!this.#ended) this.#options.onUserClick(await this.target.agent.evaluate((agent) => agent.nextClick()));
  }
}
