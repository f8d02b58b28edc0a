import { growRect, intersect, type Point, type Rect, type Size, scaleRect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { resizeImage, sourceRegion } from '../../core/resample.ts';
import { isActionField } from '../../recording/labels.ts';
import type { Recording } from '../../recording/recording.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { Mistake } from '../score/mistakes.ts';

const CROP_MARGIN = 2;
const PICTURE_WIDTH = 360;
const MOST_ZOOM = 3;
const CROSS_PX = 7;
const EXPECTED = [60, 255, 110, 255];
const ACTED = [255, 50, 50, 255];
const OUTLINE = [0, 0, 0, 255];

function fill(image: Image, rects: Rect[], colour: number[]): void {
  for (const { x, y, width, height } of rects.flatMap((rect) => intersect(rect, wholeOf(image)) ?? []))
    for (let row = y; row < y + height; row++)
      for (let column = x; column < x + width; column++) image.data.set(colour, 4 * (row * image.width + column));
}

function edgesOf({ x, y, width, height }: Rect): Rect[] {
  return [y - 2, y + height].flatMap((top, side) => [
    { x: x - 2, y: top, width: width + 4, height: 2 },
    { x: side ? x + width : x - 2, y, width: 2, height },
  ]);
}

const crossAt = ({ x, y }: Point): Rect[] => [
  { x: x - CROSS_PX, y: y - 1, width: 2 * CROSS_PX, height: 2 },
  { x: x - 1, y: y - CROSS_PX, width: 2, height: 2 * CROSS_PX },
];

export interface Marks {
  boxes?: Rect[];
  expected?: Point[];
  actual?: Point[];
}

/** Green where an action was expected, and a red cross where the bot acted. The marks are in pixels of `size`. */
export function withMarks(picture: Image, size: Size, { boxes = [], expected = [], actual = [] }: Marks): Image {
  const image = { ...picture, data: Uint8Array.from(picture.data) };
  const scaled = (rect: Rect): Rect => scaleRect(rect, size, image);
  const crossesAt = (points: Point[]): Rect[] =>
    points.flatMap((at) => crossAt(scaled({ ...at, width: 1, height: 1 })));
  const [green, red] = [[...boxes.flatMap((box) => edgesOf(scaled(box))), ...crossesAt(expected)], crossesAt(actual)];
  fill(
    image,
    [...green, ...red].map((rect) => growRect(rect, 1)),
    OUTLINE,
  );
  fill(image, green, EXPECTED);
  fill(image, red, ACTED);
  return image;
}

/** What the bot was looking at: a reading's region, or the whole canvas for an event or an action. */
export async function pictureOf(
  recording: Recording,
  size: Size,
  mistake: Mistake,
): Promise<{ png: Buffer; width: number }> {
  const { ms, field, region, endRegion, points } = mistake;
  const whole = await recording.frameAt(ms).stored.picture();
  const isAction = isActionField(field);
  const area = (region && !isAction && intersect(growRect(region, CROP_MARGIN), wholeOf(size))) || wholeOf(size);
  const crop = cropImage(whole, sourceRegion(area, whole, size));
  const shrink = Math.min(1, PICTURE_WIDTH / crop.width);
  const image = resizeImage(crop, { width: Math.round(crop.width * shrink), height: Math.ceil(crop.height * shrink) });
  const marks = { boxes: [region, endRegion].flatMap((box) => box ?? []), actual: points };
  const png = await encodePng(isAction ? withMarks(image, size, marks) : image);
  return { png, width: Math.min(PICTURE_WIDTH, image.width * MOST_ZOOM) };
}
