import type { Page } from 'playwright-core';
import { flatten, patchOf } from '../../core/frame.ts';
import { intersect, offsetRect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { decodeImage } from '../../vision/image-file.ts';
import { type Capture, frameFrom, type Preview, previewOf, type RegionsAt } from '../stage.ts';
import { withinTime } from '../time-limit.ts';
import type { Placement } from './target.ts';

const SCREENCAST_QUALITY = 95;
const FIRST_FRAME_LIMIT_MS = 3000;
const SCREENSHOT_LIMIT_MS = 4000;
/** A change may be this far along its way to us even when no frame has come. */
const LEAST_SCREENCAST_LAG_MS = 60;

/** An encoded picture of the whole viewport. */
interface Shot {
  bytes: Buffer;
  takenAt: number;
}

export interface ScreenSource {
  latest(): Promise<Shot>;
  close(): Promise<void>;
}

export async function screenshots(page: Page): Promise<ScreenSource> {
  const session = await page.context().newCDPSession(page);
  return {
    async latest() {
      const takenAt = performance.now();
      // Not `page.screenshot`, which clips. A clip corrupts a running screencast, and under an emulated device scale
      // it leaves Chromium sending every later click in a cross-site frame to the wrong place.
      const shot = session.send('Page.captureScreenshot', { format: 'png', optimizeForSpeed: true });
      const { data } = await withinTime(SCREENSHOT_LIMIT_MS, 'a screenshot', shot);
      return { takenAt, bytes: Buffer.from(data, 'base64') };
    },
    close: () => session.detach().catch(() => {}),
  };
}

export async function screencast(page: Page): Promise<ScreenSource> {
  const session = await page.context().newCDPSession(page);
  const close = (): Promise<void> => session.detach().catch(() => {});
  let newest: Shot & { lagMs: number };
  const firstFrame = new Promise<void>((arrived) => {
    session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
      const lagMs = Math.max(0, Date.now() - 1000 * (metadata.timestamp ?? Date.now() / 1000));
      newest = { bytes: Buffer.from(data, 'base64'), takenAt: performance.now() - lagMs, lagMs };
      session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
      arrived();
    });
  });
  try {
    await session.send('Page.startScreencast', { format: 'jpeg', quality: SCREENCAST_QUALITY });
    await withinTime(FIRST_FRAME_LIMIT_MS, "the screencast's first frame", firstFrame);
  } catch (error) {
    await close();
    throw error;
  }
  return {
    // A still page sends no frames, so the last one stays true.
    latest: async () => ({
      bytes: newest.bytes,
      takenAt: Math.max(newest.takenAt, performance.now() - Math.max(newest.lagMs, LEAST_SCREENCAST_LAG_MS)),
    }),
    close,
  };
}

/** The element's part of a picture of the viewport, which may be in CSS or device pixels. What is off screen is black. */
function cutOut(screen: Image, { box, viewport }: Placement): Image {
  const scale = screen.width / viewport.width;
  const [x, y, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height].map((edge) =>
    Math.round(edge * scale),
  );
  const rect = { x, y, width: right - x, height: bottom - y };
  const visible = intersect(rect, wholeOf(screen));
  if (!visible) throw new Error('the canvas is off the screen');
  const part = cropImage(screen, visible);
  const whole = visible.width === rect.width && visible.height === rect.height;
  return whole ? part : flatten(rect, [patchOf(offsetRect(visible, { x: -x, y: -y }), part)]);
}

/** Sees the element as a person does, with whatever lies under and over it. */
export class ScreenCamera {
  readonly #source: ScreenSource;
  readonly #placement: () => Placement;
  #last: { bytes: Buffer; placement: Placement; image: Image } | null = null;

  constructor(source: ScreenSource, placement: () => Placement) {
    this.#source = source;
    this.#placement = placement;
  }

  async picture(): Promise<{ image: Image; takenAt: number }> {
    const { bytes, takenAt } = await this.#source.latest();
    const placement = this.#placement();
    if (this.#last?.bytes !== bytes || this.#last.placement !== placement) {
      this.#last = { bytes, placement, image: cutOut(await decodeImage(bytes), placement) };
    }
    return { image: this.#last.image, takenAt };
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    const { image, takenAt } = await this.picture();
    return { frame: frameFrom(image, regionsAt), takenAt };
  }

  async preview(): Promise<Preview> {
    return previewOf((this.#last ?? (await this.picture())).image);
  }

  close(): Promise<void> {
    return this.#source.close();
  }
}
