import { intersect, offsetRect, type Rect } from '../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../core/image.ts';
import { type Channel, channelValue, GREY, OPPONENTS } from './channels.ts';
import { FLAT_DEVIATION, type Level, type Pattern, patternOf } from './levels.ts';
import { describeDifference, Likeness } from './likeness.ts';
import { Looks } from './looks/index.ts';
import { pointersNear } from './pointer.ts';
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
  readonly likeness: Likeness;
  readonly #grey: Pattern;
  /** The colour difference that shows the template best. */
  readonly #opponent: { channel: Channel; deviation: number };
  #looks: Looks | undefined;
  #opponentPattern: Pattern | undefined;

  constructor(image: Image) {
    this.image = image;
    this.#grey = patternOf(stencilOf(image, GREY), GREY);
    this.likeness = new Likeness(image, this.#full);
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

  get looks(): Looks {
    this.#looks ??= new Looks(this.image, this.likeness);
    return this.#looks;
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
    const difference = this.likeness.differenceAt(image, region, tolerance, anyLight);
    if (typeof difference !== 'object') return difference;
    const isPointer = this.underPointer(image, region, { ...difference, width: 16, height: 16 }, tolerance, anyLight);
    return isPointer ? undefined : describeDifference(difference);
  }

  /**
   * The region without a pointer that is near `place`, if it is then this template.
   * @internal
   */
  underPointer(image: Image, region: Rect, place: Rect, tolerance: number, anyLight: boolean): Image | null {
    for (const pointer of pointersNear(image, place)) {
      const mended = this.#withoutPointer(image, region, pointer);
      if (mended && !this.likeness.differenceIn(mended, tolerance, anyLight)) return mended;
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
}
