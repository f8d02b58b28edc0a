import { intersect, offsetRect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { copyPixels, createImage, cropImage, type Image } from '../../core/image.ts';
import { type Channel, channelValue, GREY, OPPONENTS } from './channels.ts';
import { ColourCheck } from './colours.ts';
import { differingDetail, type Relighting } from './detail.ts';
import { FLAT_DEVIATION, type Level, type Pattern, patternOf } from './levels.ts';
import { pointersNear } from './pointer.ts';
import { planesOf } from './pyramid.ts';
import { createStencil, deviationOf, type Stencil, stencilOf } from './stencil.ts';

/** A colour difference is searched in place of grey when its deviation is this many times grey's. */
const COLOUR_LEAD = { sameLight: 3, anyLight: 0.75 };
const MOST_HIDDEN_SHARE = 0.25;
/** Channels are compared on about this many pixels along each side. */
const SAMPLED_SIDE = 200;

function sampleOf(image: Image, channel: Channel): Stencil {
  // An odd step does not fall in with stripes.
  const [stepX, stepY] = [image.width, image.height].map((side) => Math.floor(side / SAMPLED_SIDE) | 1);
  const size = { width: Math.ceil(image.width / stepX), height: Math.ceil(image.height / stepY) };
  return createStencil(size, (x, y) => {
    const at = (y * stepY * image.width + x * stepX) * 4;
    return image.data[at + 3] === 255 ? channelValue(channel, image.data, at) : -1;
  });
}

/** A template at one size, with all that searching for it and confirming it need. */
export class SizedTemplate {
  readonly image: Image;
  readonly #grey: Pattern;
  /** The colour difference that shows the template best. */
  readonly #opponent: { channel: Channel; deviation: number };
  readonly #colours: ColourCheck;
  #opponentPattern: Pattern | undefined;

  constructor(image: Image) {
    this.image = image;
    this.#grey = patternOf(stencilOf(image, GREY), GREY);
    this.#colours = new ColourCheck(image, this.#full);
    const opponents = OPPONENTS.map((channel) => {
      const sample = sampleOf(image, channel);
      const deviation = deviationOf(sample) || 0;
      // Where nothing varies, the strongest colour tells the template from grey surroundings.
      const strength = deviation >= FLAT_DEVIATION ? deviation : Math.abs(sample.sum / sample.count - 128) / 128;
      return { channel, deviation, strength };
    });
    this.#opponent = opponents.reduce((best, next) => (next.strength > best.strength ? next : best));
  }

  get #full(): Level {
    return this.#grey.levels[0];
  }

  get isEmpty(): boolean {
    return this.#full.count === 0;
  }

  get isFlat(): boolean {
    return this.#grey.isFlat && this.#opponent.deviation < FLAT_DEVIATION;
  }

  /** The patterns to search for, until one is found. */
  *patterns(anyLight: boolean): Generator<Pattern> {
    const { channel, deviation } = this.#opponent;
    const lead = anyLight ? COLOUR_LEAD.anyLight : COLOUR_LEAD.sameLight;
    const colourLeads = !this.isFlat && (this.#grey.isFlat || deviation > lead * deviationOf(this.#full));
    if (!colourLeads) yield this.#grey;
    if (colourLeads || this.isFlat) {
      this.#opponentPattern ??= patternOf(stencilOf(this.image, channel), channel);
      yield this.#opponentPattern;
    }
  }

  /** Why `region` of the image is not this template, if it is not. */
  objection(image: Image, region: Rect, tolerance: number, anyLight: boolean): string | undefined {
    const difference = this.#difference(image, region, tolerance, anyLight);
    if (typeof difference !== 'object') return difference;
    const isPointer = this.underPointer(image, region, { ...difference, width: 16, height: 16 }, tolerance, anyLight);
    return isPointer ? undefined : `a detail differs near ${difference.x},${difference.y}`;
  }

  /**
   * The region without a pointer that is near `place`, if it is then this template.
   * @internal
   */
  underPointer(image: Image, region: Rect, place: Rect, tolerance: number, anyLight: boolean): Image | null {
    for (const pointer of pointersNear(image, place)) {
      const mended = this.#withoutPointer(image, region, pointer);
      if (mended && !this.#difference(mended, wholeOf(region), tolerance, anyLight)) return mended;
    }
    return null;
  }

  /** The region, with the template's own pixels where the pointer is. Null if it would hide too much to tell. */
  #withoutPointer(image: Image, region: Rect, pointer: Rect): Image | null {
    const covered = intersect(pointer, region);
    if (!covered || covered.width * covered.height > MOST_HIDDEN_SHARE * region.width * region.height) return null;
    const place = offsetRect(covered, { x: -region.x, y: -region.y });
    const mended = createImage(region);
    copyPixels(image, region, mended, { x: 0, y: 0 });
    copyPixels(this.image, place, mended, place);
    return mended;
  }

  #difference(image: Image, region: Rect, tolerance: number, anyLight: boolean): string | Point | undefined {
    const colours = anyLight ? undefined : this.#colours.objection(image, region, tolerance);
    if (colours) return colours;
    const light = anyLight ? this.#relighting(cropImage(image, region)) : undefined;
    return differingDetail(this.#full, planesOf(image, GREY, region)[0], region, tolerance, light);
  }

  #relighting({ data, width }: Image): Relighting {
    const full = this.#full;
    const seen = createStencil(full, (x, y) =>
      full.mask[y * full.maskStride + x] ? channelValue(GREY, data, (y * width + x) * 4) : -1,
    );
    const gain = deviationOf(full) / Math.max(1, deviationOf(seen));
    return { gain, offset: (full.sum - gain * seen.sum) / full.count };
  }
}
