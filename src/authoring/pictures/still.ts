import { InputError } from '../../core/errors.ts';
import type { Frame } from '../../core/frame.ts';
import { contains, formatRect, formatSize, type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { fitFrame } from '../../core/resample.ts';
import { rememberFootage } from '../../profile/taught-footage.ts';
import type { Recording } from '../../recording/recording.ts';

/** Two stills of the same thing differ by less than this, even as JPEG. */
const SAME_LEVELS = 28;
const LEAST_KEPT_SHARE = 0.05;

/** A picture of the game to teach from. */
export interface Still {
  /** For messages. */
  where: string;
  frame: Frame;
  /** The footage that it is a part of, which can then earn no pass. */
  footage: string[];
  recording?: Recording;
}

/** The ids of the stills' footage, which the profile will know again from now on. */
export async function noteFootage(profileDir: string, stills: Still[]): Promise<string[]> {
  await rememberFootage(
    profileDir,
    stills.flatMap(({ recording }) => recording ?? []),
  );
  return [...new Set(stills.flatMap(({ footage }) => footage))];
}

export function cutFrom({ where, frame }: Still, region: Rect): Image {
  if (!contains(wholeOf(frame.size), region)) {
    const cause = `the region ${formatRect(region)} is not inside this ${formatSize(frame.size)} picture`;
    throw new InputError(where, cause, "Give --region in the picture's own pixels.");
  }
  const image = frame.crop(region);
  if (image) return image;
  const nextStep = { kind: 'recordWholePicture' } as const;
  throw new InputError(where, `the region ${formatRect(region)} was not captured in that frame`, nextStep);
}

function withoutChanges(picture: Image, others: Image[]): Image {
  const data = Uint8Array.from(picture.data);
  for (const other of others) {
    for (let at = 0; at < data.length; at++)
      if (at % 4 !== 3 && Math.abs(picture.data[at] - other.data[at]) > SAME_LEVELS) data[at | 3] = 0;
  }
  return { ...picture, data };
}

/** Erases what differs in the others. */
export function cutPicture(still: Still, region: Rect, also: Still[]): Image {
  const others = also.map((other) => cutFrom({ ...other, frame: fitFrame(other.frame, still.frame.size) }, region));
  const picture = withoutChanges(cutFrom(still, region), others);
  const kept = picture.data.reduce((count, value, at) => count + Number(at % 4 === 3 && value === 255), 0);
  if (kept >= LEAST_KEPT_SHARE * region.width * region.height) return picture;
  const cause =
    also.length > 0 ? 'almost nothing in the region is the same in every picture' : 'the region is transparent';
  throw new InputError(still.where, cause, 'Choose a region that always looks the same on this screen.');
}
