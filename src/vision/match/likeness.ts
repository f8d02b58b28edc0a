import { type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { channelValue, GREY } from './channels.ts';
import { ColourCheck } from './colours.ts';
import { differingDetail, type Relighting } from './detail.ts';
import { fullLevel, type Level } from './levels.ts';
import { planeOfCrop, planesOf } from './pyramid.ts';
import { deviationOf, stencilOf } from './stencil.ts';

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

  #relighting({ data, width, height }: Image): Relighting {
    const grey = this.#grey;
    let sum = 0;
    let squares = 0;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const value = channelValue(GREY, data, (y * width + x) * 4) & grey.mask[y * grey.maskStride + x];
        sum += value;
        squares += value * value;
      }
    }
    const gain = deviationOf(grey) / Math.max(1, deviationOf({ count: grey.count, sum, squares }));
    return { gain, offset: (grey.sum - gain * sum) / grey.count };
  }
}
