import { describeError } from '../../core/errors.ts';
import type { PageSettings } from '../../profile/profile.ts';
import type { Capture, Preview, RegionsAt } from '../stage.ts';
import { ReadbackCamera } from './readback-camera.ts';
import { readbackAgrees } from './readback-check.ts';
import { ScreenCamera, screencast, screenshots } from './screen-camera.ts';
import type { Placement, Target } from './target.ts';

/** A page that was still loading at the first check may look otherwise soon after. */
const SECOND_CHECK_AFTER_MS = 8000;
const LEAST_RECHECK_GAP_MS = 2000;

const DIFFERS = "the screen shows something that the canvas's own pixels do not";

function taintedOrThrow(error: unknown): string {
  if (!/tainted|SecurityError/i.test(describeError(error))) throw error;
  return 'the canvas is tainted by a picture from another site';
}

type Method = Exclude<PageSettings['capture'], 'auto'>;

export interface CameraOptions {
  wanted: PageSettings['capture'];
  placement(): Placement;
  /** The regions in which readback must agree with the screen. */
  checked: RegionsAt;
  onMethod(method: Method, reason: string | null): void;
}

/** Uses the quickest way of capture that shows what a person sees: readback, or else screencast, or else screenshots. */
export class AutoCamera {
  readonly #target: Target;
  readonly #options: CameraOptions;
  readonly #readback: ReadbackCamera;
  #screen: ScreenCamera | null = null;
  #checkCount = 0;
  /** `at` is when it ended, and is infinite while it runs. */
  #lastCheck = { at: 0, look: 'opaque' };
  #closed = false;

  private constructor(target: Target, options: CameraOptions) {
    this.#target = target;
    this.#options = options;
    this.#readback = new ReadbackCamera(target);
  }

  static async open(target: Target, options: CameraOptions): Promise<AutoCamera> {
    const camera = new AutoCamera(target, options);
    const { wanted } = options;
    const isCanvas = await target.agent.evaluate((agent) => agent.readback !== null);
    if (wanted === 'screencast' || wanted === 'screenshot') await camera.#useScreen(null);
    else if (!isCanvas) await camera.#useScreen('the element is not a canvas');
    else if (wanted === 'auto') await camera.#check();
    if (!camera.#screen) options.onMethod('readback', null);
    return camera;
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    if (this.#screen) return this.#screen.capture(regionsAt);
    try {
      const capture = await this.#readback.capture(regionsAt);
      // A check that fails for a passing reason is simply made again later.
      if (this.#checkIsDue()) this.#check().catch(() => {});
      return capture;
    } catch (error) {
      // A canvas can be tainted at any time, by the first foreign picture that is drawn on it.
      if (this.#options.wanted !== 'auto') throw error;
      return (await this.#useScreen(taintedOrThrow(error))).capture(regionsAt);
    }
  }

  preview(): Promise<Preview> {
    return (this.#screen ?? this.#readback).preview();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#screen?.close();
  }

  #checkIsDue(): boolean {
    const sinceMs = performance.now() - this.#lastCheck.at;
    if (this.#options.wanted !== 'auto' || sinceMs < LEAST_RECHECK_GAP_MS) return false;
    const { look } = this.#readback;
    const secondLook = this.#checkCount === 1 && sinceMs > SECOND_CHECK_AFTER_MS;
    return secondLook || look === 'blank' || look !== this.#lastCheck.look;
  }

  async #check(): Promise<void> {
    const { placement, checked } = this.#options;
    this.#checkCount++;
    this.#lastCheck = { at: Number.POSITIVE_INFINITY, look: this.#readback.look };
    let screen: ScreenCamera | undefined;
    try {
      screen = new ScreenCamera(await screenshots(this.#target.page), placement);
      const cameras = { readback: new ReadbackCamera(this.#target), screen };
      const problem = await readbackAgrees(cameras, placement(), checked).then(
        (agrees) => (agrees ? null : DIFFERS),
        taintedOrThrow,
      );
      if (problem && !this.#closed && !this.#screen) await this.#useScreen(problem);
    } finally {
      this.#lastCheck.at = performance.now();
      await screen?.close();
    }
  }

  async #useScreen(reason: string | null): Promise<ScreenCamera> {
    const { page } = this.#target;
    const cast = this.#options.wanted === 'screenshot' ? null : await screencast(page).catch(() => null);
    this.#screen = new ScreenCamera(cast ?? (await screenshots(page)), this.#options.placement);
    this.#options.onMethod(cast ? 'screencast' : 'screenshot', reason);
    return this.#screen;
  }
}
