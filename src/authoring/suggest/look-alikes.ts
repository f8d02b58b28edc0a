import type { Rect, Size } from '../../core/geometry.ts';
import { type Image, samePixels } from '../../core/image.ts';
import { fitFrame, resizeImage } from '../../core/resample.ts';
import type { Recording } from '../../recording/recording.ts';

/** A larger crop is compared, and shown, at about this many pixels. */
const MOST_PIXELS = 12_000;
const MOST_GROUPS = 600;
/** A pixel has changed once a channel moves by more than `level`. Crops are alike up to `share` of such pixels. */
const TOLERANCES = {
  strict: { level: 12, share: 0 },
  normal: { level: 48, share: 0.001 },
  loose: { level: 96, share: 0.01 },
};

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
  /** The first at its own size, if that is larger. */
  whole: Image;
  /** The member that is least like the first, if any differs, for a person to check the group by. */
  oddest: { image: Image; difference: number } | null;
}

function shrunk(image: Image): Image {
  const scale = Math.sqrt(MOST_PIXELS / (image.width * image.height));
  if (scale >= 1) return image;
  return resizeImage(image, { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
}

/** The sum of the differences, or null if the two are not alike. */
function difference(a: Image, b: Image, tolerance: Tolerance): number | null {
  if (a.width !== b.width || a.height !== b.height) return null;
  const { level, share } = TOLERANCES[tolerance];
  let allowed = share * a.width * a.height;
  let sum = 0;
  // Starting in the middle, where a value is drawn, tells most pairs apart within a row or two.
  const middle = (a.height >> 1) * a.width * 4;
  for (let step = 0; step < a.data.length; step += 4) {
    const at = (middle + step) % a.data.length;
    const change = Math.max(
      Math.abs(a.data[at] - b.data[at]),
      Math.abs(a.data[at + 1] - b.data[at + 1]),
      Math.abs(a.data[at + 2] - b.data[at + 2]),
    );
    if (change > level && --allowed < 0) return null;
    sum += change;
  }
  return sum;
}

/** Every frame is compared with its group's first picture, so a slow fade cannot carry a group along. */
export class Grouper {
  readonly groups: Group[] = [];
  /** Frames that fitted no group, once there were too many to make another. */
  leftOut = 0;
  readonly #tolerance: Tolerance;
  readonly #open = new Map<string, { crop: Image; group: Group; stretch: Stretch }>();

  constructor(tolerance: Tolerance) {
    this.#tolerance = tolerance;
  }

  add(field: string, ms: number, crop: Image | null): void {
    const open = this.#open.get(field);
    if (open) open.stretch.toMs = Math.max(open.stretch.toMs, ms);
    this.#open.delete(field);
    if (!crop) return;
    const group = open && samePixels(open.crop, crop) ? open.group : this.#groupFor(crop, open?.group);
    if (!group) return;
    const stretch = group === open?.group ? open.stretch : { field, fromMs: ms, toMs: ms };
    if (stretch !== open?.stretch) group.stretches.push(stretch);
    stretch.toMs = ms + 1;
    group.frames++;
    this.#open.set(field, { crop, group, stretch });
  }

  #groupFor(whole: Image, likely: Group | undefined): Group | null {
    const image = shrunk(whole);
    for (const group of likely ? [likely, ...this.groups] : this.groups) {
      const apart = difference(group.first, image, this.#tolerance);
      if (apart === null) continue;
      if (apart > (group.oddest?.difference ?? 0)) group.oddest = { image, difference: apart };
      return group;
    }
    if (this.groups.length >= MOST_GROUPS) {
      this.leftOut++;
      return null;
    }
    this.groups.push({ first: image, whole, oddest: null, stretches: [], frames: 0 });
    return this.groups[this.groups.length - 1];
  }
}

export interface Grouping {
  size: Size;
  fields: readonly { name: string; region: Rect }[];
  tolerance: Tolerance;
}

/** Splits fields into stretches whose pixels stay the same, and groups them. The longest-seen group comes first. */
export async function groupLookAlikes(
  recording: Recording,
  { size, fields, tolerance }: Grouping,
  onProgress?: (share: number) => void,
): Promise<{ groups: Group[]; leftOut: number }> {
  const grouper = new Grouper(tolerance);
  for await (const { ms, frame } of recording.frames()) {
    const fitted = fitFrame(frame, size);
    for (const { name, region } of fields) grouper.add(name, ms, fitted.crop(region));
    onProgress?.(ms / recording.durationMs);
  }
  return { groups: grouper.groups.toSorted((a, b) => b.frames - a.frames), leftOut: grouper.leftOut };
}
