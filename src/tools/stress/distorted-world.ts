import { LastAnswers } from '../../api/last-answers.ts';
import { type Patch, PatchFrame, patchOf } from '../../core/frame.ts';
import { growRect, intersect, offsetRect, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import type { World } from '../../core/loop.ts';
import { sourceRegion } from '../../core/resample.ts';
import type { Distortion } from './distortions.ts';

/** Enough for the widest blur or shift to draw on the region's real surroundings, where they were recorded. */
const MARGIN = 8;

/** A world whose frames are spoiled on their way to the bot. Only the watched regions are worked on. */
export function distorted(world: World, botSize: Size, { change, drops }: ReturnType<Distortion['prepare']>): World {
  const changed = new LastAnswers<Promise<Image>>(true);

  const spoil = async (frame: PatchFrame, region: Rect, slot: number): Promise<Patch[]> => {
    const wide = intersect(growRect(region, MARGIN), wholeOf(frame.size)) ?? region;
    const surroundings = frame.crop(wide);
    const [area, image] = surroundings ? [wide, surroundings] : [region, frame.crop(region)];
    if (!image || !change) return [];
    const spoiled = await changed.of(String(slot), image, async () => change(image));
    return [patchOf(region, cropImage(spoiled, offsetRect(region, { x: -area.x, y: -area.y })))];
  };

  return {
    perform: (effect) => world.perform(effect),
    async next(request) {
      let input = await world.next(request);
      while (input?.kind === 'frame' && drops?.()) input = await world.next(request);
      if (input?.kind !== 'frame' || !change) return input;
      const { frame } = input;
      const patches = await Promise.all(
        request.regions.map((region, slot) => spoil(frame, sourceRegion(region, frame.size, botSize), slot)),
      );
      return { ...input, frame: new PatchFrame(frame.size, patches.flat()) };
    },
  };
}
