import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Context } from '../scene.ts';

/** A corner whose colour is the time that it was painted, so that any capture shows its own age. */
export const STAMP: Rect = { x: 0, y: 0, width: 4, height: 4 };
const COLOURS = 2 ** 24;

export function paintStamp(context: Context, epochMs: number): Rect {
  context.fillStyle = `#${(epochMs % COLOURS).toString(16).padStart(6, '0')}`;
  context.fillRect(STAMP.x, STAMP.y, STAMP.width, STAMP.height);
  return STAMP;
}

/** When a picture that starts with the stamp was painted, given a time in the four hours after. */
export function readStamp({ data: [red, green, blue] }: Image, laterEpochMs: number): number {
  return laterEpochMs - ((laterEpochMs - ((red << 16) | (green << 8) | blue)) % COLOURS);
}
