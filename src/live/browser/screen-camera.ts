import { flatten, patchOf } from '../../core/frame.ts';
import { intersect, offsetRect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { decodeImage } from '../../vision/image-file.ts';
import { type Capture, frameFrom, type Preview, previewOf, type RegionsAt } from '../stage.ts';
import type { ScreenSource } from './screen-sources.ts';
import type { Placement } from './target.ts';

/** The element's part of a picture of the viewport, which may be in CSS or device pixels. What is off screen is black. */
function cutOut(screen: Image, { box, viewport }: Placement): Image {
  const scale = screen.width / viewport.width;
  const [x, y, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height].map((edge) =>
    Math.round(edge * scale),
  );
  const rect = { x, y, width: right - x, height: bottom - y };
  const visible = intersect(rect, wholeOf(screen));
  if (!visible) throw new Error('the game is hidden, or off the screen');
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
