// What a person looks at before they agree to a repair: each thing as it was, beside how it is now.
import { centreOf, intersect, offsetRect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { picturePath } from '../../gate/reports/failure-picture.ts';
import { withMarks } from '../../gate/reports/picture.ts';
import { openRecording } from '../../recording/recording.ts';
import { type SheetSection, writeCropSheet } from '../crop-sheet.ts';
import type { Scene } from './mends.ts';
import type { Repair } from './repair.ts';

const HEIGHT_PX = 180;
/** Enough round a thing to tell it from its neighbours. */
const [AROUND_ACROSS, AROUND_DOWN] = [130, 70];

/** The thing in a green box, with what is round it. */
export function pictureOfScene({ image, region }: Scene): Image {
  const [{ x, y }, width, height] = [
    centreOf(region),
    region.width + 2 * AROUND_ACROSS,
    region.height + 2 * AROUND_DOWN,
  ];
  const area = intersect(
    { x: Math.round(x - width / 2), y: Math.round(y - height / 2), width, height },
    wholeOf(image),
  ) as Rect;
  return withMarks(cropImage(image, area), area, { boxes: [offsetRect(region, { x: -area.x, y: -area.y })] });
}

/** Returns the file, or null if there is nothing to show. */
export async function writeRepairSheet({ changes, choice }: Repair, recording: string): Promise<string | null> {
  const crop = (caption: string, scene: Scene | null): SheetSection['crops'] =>
    scene ? [{ caption, image: pictureOfScene(scene) }] : [];
  const sections = changes.map(({ locator, was, now }) => ({
    heading: locator,
    crops: [...crop('Before', was), ...crop('Now', now)],
  }));
  if (choice) {
    const crops = choice.candidates.flatMap(({ now }, at) => crop(String(at + 1), now));
    sections.push({ heading: choice.locator, crops: [...crop('Before', choice.was), ...crops] });
  }
  if (sections.length === 0) return null;
  const path = picturePath(openRecording(recording), 'repair');
  await writeCropSheet(path, sections, HEIGHT_PX);
  return path;
}
