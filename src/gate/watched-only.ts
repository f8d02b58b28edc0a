import type { Input } from '../core/bot.ts';
import { isCovered, PatchFrame } from '../core/frame.ts';
import { contains, intersect, type Rect, type Size, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import type { World } from '../core/loop.ts';
import { sourceRegion } from '../core/resample.ts';

const NONE: readonly Rect[] = [];

/** A recorded frame, with only the pixels that a live capture would have held. */
class WatchedFrame extends PatchFrame {
  /** What was asked for and withheld, at the bot's size. */
  readonly unwatched: Rect[] = [];
  readonly #watched: Rect[];
  readonly #botSize: Size;

  constructor({ size, patches }: PatchFrame, regions: Rect[], botSize: Size) {
    super(size, patches);
    this.#watched = regions.map((region) => sourceRegion(region, size, botSize));
    this.#botSize = botSize;
  }

  override crop(region: Rect): Image | null {
    if (this.#watched.some((watched) => contains(watched, region)) || isCovered(region, this.#watched))
      return super.crop(region);
    const onCanvas = intersect(region, wholeOf(this.size));
    if (onCanvas) this.unwatched.push(sourceRegion(onCanvas, this.#botSize, this.size));
    return null;
  }
}

export function unwatchedIn(input: Input | null): readonly Rect[] {
  return input?.kind === 'frame' && input.frame instanceof WatchedFrame ? input.frame.unwatched : NONE;
}

/**
 * Gives a bot only the regions that it watches. A live capture begins some steps before its frame arrives, so in a live
 * run's recording a frame has all that was asked for since the last. For the first frame of a clip that is not known.
 */
export function watchedOnly(world: World, botSize: Size, recording: { isLiveRun: boolean; isClip: boolean }): World {
  let asked: Rect[] = [];
  let lastAsked: Rect[] | undefined;
  let isKnown = !(recording.isLiveRun && recording.isClip);
  return {
    perform: (effect) => world.perform(effect),
    async next(request) {
      const { regions } = request;
      if (regions !== lastAsked) asked = recording.isLiveRun && lastAsked ? [...asked, ...regions] : regions;
      lastAsked = regions;
      const input = await world.next(request);
      if (input?.kind !== 'frame') return input;
      const frame = isKnown ? new WatchedFrame(input.frame, asked, botSize) : input.frame;
      [isKnown, lastAsked] = [true, undefined];
      return { kind: 'frame', ms: input.ms, ageMs: input.ageMs, frame, slow: input.slow };
    },
  };
}
