import type { BrowserMethod } from '../../core/capturing.ts';
import { describeError } from '../../core/errors.ts';
import type { Capture, Preview, RegionsAt } from '../stage.ts';
import type { Position } from './position.ts';
import { ReadbackCamera } from './readback-camera.ts';
import { blankOnScreen, readbackAgrees } from './readback-check.ts';
import { ScreenCamera } from './screen-camera.ts';
import { screencast, screenshots } from './screen-sources.ts';
import { samePlace, type Target } from './target.ts';

/** A page that was still loading at the first check may look otherwise soon after. */
const SECOND_CHECK_AFTER_MS = 8000;
const LEAST_RECHECK_GAP_MS = 2000;
/** A game may begin to draw between a blank read and its screenshot, but not twice in this time. */
const LEAST_MISS_GAP_MS = 5000;
const NOTHING_DRAWN_MS = 5000;

const DIFFERS = "the screen shows something that the canvas's own pixels do not";
const DRAWS_ON_CHANGE = 'the canvas keeps no pixels between one drawing and the next';

function taintedOrThrow(error: unknown): string {
  if (!/tainted|SecurityError/i.test(describeError(error))) throw error;
  return 'the canvas is tainted by a picture from another site';
}

export interface CameraOptions {
  wanted: BrowserMethod | 'auto';
  /** What `auto` chose before, and why. It is kept for as long as it gives a picture at all. */
  chosen?: { method: BrowserMethod; reason: string };
  position: Pick<Position, 'placement' | 'shown'>;
  /** The regions in which readback must agree with the screen. */
  checked: RegionsAt;
  onMethod(method: BrowserMethod, reason: string | null): void;
  onAlert(text: string): void;
}

/** Uses the quickest way of capture that shows what a person sees: readback, or else screencast, or else screenshots. */
export class AutoCamera {
  readonly #target: Target;
  readonly #options: CameraOptions;
  readonly #readback: ReadbackCamera;
  readonly #openedAt = performance.now();
  readonly #alerted = new Set<string>();
  #screen: Promise<ScreenCamera> | null = null;
  #checkCount = 0;
  /** `at` is when it ended, and is infinite while it runs. */
  #lastCheck = { at: 0, look: 'opaque' };
  #missedAt = Number.NEGATIVE_INFINITY;
  #everDrawn = false;
  #closed = false;

  private constructor(target: Target, options: CameraOptions) {
    this.#target = target;
    this.#options = options;
    this.#readback = new ReadbackCamera(target);
  }

  static async open(target: Target, options: CameraOptions): Promise<AutoCamera> {
    const camera = new AutoCamera(target, options);
    const { wanted, chosen } = options;
    const { method, reason } = wanted === 'auto' && chosen ? chosen : { method: wanted, reason: null };
    const isCanvas = await target.agent.evaluate((agent) => agent.readback !== null);
    if (method === 'screencast' || method === 'screenshot') await camera.#useScreen(reason, method);
    else if (!isCanvas) await camera.#useScreen(target.wholePage ? null : 'the element is not a canvas');
    else if (wanted === 'auto') await camera.#capture(options.checked).then(() => camera.#check());
    if (!camera.seesScreen) options.onMethod('readback', reason);
    return camera;
  }

