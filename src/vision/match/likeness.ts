import { type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { channelValue, GREY } from './channels.ts';
import { ColourCheck } from './colours.ts';
import { differingDetail, type Relighting } from './detail.ts';
import { fullLevel, type Level } from './levels.ts';
import { planeOfCrop, planesOf } from './pyramid.ts';
import { createStencil, deviationOf, stencilOf } from './stencil.ts';

/** How a place differs from a picture: overall, in words, or in the detail at a point. */
export type Difference = string | Point;

export const describeDifference = (difference: Difference): string =>
  typeof difference === 'string' ? difference : `a detail differs near ${difference.x},${difference.y}`;

/** The confirming pass for one picture: its colours, and then its details. */
export class Likeness {
  readonly #grey: Level;
  readonly #colours: ColourCheck;

  constructor(picture: Image, grey: Level = fullLevel(stencilOf(picture, GREY))) {
    this.#grey = grey;
    this.#colours = new ColourCheck(picture, grey);
  }

  differenceAt(image: Image, region: Rect, tolerance: number, anyLight: boolean): Difference | undefined {
    const colours = anyLight ? undefined : this.#colours.objection(image, region, tolerance);
    if (colours) return colours;
    const light = anyLight ? this.#relighting(cropImage(image, region)) : undefined;
    return differingDetail(this.#grey, planesOf(image, GREY, region)[0], region, tolerance, light);
  }

  /** For a crop of the picture's own size, which is not looked at again. */
  differenceIn(crop: Image, tolerance: number, anyLight = false): Difference | undefined {
    const colours = anyLight ? undefined : this.#colours.objection(crop, wholeOf(crop), tolerance);
    if (colours) return colours;
    const light = anyLight ? this.#relighting(crop) : undefined;
    return differingDetail(this.#grey, planeOfCrop(crop, GREY), wholeOf(crop), tolerance, light);
  }

  #relighting({ data, width }: Image): Relighting {
    const grey = this.#grey;
    const seen = createStencil(grey, (x, y) =>
      grey.mask[y * grey.maskStride + x] ? channelValue(GREY, data, (y * width + x) * 4) : -1,
    );
    const gain = deviationOf(grey) / Math.max(1, deviationOf(seen));
    return { gain, offset: (grey.sum - gain * seen.sum) / grey.count };
  }
}
