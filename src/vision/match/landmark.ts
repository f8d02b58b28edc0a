import { type Frame, PatchFrame, patchOf } from '../../core/frame.ts';
import {
  contains,
  formatSize,
  growRect,
  intersect,
  offsetRect,
  type Rect,
  type Size,
  sameRect,
  sameSize,
  scaleRect,
  wholeOf,
} from '../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../core/image.ts';
import { fitFrame, resizeImage } from '../../core/resample.ts';
import { bestMatch, DEFAULT_THRESHOLD, type Match, type MatchOptions, Template } from './index.ts';
import { Strokes } from './strokes.ts';

/** A window that is being dragged passes through many sizes, of which only the last few matter. */
const KEPT_SIZES = 4;

/** Comparing strokes is slow, and a piece of screen this large is never just a caption. */
const MOST_STROKE_PIXELS = 250_000;

type Criteria = Pick<MatchOptions, 'threshold' | 'tolerance'>;

interface Prepared {
  template: Template;
  strokes: Strokes | null;
}

export interface LandmarkMatch extends Match {
  /** Its letters and icons were found, while the scenery around them differs. */
  byStrokes?: boolean;
}

export interface LandmarkPlace {
  /** The size of the screen that the picture was cut from. */
  sourceSize: Size;
  /** Where it was on that screen. Without this it may be anywhere. */
  region?: Rect;
}

/** Where a landmark is sought on a canvas of `size`, given a margin in that canvas's pixels. */
export function landmarkArea({ region, sourceSize }: LandmarkPlace, size: Size, margin: number): Rect {
  const whole = wholeOf(size);
  return (region && intersect(growRect(scaleRect(region, sourceSize, size, true), margin), whole)) ?? whole;
}

function prepare(picture: Image): Prepared {
  const isSmall = picture.width * picture.height <= MOST_STROKE_PIXELS;
  return { template: new Template(picture), strokes: isSmall ? new Strokes(picture) : null };
}

/** The matcher's answer, unless it is a miss whose strokes are all there, at its best place or at `home`. */
function search(
  { template, strokes }: Prepared,
  image: Image,
  home: Rect | undefined,
  criteria: Criteria,
): LandmarkMatch {
  const { threshold = DEFAULT_THRESHOLD, tolerance = 1 } = criteria;
  // Two screens may differ by no more than a lit tab or a badge.
  const best = bestMatch(template, image, { ...criteria, exact: true });
  if (best.found || !strokes) return best;
  const places = [best.region, ...(home && !sameRect(home, best.region) ? [home] : [])];
  for (const region of places.filter((place) => sameSize(place, template) && contains(wholeOf(image), place))) {
    const score = strokes.agreement(image, region, tolerance);
    if (score > 0 && score >= threshold) return { found: true, byStrokes: true, score, region, scale: 1 };
  }
  return best;
}

/** A piece of a screen, sought near its own place in frames of any resolution. */
export class Landmark {
  readonly #picture: Image;
  readonly #place: LandmarkPlace;
  readonly #prepared = new Map<string, Prepared | null>();

  constructor(picture: Image, place: LandmarkPlace) {
    this.#picture = place.region ? resizeImage(picture, place.region) : picture;
    this.#place = place;
  }

  /** Preparing a large picture is slow, so do it before the first frame when the frames' size is known. */
  prepare(size: Size): void {
    this.#templateAt(this.#comparedSize(size, size));
  }

  /** `area`, and the match's region, are in the frame's pixels. */
  find(frame: Frame, area: Rect, criteria: Criteria = {}): LandmarkMatch {
    const captured = frame.unscaled ?? frame;
    const size = this.#comparedSize(frame.size, captured.size);
    const window = scaleRect(area, frame.size, size);
    const image = fitFrame(captured, size).crop(window);
    const template = this.#templateAt(size);
    if (!image || !template) {
      const reason = image ? `nothing is left of it at ${formatSize(size)}` : 'the region was not captured';
      return { found: false, score: 0, region: area, scale: 1, reason };
    }
    const { region, sourceSize } = this.#place;
    const home = region && offsetRect(scaleRect(region, sourceSize, size), { x: -window.x, y: -window.y });
    const best = search(template, image, home, criteria);
    const place = offsetRect(best.region, window);
    const reason = best.reason?.replace(/near (\d+),(\d+)/, (_, x, y) => {
      const spot = scaleRect(
        { x: window.x + Number(x), y: window.y + Number(y), width: 1, height: 1 },
        size,
        frame.size,
      );
      return `near ${spot.x},${spot.y}`;
    });
    return { ...best, region: scaleRect(place, size, frame.size, true), reason };
  }

  /** Enlarging either side would set a blurred picture against a sharp one, so both meet at the smallest size. */
  #comparedSize(...sizes: Size[]): Size {
    const all = [this.#place.sourceSize, ...sizes];
    return { width: Math.min(...all.map(({ width }) => width)), height: Math.min(...all.map(({ height }) => height)) };
  }

  #templateAt(size: Size): Prepared | null {
    const key = formatSize(size);
    if (!this.#prepared.has(key)) {
      if (this.#prepared.size >= KEPT_SIZES) this.#prepared.clear();
      const picture = this.#pictureAt(size);
      const isEmpty = !picture?.data.some((value, at) => at % 4 === 3 && value === 255);
      this.#prepared.set(key, picture && !isEmpty ? prepare(picture) : null);
    }
    return this.#prepared.get(key) ?? null;
  }

  /** The picture is scaled as a part of its screen, so that its pixels fall where the frame's do. */
  #pictureAt(size: Size): Image | null {
    const { sourceSize, region = wholeOf(this.#picture) } = this.#place;
    const clear = growRect(
      region,
      Math.ceil(Math.max(sourceSize.width / size.width, sourceSize.height / size.height)) + 2,
    );
    const padded = createImage(clear);
    copyPixels(this.#picture, wholeOf(region), padded, { x: region.x - clear.x, y: region.y - clear.y });
    const screen = new PatchFrame(sourceSize, [patchOf(clear, padded)]);
    return fitFrame(screen, size).crop(scaleRect(region, sourceSize, size));
  }
}
