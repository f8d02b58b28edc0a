import type { PatchFrame } from '../../core/frame.ts';
import { growRect, intersect, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { resizeImage, sourceRegion } from '../../core/resample.ts';
import type { RegionsAt } from '../stage.ts';
import type { ReadbackCamera } from './readback-camera.ts';
import type { ScreenCamera } from './screen-camera.ts';

/** Cells this size are blind to scaling and half-pixel shifts, and still show a digit that readback lacks. */
const CELL_PX = 8;
const DIFFERENT_LEVELS = 40;
const STILL_LEVELS = 12;
/** One flat colour is the same however it is scaled, so a dark scene cannot pass for black. */
const BLANK_LEVELS = 4;
const MOST_DIFFERENT_CELLS = 1;
/** Rounded corners and borders differ on screen, and hold nothing that a bot reads. */
const EDGE_PX = 12;
const TRIES = 3;

function cellsOf(image: Image, region: Rect, canvas: Size): Uint8Array {
  const cells = { width: Math.ceil(region.width / CELL_PX), height: Math.ceil(region.height / CELL_PX) };
  return resizeImage(cropImage(image, sourceRegion(region, image, canvas)), cells).data;
}

/** The numbers of the cells that are further apart than `levels`. */
function cellsApart(a: Uint8Array, b: Uint8Array, levels: number): Set<number> {
  const apart = new Set<number>();
  for (let at = 0; at < a.length; at++) if (at % 4 < 3 && Math.abs(a[at] - b[at]) > levels) apart.add(at >> 2);
  return apart;
}

/** The parts of these regions that the screen shows, away from its edges. `shown` is in shares of the canvas. */
function comparable(regions: Rect[], shown: Rect, { width, height }: Size): Rect[] {
  const [x, y] = [Math.ceil(shown.x * width), Math.ceil(shown.y * height)];
  const part = { x, y, width: Math.floor(shown.width * width), height: Math.floor(shown.height * height) };
  return regions.flatMap((region) => intersect(region, growRect(part, -EDGE_PX)) ?? []);
}

/** Whether the screen is as blank as a frame that was read blank. */
export function blankOnScreen(frame: PatchFrame, screen: Image, shown: Rect): boolean {
  const watched = frame.patches.map(({ rect }) => rect);
  return comparable(watched, shown, frame.size).every((region) => {
    const read = cellsOf(frame.crop(region) as Image, wholeOf(region), region);
    return cellsApart(read, cellsOf(screen, region, frame.size), BLANK_LEVELS).size <= MOST_DIFFERENT_CELLS;
  });
}

/**
 * Whether readback can stand in for the screen in these regions. A screenshot is taken between two readbacks, and
 * compared where those agree. Something quick can pass through a cell in between, so while the canvas is in motion
 * only the cells that differ every time count.
 */
export async function readbackAgrees(
  cameras: { readback: ReadbackCamera; screen: ScreenCamera },
  shown: Rect,
  regionsAt: RegionsAt,
): Promise<boolean> {
  const readWhole = async (): Promise<Image> => {
    const { frame } = await cameras.readback.capture((size) => [wholeOf(size)]);
    return frame.patches[0].pixels();
  };
  let suspects: number[][] = [];
  for (let tries = 0; tries < TRIES; tries++) {
    const before = await readWhole();
    const { image: screen } = await cameras.screen.picture();
    const after = await readWhole();
    suspects = comparable(regionsAt(before), shown, before).map((region, at) => {
      const [first, seen, second] = [before, screen, after].map((image) => cellsOf(image, region, before));
      const [moved, different] = [cellsApart(first, second, STILL_LEVELS), cellsApart(first, seen, DIFFERENT_LEVELS)];
      const candidates = moved.size > 0 && suspects[at] ? suspects[at] : [...different];
      return candidates.filter((cell) => different.has(cell) && !moved.has(cell));
    });
    if (suspects.every((cells) => cells.length <= MOST_DIFFERENT_CELLS)) return true;
  }
  return false;
}
