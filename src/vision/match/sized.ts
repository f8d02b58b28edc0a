import type { Rect } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { type Channel, channelValue, GREY, OPPONENTS } from './channels.ts';
import { ColourCheck } from './colours.ts';
import { differingDetail, type Relighting } from './detail.ts';
import { FLAT_DEVIATION, type Level, type Pattern, patternOf } from './levels.ts';
import { planesOf } from './pyramid.ts';
import { createStencil, deviationOf, type Stencil, stencilOf } from './stencil.ts';

/** A colour difference is searched in place of grey when its deviation is this many times grey's. */
const COLOUR_LEAD = { sameLight: 3, anyLight: 0.75 };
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
    const colours = anyLight ? undefined : this.#colours.objection(image, region, tolerance);
    if (colours) return colours;
    const light = anyLight ? this.#relighting(cropImage(image, region)) : undefined;
    const detail = differingDetail(this.#full, planesOf(image, GREY, region)[0], region, tolerance, light);
    return detail && `a detail differs near ${detail.x},${detail.y}`;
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
