// The other looks that games give a picture. Each is undone, and what is left must pass the usual confirming.
import { type Point, type Rect, sameRect, wholeOf } from '../../../core/geometry.ts';
import { copyPixels, cropImage, type Image } from '../../../core/image.ts';
import { type Difference, Likeness } from '../likeness.ts';
import type { Change } from '../options.ts';
import { withoutBadge } from './badge.ts';
import { coreOf } from './core.ts';
import { type Edge, edgesOf } from './edges.ts';
import { greysOf, hasNoColour } from './grey.ts';
import { partsOf, withPartsMoved } from './parts.ts';
import { fittedPose, type Pose, scaledBack } from './pulse.ts';
import { withoutScenery } from './scenery.ts';
import { type Placing, placingOf, sketchOf } from './sketch.ts';
import { withoutTint } from './tint.ts';
import { greyAt, hueGap, marksOf, meanColour, strengthOf, type Tones, tonesIn, tonesOf } from './tones.ts';

/** A larger picture is a piece of a screen, and no control. */
export const MOST_CONTROL_PIXELS = 100_000;
/** In levels: no look moves a picture's ground further. */
const FURTHEST_GROUND = { grey: 90, colour: 50 };
/** Whatever its look, this share of the ground stays this near to its mean. */
const EVEN_GROUND = { share: 0.6, shareOfContrast: 0.25 };
/** A caption with less of its contrast than this is faded, however thin it is. */
const LEAST_STRENGTH = 0.7;
/** Undoing a tint or scenery takes a little of any real difference with it, so what is left is held to less. */
const UNDONE = 0.85;
const FITTED_EDGES = { count: 200, share: 0.15 };
/** To be judged, another size must score this high, and make up this share of what the picture's own size lacks. */
const RESIZED = { leastScore: 0.9, leastGain: 0.33 };

export interface Look {
  despite: Change[];
  /** Two pictures that agree, now that the changes are undone. */
  wanted: Image;
  seen: Image;
}

export class Looks {
  readonly isGrey: boolean;
  readonly #picture: Image;
  readonly #likeness: Likeness;
  readonly #tones: Tones | null;
  #core: Rect | undefined;
  #sketch: Edge[] | undefined;
  readonly #fittedEdges = new Map<'whole' | 'core', Edge[]>();
  #parts: ReturnType<typeof partsOf> | undefined;

  constructor(picture: Image, likeness: Likeness) {
    this.#picture = picture;
    this.#likeness = likeness;
    this.isGrey = hasNoColour(picture);
    this.#tones = picture.width * picture.height <= MOST_CONTROL_PIXELS ? tonesOf(picture) : null;
  }

