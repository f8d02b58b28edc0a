import { z } from 'zod';
import { describeGesture, pointsOf } from '../../../core/actions.ts';
import { intersect, type Point, wholeOf } from '../../../core/geometry.ts';
import { cropImage } from '../../../core/image.ts';
import { readJson } from '../../../files/json.ts';
import { checkShape } from '../../../files/schema.ts';
import { Footage } from '../../../gate/play/footage.ts';
import { frameToHold } from '../../../gate/play/holding.ts';
import { readPlay } from '../../../gate/play/read-play.ts';
import { fieldOf } from '../../../gate/score/action-values.ts';
import { commonSchema, readProfile } from '../../../profile/profile.ts';
import { smallJpeg } from '../frames.ts';
import { labelsOf } from '../labels.ts';
import type { Stretch } from '../look-alikes.ts';
import { recordingAt } from '../recordings.ts';

/** Of the picture's width, how much is shown round a step's point. */
const SHOWN_SHARE = 0.2;
const MOST_PICTURES = 200;

export interface ShownStep {
  text: string;
  /** Of the frame that a script gets to act on. */
  ms: number;
  points: Point[];
  picture: string | null;
  /** The label that would mark it as a slip. */
  span: Stretch;
}

/** What was done in a recording, in order. It owes nothing to the script, which may not even compile. */
export async function playSteps({ profile, recording }: { profile: string; recording: string }): Promise<ShownStep[]> {
  const { path } = readProfile(profile);
  const { size } = checkShape(path, z.object({ size: commonSchema.shape.size }), readJson(path));
  const footage = new Footage(recordingAt(recording), size);
  const { steps } = await readPlay(footage, labelsOf(recording));
  const width = 2 * Math.ceil((SHOWN_SHARE * footage.size.width) / 2);
  const shown: ShownStep[] = [];
  for (const [at, step] of steps.entries()) {
    const { gesture, fromMs, toMs, isRun, moves } = step;
    const [frame, points] = [await frameToHold(footage, step, steps[at - 1]), pointsOf(gesture)];
    const [x, y] = [points[0]?.x - width / 2, points[0]?.y - width / 4].map(Math.round);
    const around =
      points.length > 0 && at < MOST_PICTURES && intersect({ x, y, width, height: width / 2 }, wholeOf(footage.size));
    shown.push({
      text: describeGesture(gesture) + (isRun ? `, ${moves.length} times` : ''),
      ms: footage.timeOf(frame),
      points,
      picture: around ? await smallJpeg(cropImage(await footage.picture(frame), around)) : null,
      span: { field: fieldOf(gesture), fromMs, toMs: toMs + 1 },
    });
  }
  return shown;
}