  get seesScreen(): boolean {
    return this.#screen !== null;
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    const capture = await this.#capture(regionsAt);
    // A check that fails for a passing reason is simply made again later.
    if (this.#checkIsDue()) this.#check().catch(() => {});
    return capture;
  }

  async preview(): Promise<Preview> {
    return ((await this.#screen) ?? this.#readback).preview();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await (await this.#screen)?.close();
  }

  async #capture(regionsAt: RegionsAt): Promise<Capture> {
    if (this.#screen) return (await this.#screen).capture(regionsAt);
    const read = await this.#read(regionsAt).catch((error) => {
      // A canvas can be tainted at any time, by the first foreign picture that is drawn on it.
      if (this.#options.wanted !== 'auto') throw error;
      return taintedOrThrow(error);
    });
    return typeof read === 'string' ? (await this.#useScreen(read)).capture(regionsAt) : read;
  }

  /** A capture by readback, or the reason why that will not do. A blank one is believed only if the screen agrees. */
  async #read(regionsAt: RegionsAt): Promise<Capture | string> {
    const isUndrawn = (): boolean => this.#readback.look === 'undrawn';
    const capture = await this.#readback.capture(regionsAt);
    if (this.#readback.look === 'layered' && this.#mayLeaveFor(DIFFERS)) return DIFFERS;
    this.#everDrawn ||= !isUndrawn();
    if (!isUndrawn() || this.#alerted.has(DRAWS_ON_CHANGE)) return capture;

    const { image } = await this.#withScreenshots((screen) => screen.picture());
    if (blankOnScreen(capture.frame, image, this.#options.position.shown)) {
      if (!this.#everDrawn && performance.now() - this.#openedAt > NOTHING_DRAWN_MS)
        this.#alertOnce('Nothing has been drawn on the canvas yet. A game for WebGPU may need flags in page.args');
      return capture;
    }
    const again = await this.#readback.capture(regionsAt);
    const byChance = !isUndrawn() && performance.now() - this.#missedAt > LEAST_MISS_GAP_MS;
    this.#missedAt = performance.now();
    return !byChance && this.#mayLeaveFor(DRAWS_ON_CHANGE) ? DRAWS_ON_CHANGE : again;
  }

  /** Whether readback is given up for this reason. Where it must be kept, that is an alert. */
  #mayLeaveFor(reason: string): boolean {
    const { wanted, chosen } = this.#options;
    if (wanted === 'auto' && (!chosen || reason !== DIFFERS)) return true;
    // Whoever asks for readback wants the canvas's own pixels.
    if (wanted !== 'auto' && reason === DIFFERS) return false;
    const why = wanted === 'auto' ? chosen?.reason : 'page.capture asks for it';
    this.#alertOnce(`Readback is kept, as ${why}, but ${reason}`, reason);
    return false;
  }

  #alertOnce(text: string, topic: string = text): void {
    if (!this.#alerted.has(topic)) this.#options.onAlert(text);
    this.#alerted.add(topic);
  }

  #checkIsDue(): boolean {
    const sinceMs = performance.now() - this.#lastCheck.at;
    if (this.#screen || this.#options.wanted !== 'auto' || sinceMs < LEAST_RECHECK_GAP_MS) return false;
    const { look } = this.#readback;
    const secondLook = this.#checkCount === 1 && sinceMs > SECOND_CHECK_AFTER_MS;
    return secondLook || look === 'blank' || look !== this.#lastCheck.look;
  }

  async #check(): Promise<void> {
    if (this.#screen) return;
    const { position, checked } = this.#options;
    this.#checkCount++;
    this.#lastCheck = { at: Number.POSITIVE_INFINITY, look: this.#readback.look };
    try {
      const readback = new ReadbackCamera(this.#target);
      const { placement, shown } = position;
      const agrees = await this.#withScreenshots((screen) => readbackAgrees({ readback, screen }, shown, checked));
      // A screenshot of a canvas on the move is cut in the wrong place.
      if (agrees || this.#closed || !samePlace(await this.#target.place(), placement)) return;
      if (this.#mayLeaveFor(DIFFERS)) await this.#useScreen(DIFFERS);
    } catch (error) {
      await this.#useScreen(taintedOrThrow(error));
    } finally {
      this.#lastCheck.at = performance.now();
    }
  }

  async #withScreenshots<Result>(work: (screen: ScreenCamera) => Promise<Result>): Promise<Result> {
    const screen = new ScreenCamera(await screenshots(this.#target.page), () => this.#options.position.placement);
    return work(screen).finally(() => screen.close());
  }

  #useScreen(reason: string | null, method: BrowserMethod = 'screencast'): Promise<ScreenCamera> {
    const open = async (): Promise<ScreenCamera> => {
      const { page } = this.#target;
      const cast = method === 'screencast' ? await screencast(page).catch(() => null) : null;
      const camera = new ScreenCamera(cast ?? (await screenshots(page)), () => this.#options.position.placement);
      const failed = !cast && method === 'screencast';
      this.#options.onMethod(cast ? 'screencast' : 'screenshot', failed ? 'the screencast sent no picture' : reason);
      return camera;
    };
    this.#screen ??= open();
    return this.#screen;
  }
}