  get #coreRect(): Rect {
    this.#core ??= this.#tones ? coreOf(this.#picture, this.#tones) : wholeOf(this.#picture);
    return this.#core;
  }

  /** A quick test that spares most places the rest. The region need only be about right. */
  mayBeAt(image: Image, region: Rect): boolean {
    if (!this.#tones) return this.isGrey;
    const { dark, ground, light } = this.#tones;
    const seen = meanColour(image, ground.places, region);
    const hasItsColour = this.isGrey || hueGap(ground, seen) <= FURTHEST_GROUND.colour;
    if (!hasItsColour || Math.abs(seen.grey - ground.grey) > FURTHEST_GROUND.grey) return false;
    const reach = EVEN_GROUND.shareOfContrast * (light.grey - dark.grey);
    const isEven = ({ x, y }: Point): boolean =>
      Math.abs(greyAt(image, (region.y + y) * image.width + region.x + x) - seen.grey) <= reach;
    return ground.places.filter(isEven).length >= EVEN_GROUND.share * ground.places.length;
  }

  /** Where the picture's edges show near a region, at up to `furthest` times its size either way. */
  placingNear(image: Image, region: Rect, doubtPx: number, furthest: number): Placing | null {
    if (!this.#tones) return null;
    this.#sketch ??= sketchOf(this.#picture, this.#coreRect);
    return placingOf(this.#sketch, image, region, doubtPx, furthest);
  }

  /** The look that the picture has at a place, if it is there. */
  at(image: Image, region: Rect, tolerance: number): Look | undefined {
    return this.#lookOf(cropImage(image, region), image, region, tolerance);
  }

  /** The look that the picture has at another size, and how it lies there. Its rim may not have grown with it. */
  resizedAt(image: Image, { scale, region }: Placing, tolerance: number): (Look & { pose: Pose }) | undefined {
    const [picture, whole] = [this.#picture, wholeOf(this.#picture)];
    const start = { scale, x: region.x + (region.width - 1) / 2, y: region.y + (region.height - 1) / 2 };
    for (const name of sameRect(this.#coreRect, whole) ? (['whole'] as const) : (['whole', 'core'] as const)) {
      const part = name === 'whole' ? whole : this.#coreRect;
      const edges = this.#fittedEdges.get(name) ?? edgesOf(picture, part, FITTED_EDGES.share, FITTED_EDGES.count);
      this.#fittedEdges.set(name, edges);
      const pose = fittedPose(edges, image, start);
      const growthPx = Math.abs(pose.scale - 1) * Math.max(part.width, part.height);
      if (pose.score < RESIZED.leastScore || growthPx < 1) continue;
      const own = fittedPose(edges, image, { ...pose, scale: 1 }, true).score;
      if (pose.score < own + RESIZED.leastGain * (1 - own)) continue;
      const seen = { ...picture, data: new Uint8Array(picture.data) };
      copyPixels(scaledBack(image, pose, picture), part, seen, part);
      const look = this.#lookOf(seen, seen, whole, tolerance);
      if (look) return { ...look, despite: ['size', ...look.despite], pose };
    }
    return undefined;
  }

  #lookOf(seen: Image, image: Image, region: Rect, tolerance: number): Look | undefined {
    const look = this.#inColour(seen, image, region, tolerance) ?? this.#inGrey(seen, tolerance);
    return look && !this.#isFaded(look) ? look : undefined;
  }

  /** For a template with no colour, whose miss is not for the screen's having some. */
  differenceInGrey(image: Image, region: Rect, tolerance: number): Difference | undefined {
    const [seen] = greysOf(cropImage(image, region));
    const difference = this.#likeness.differenceIn(seen, tolerance);
    return typeof difference === 'object' ? { x: region.x + difference.x, y: region.y + difference.y } : difference;
  }

  #isFaded({ wanted, seen }: Look): boolean {
    const was = wanted === this.#picture ? this.#tones : tonesOf(wanted);
    if (!was) return false;
    const now = tonesIn(seen, was);
    return marksOf(was).some((mark) => strengthOf(mark, was, now) < LEAST_STRENGTH);
  }

  #inColour(crop: Image, image: Image, region: Rect, tolerance: number): Look | undefined {
    const [wanted, was] = [this.#picture, this.#tones];
    if (!was) return undefined;
    const unbadged = withoutBadge(wanted, crop, image, region);
    const [seen, despite]: [Image, Change[]] = unbadged ? [unbadged, ['badge']] : [crop, []];
    const plain = this.#asItIs(seen, despite, tolerance);
    if (plain) return plain;
    const now = tonesIn(seen, was);
    // With less contrast left, another letter makes less of a difference.
    const untinted = withoutTint(wanted, seen, was, now);
    const tinted =
      untinted && this.#asItIs(untinted.image, [...despite, 'tint'], tolerance * UNDONE * untinted.contrast);
    if (tinted) return tinted;
    const cleared = withoutScenery(wanted, this.#coreRect, seen, was, now);
    const isThere = cleared && !this.#likeness.differenceIn(cleared.image, tolerance * UNDONE * cleared.contrast);
    return isThere ? { despite: [...despite, 'scenery'], wanted, seen: cleared.image } : undefined;
  }

  /** Without its colours, a tint could not be told from another control, so none is allowed. */
  #inGrey(crop: Image, tolerance: number): Look | undefined {
    if (!this.isGrey) return undefined;
    for (const seen of greysOf(crop)) {
      const look = this.#asItIs(seen, ['colour'], tolerance);
      if (look) return look;
    }
    return undefined;
  }

  #asItIs(seen: Image, despite: Change[], tolerance: number): Look | undefined {
    const difference = this.#likeness.differenceIn(seen, tolerance);
    if (!difference) return { despite, wanted: this.#picture, seen };
    if (!this.#tones || typeof difference === 'string') return undefined;
    this.#parts ??= partsOf(this.#picture);
    const wanted = withPartsMoved(this.#picture, this.#parts, seen);
    const isThere = wanted && !new Likeness(wanted).differenceIn(seen, tolerance);
    return isThere ? { despite: [...despite, 'layout'], wanted, seen } : undefined;
  }
}
