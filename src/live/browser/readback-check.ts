import { growRect, intersect, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { resizeImage, sourceRegion } from '../../core/resample.ts';
import type { RegionsAt } from '../stage.ts';
import type { ReadbackCamera } from './readback-camera.ts';
import type { ScreenCamera } from './screen-camera.ts';
import type { Placement } from './target.ts';

/** Cells this size are blind to scaling and half-pixel shifts, and still show a digit that readback lacks. */
const CELL_PX = 8;
const DIFFERENT_LEVELS = 40;
const STILL_LEVELS = 12;
const MOST_DIFFERENT_CELLS = 1;
/** Rounded corners and borders differ on screen, and hold nothing that a bot reads. */
const EDGE_PX = 12;
const TRIES = 3;

function cellsOf(image: Image, region: Rect, canvas: Size): Uint8Array {
  const cells = { width: Math.ceil(region.width / CELL_PX), height: Math.ceil(region.height / CELL_PX) };
  return resizeImage(cropImage(image, sourceRegion(region, image, canvas)), cells).data;
}

/** Counts the cells that held still from one readback to the next, yet look otherwise in the screenshot between them. */
function differentCells(before: Uint8Array, screen: Uint8Array, after: Uint8Array): number {
  const gap = (a: Uint8Array, b: Uint8Array, at: number): number =>
    Math.max(...[0, 1, 2].map((channel) => Math.abs(a[at + channel] - b[at + channel])));
  let count = 0;
  for (let at = 0; at < screen.length; at += 4) {
    if (gap(before, after, at) <= STILL_LEVELS && gap(before, screen, at) > DIFFERENT_LEVELS) count++;
  }
  return count;
}

function onScreen({ box, viewport }: Placement, canvas: Size): Rect | null {
  const [across, down] = [canvas.width / box.width, canvas.height / box.height];
  const view = {
    x: Math.ceil(-box.x * across),
    y: Math.ceil(-box.y * down),
    width: Math.floor(viewport.width * across),
    height: Math.floor(viewport.height * down),
  };
  const visible = intersect(view, wholeOf(canvas));
  return visible && growRect(visible, -EDGE_PX);
}

/** Whether readback can stand in for the screen in these regions. */
export async function readbackAgrees(
  cameras: { readback: ReadbackCamera; screen: ScreenCamera },
  placement: Placement,
  regionsAt: RegionsAt,
): Promise<boolean> {
  const readWhole = async (): Promise<Image> => {
    const { frame } = await cameras.readback.capture((size) => [wholeOf(size)]);
    return frame.patches[0].pixels();
  };
  // A page that flickers can differ once by chance, so any one agreement is enough.
  for (let tries = 0; tries < TRIES; tries++) {
    const before = await readWhole();
    const { image: screen } = await cameras.screen.picture();
    const after = await readWhole();
    const visible = onScreen(placement, before);
    const regions = regionsAt(before).flatMap((region) => (visible && intersect(region, visible)) ?? []);
    const agrees = (region: Rect): boolean => {
      const [first, shown, second] = [before, screen, after].map((image) => cellsOf(image, region, before));
      return differentCells(first, shown, second) <= MOST_DIFFERENT_CELLS;
    };
    if (regions.every(agrees)) return true;
  }
  return false;
}
