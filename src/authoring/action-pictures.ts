// What a person looks at before they approve: each action on its frame, and the words on its target.
import { boundsOf, growRect, intersect, offsetRect, type Rect, wholeOf } from '../core/geometry.ts';
import { cropImage, type Image } from '../core/image.ts';
import { resizeImage } from '../core/resample.ts';
import { Footage } from '../gate/play/footage.ts';
import { wordsAt } from '../gate/play/target-words.ts';
import { picturePath } from '../gate/reports/failure-picture.ts';
import { withMarks } from '../gate/reports/picture.ts';
import { openRecording } from '../recording/recording.ts';
import { withTextModels } from '../vision/text/models.ts';
import type { Proposal, ProposedAction } from './approve.ts';
import { writeCropSheet } from './crop-sheet.ts';

const HEIGHT_PX = 160;
/** Enough round a target to tell it from its neighbours. */
const [AROUND_ACROSS, AROUND_DOWN] = [170, 100];
/** A sheet any longer could not be opened. */
const ACTIONS_A_SHEET = 200;

export interface ActionPicture {
  action: ProposedAction;
  image: Image;
}

async function pictureOf(footage: Footage, { ms, points }: ProposedAction): Promise<Image> {
  const whole = wholeOf(footage.size);
  const around = points.map(({ x, y }): Rect => {
    const box = growRect({ x: Math.round(x), y: Math.round(y), width: 0, height: 0 }, AROUND_DOWN);
    return { ...offsetRect(box, { x: AROUND_DOWN - AROUND_ACROSS, y: 0 }), width: 2 * AROUND_ACROSS };
  });
  const area = (points.length > 0 && intersect(boundsOf(around), whole)) || whole;
  const crop = cropImage(await footage.picture(footage.frameAt(ms)), area);
  const image = resizeImage(crop, { width: Math.ceil((area.width * HEIGHT_PX) / area.height), height: HEIGHT_PX });
  return withMarks(image, area, { actual: points.map(({ x, y }) => ({ x: x - area.x, y: y - area.y })) });
}

/** For each new action. One whose bot did not name its target is given the words that stand there. */
export function illustrate({ recording, size, actions }: Proposal): Promise<ActionPicture[]> {
  const footage = new Footage(openRecording(recording), size);
  return withTextModels(async (models) => {
    const pictures: ActionPicture[] = [];
    for (const action of actions.filter(({ isNew }) => isNew)) {
      const [at] = action.text.endsWith(')') ? [] : action.points;
      const words = at && (await wordsAt(models, footage, footage.frameAt(action.ms), at));
      if (words) action.text += ` (${JSON.stringify(words)})`;
      pictures.push({ action, image: await pictureOf(footage, action) });
    }
    return pictures;
  });
}

/** Returns the files that it wrote. */
export async function writeActionSheets({ recording }: Proposal, pictures: ActionPicture[]): Promise<string[]> {
  const paths: string[] = [];
  for (let from = 0; from < pictures.length; from += ACTIONS_A_SHEET) {
    const crops = pictures
      .slice(from, from + ACTIONS_A_SHEET)
      .map(({ action: { ms, text }, image }) => ({ image, caption: `${(ms / 1000).toFixed(1)} s ${text}` }));
    paths.push(picturePath(openRecording(recording), `actions${from > 0 ? `-${paths.length + 1}` : ''}`));
    await writeCropSheet(paths[paths.length - 1], [{ heading: recording, crops }], HEIGHT_PX);
  }
  return paths;
}
