import { PatchFrame } from '../../core/frame.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { intersect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { fitFrame, resizeImage } from '../../core/resample.ts';
import { encodeJpeg } from '../../vision/image-file.ts';
import { recordingAt } from './recordings.ts';

const THUMBNAIL_WIDTH = 256;

export interface FrameLayout {
  size: Size;
  /** Lowest first. */
  layers: { rect: Rect; isJpeg: boolean; bytes: number }[];
}

/**
 * The length of a `FrameLayout` as a 32-bit number, the layout as JSON, and then each layer's bytes. A preview stays a
 * JPEG, since a browser scales it several times faster. All that a bot can see goes as RGBA, decoded as for the bot.
 */
export async function frame({ recording: dir, ms }: { recording: string; ms: number }): Promise<Uint8Array> {
  const { size, parts } = recordingAt(dir).frameAt(ms).stored;
  const contents = await Promise.all(
    parts.map(async (part) => {
      if (part.kind === 'preview') return part.payload;
      return (await part.decode()).pixels().data;
    }),
  );
  const layers = parts.map(({ kind, rect }, at) => ({ rect, isJpeg: kind === 'preview', bytes: contents[at].length }));
  const layout = Buffer.from(JSON.stringify({ size, layers } satisfies FrameLayout));
  return Buffer.concat([new Uint8Array(Uint32Array.of(layout.length).buffer), layout, ...contents]);
}

/** Small pictures of places in frames. A region is on a canvas of `size`. */
export async function crops(input: {
  recording: string;
  size: Size;
  places: { ms: number; region: Rect }[];
}): Promise<string[]> {
  const pictures: string[] = [];
  for (const { ms, region } of input.places) {
    const frame = fitFrame(PatchFrame.of(await recordingAt(input.recording).frameAt(ms).stored.picture()), input.size);
    pictures.push(await smallJpeg(frame.crop(intersect(region, wholeOf(input.size)) ?? wholeOf(input.size)) as Image));
  }
  return pictures;
}

export async function smallJpeg(picture: Image): Promise<string> {
  const width = Math.min(THUMBNAIL_WIDTH, picture.width);
  const height = Math.max(1, Math.round((picture.height * width) / picture.width));
  return `data:image/jpeg;base64,${(await encodeJpeg(resizeImage(picture, { width, height }), 85)).toString('base64')}`;
}

export async function thumbnail({ recording: dir }: { recording: string }): Promise<string> {
  const recording = recordingAt(dir);
  return smallJpeg(await recording.frameAt(recording.durationMs / 2).stored.picture());
}
