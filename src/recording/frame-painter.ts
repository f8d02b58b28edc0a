import { flatten, inSamePlaces, type Patch, repaint } from '../core/frame.ts';
import { sameSize, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import type { StoredFrame } from './frame-decoder.ts';

/** Shows whole frames one after another on a single picture, so that each costs only what changed. */
export class FramePainter {
  #shown: { image: Image; layers: readonly Patch[] } | undefined;

  /** Unlike other images, the one returned is painted over by the next call. */
  async show(frame: StoredFrame): Promise<Image> {
    const [before, layers] = [this.#shown, await frame.layers()];
    const places = before?.layers.map(({ rect }) => rect) ?? [];
    const fits = before && sameSize(before.image, frame.size) && inSamePlaces(layers, places);
    const image = fits ? before.image : flatten(frame.size, layers);
    if (fits) repaint(image, wholeOf(image), layers, (at) => layers[at] !== before.layers[at]);
    this.#shown = { image, layers };
    return image;
  }
}
