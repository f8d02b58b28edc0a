import type { Point } from '../../core/geometry.ts';
import { cropImage } from '../../core/image.ts';
import type { TextModels } from '../../vision/text/models.ts';
import { mainLineBox, readOneLine } from '../../vision/text/page.ts';
import type { Footage } from './footage.ts';

const SURE = 0.8;

/** What is written on the control at a point, by which a person knows it. */
export async function wordsAt(models: TextModels, footage: Footage, frame: number, at: Point): Promise<string | null> {
  const control = await footage.controlAt(frame, at);
  const image = control?.isCaptioned && cropImage(await footage.picture(frame), control.box);
  if (!image || !(await mainLineBox(models, image))) return null;
  const { text, score } = await readOneLine(models, image);
  return score >= SURE ? text : null;
}
