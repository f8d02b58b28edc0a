import { PatchFrame } from '../../core/frame.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { type Image, samePixels } from '../../core/image.ts';
import { fitFrame, resizeImage } from '../../core/resample.ts';
import type { Recording } from '../../recording/recording.ts';

/** A larger crop is compared, and shown, at about this many pixels. */
const MOST_PIXELS = 12_000;
const MOST_GROUPS = 600;
/**
 * A pixel has changed once a channel moves by more than `level`, or by that share of the pictures' contrast if it is
 * less. Crops are alike up to `share` of such pixels, so long as no `patch` of them touch: noise is scattered, and a
 * stroke is not.
 */
const TOLERANCES = {
  strict: { level: 12, ofContrast: 1, share: 0, patch: 1 },
  normal: { level: 48, ofContrast: 0.3, share: 0.001, patch: 3 },
  loose: { level: 96, ofContrast: 0.45, share: 0.01, patch: 3 },
};
/** A whole picture always has something moving in it, so it is compared this small, and by how much of it has changed. */
const SCENE_PIXELS = 576;
const SCENE_TOLERANCES = {
  strict: { level: 12, ofContrast: 1, share: 0.005, patch: Number.POSITIVE_INFINITY },
  normal: { level: 24, ofContrast: 1, share: 0.02, patch: Number.POSITIVE_INFINITY },
  loose: { level: 24, ofContrast: 1, share: 0.05, patch: Number.POSITIVE_INFINITY },
};
const LEAST_LEVEL = 12;
const ODD_ONES = 2;

export type Tolerance = keyof typeof TOLERANCES;

export interface Stretch {
  field: string;
  fromMs: number;
  toMs: number;
}

/** Stretches that show the same picture. It owes nothing to the bot, so that labels made from it do not either. */
export interface Group {
  stretches: Stretch[];
  frames: number;
  first: Image;
  compared: ComparedCrop;
  /** The first at its own size, if that is larger. */
  whole: Image;
  /** The members that are least like the first, for a person to check the group by. Each is of another stretch. */
  odd: { image: Image; difference: number; stretch: Stretch }[];
}

/** A crop as it is compared. */
interface ComparedCrop {
  image: Image;
  contrast: number;
}

function comparedCropOf(image: Image): ComparedCrop {
  const [least, most] = [new Uint8Array(4).fill(255), new Uint8Array(4)];
  for (let at = 0; at < image.data.length; at++) {
    least[at & 3] = Math.min(least[at & 3], image.data[at]);
    most[at & 3] = Math.max(most[at & 3], image.data[at]);
  }
  return { image, contrast: Math.max(...most.map((level, channel) => level - least[channel])) };
}

function shrunk(image: Image, pixels: number): Image {
  const scale = Math.sqrt(pixels / (image.width * image.height));
  if (scale >= 1) return image;
  return resizeImage(image, { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
}

/** The sum of the differences, or null if the two are not alike. */
function difference(
  { image: a, contrast }: ComparedCrop,
  { image: b, contrast: other }: ComparedCrop,
  { ofContrast, share, patch, level: mostLevel }: (typeof TOLERANCES)[Tolerance],
): number | null {
  if (a.width !== b.width || a.height !== b.height) return null;
  const level = Math.max(LEAST_LEVEL, Math.min(mostLevel, ofContrast * Math.max(contrast, other)));
  const changeAt = (at: number): number =>
    Math.max(
      Math.abs(a.data[at] - b.data[at]),
      Math.abs(a.data[at + 1] - b.data[at + 1]),
      Math.abs(a.data[at + 2] - b.data[at + 2]),
    );
  const row = a.width * 4;
  const around = [-row - 4, -row, -row + 4, -4, 0, 4, row - 4, row, row + 4];
  let allowed = share * a.width * a.height;
  let sum = 0;
  // Starting in the middle, where a value is drawn, tells most pairs apart within a row or two.
  const middle = (a.height >> 1) * row;
  for (let step = 0; step < a.data.length; step += 4) {
    const at = (middle + step) % a.data.length;
    const change = changeAt(at);
    if (change > level && (--allowed < 0 || around.filter((by) => changeAt(at + by) > level).length >= patch))
      return null;
    sum += change;
  }
  return sum;
}

/** Every frame is compared with its group's first picture, so a slow fade cannot carry a group along. */
export class Grouper {
  readonly groups: Group[] = [];
  /** Frames that fitted no group, once there were too many to make another. */
  leftOut = 0;
  readonly #tolerance: (typeof TOLERANCES)[Tolerance];
  readonly #comparedPixels: number;
  readonly #open = new Map<string, { crop: Image; group: Group; stretch: Stretch }>();

  constructor(tolerance: Tolerance, areScenes = false) {
    this.#tolerance = (areScenes ? SCENE_TOLERANCES : TOLERANCES)[tolerance];
    this.#comparedPixels = areScenes ? SCENE_PIXELS : Number.POSITIVE_INFINITY;
  }

  add(field: string, ms: number, crop: Image | null): void {
    const open = this.#open.get(field);
    if (open) open.stretch.toMs = Math.max(open.stretch.toMs, ms);
    this.#open.delete(field);
    if (!crop) return;
    const found = open && samePixels(open.crop, crop) ? { group: open.group } : this.#groupFor(crop, open?.group);
    if (!found) return;
    const { group, image, apart } = found;
    const stretch = group === open?.group ? open.stretch : { field, fromMs: ms, toMs: ms };
    if (stretch !== open?.stretch) group.stretches.push(stretch);
    stretch.toMs = ms + 1;
    group.frames++;
    this.#open.set(field, { crop, group, stretch });
    if (!image || !apart) return;
    const ranked = [...group.odd, { image, difference: apart, stretch }].sort((a, b) => b.difference - a.difference);
    group.odd = ranked
      .filter((one, at) => ranked.findIndex((other) => other.stretch === one.stretch) === at)
      .slice(0, ODD_ONES);
  }

  #groupFor(whole: Image, likely: Group | undefined): { group: Group; image?: Image; apart?: number } | null {
    const image = shrunk(whole, MOST_PIXELS);
    const compared = comparedCropOf(shrunk(image, this.#comparedPixels));
    for (const group of likely ? [likely, ...this.groups] : this.groups) {
      const apart = difference(group.compared, compared, this.#tolerance);
      if (apart !== null) return { group, image, apart };
    }
    if (this.groups.length >= MOST_GROUPS) {
      this.leftOut++;
      return null;
    }
    this.groups.push({
      first: image,
      compared,
      whole: this.#comparedPixels === SCENE_PIXELS ? image : whole,
      odd: [],
      stretches: [],
      frames: 0,
    });
    return { group: this.groups[this.groups.length - 1] };
  }
}

export interface Grouping {
  size: Size;
  fields: readonly { name: string; region: Rect }[];
  tolerance: Tolerance;
  /** Only these are grouped, to split a group. */
  within?: Stretch[];
  /** The fields are whole pictures, such as a game's screens. */
  areScenes?: boolean;
}

/** Splits fields into stretches whose pixels stay the same, and groups them. The longest-seen group comes first. */
export async function groupLookAlikes(
  recording: Recording,
  { size, fields, tolerance, within, areScenes }: Grouping,
  onProgress?: (share: number) => void,
): Promise<{ groups: Group[]; leftOut: number }> {
  const grouper = new Grouper(tolerance, areScenes);
  for (const { ms, stored } of recording.storedFrames()) {
    const here = within?.filter(({ fromMs, toMs }) => fromMs <= ms && ms < toMs).map(({ field }) => field);
    // A recording of regions has the whole picture only as a person is shown it.
    const load = async (): Promise<PatchFrame> => (areScenes ? PatchFrame.of(await stored.picture()) : stored.load());
    const fitted = here?.length === 0 ? null : fitFrame(await load(), size);
    for (const { name, region } of fields)
      grouper.add(name, ms, fitted && (here?.includes(name) ?? true) ? fitted.crop(region) : null);
    onProgress?.(ms / recording.durationMs);
  }
  return { groups: grouper.groups.toSorted((a, b) => b.frames - a.frames), leftOut: grouper.leftOut };
}
