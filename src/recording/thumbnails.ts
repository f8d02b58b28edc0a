import { inSamePlaces } from '../core/frame.ts';
import { type Rect, type Size, sameSize, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { firstWhere } from '../core/lists.ts';
import { meansInBand } from '../vision/cells.ts';
import type { StoredFrame } from './frame-decoder.ts';
import { FramePainter } from './frame-painter.ts';
import type { VideoManifest } from './manifest.ts';
import type { Recording } from './recording.ts';
import { Decoder, SAME_TIME_US } from './video/decoder.ts';
import { timeIn, type VideoTrack } from './video/track.ts';
import { pictureFrom } from './video/yuv-picture.ts';

/** Cells this large keep their colour through any encoding, and still show that a digit has changed. */
export const GRID: Size = { width: 48, height: 27 };
export const CELLS = GRID.width * GRID.height;
const VIDEO_SIZE: Size = { width: 4 * GRID.width, height: 4 * GRID.height };
/** Three minutes of 1080p. Of more video than this, only the keyframes are decoded. */
const MOST_DECODED_PIXEL_MS = 1920 * 1080 * 180_000;

/** A frame as the mean red, green and blue of each cell of `GRID`. */
export interface Thumbnail {
  ms: number;
  colours: Uint8Array;
}

export interface Span {
  fromMs: number;
  toMs: number;
  /** The first frame of each step is taken. */
  stepMs: number;
}

/** Measures only the cells that have `changed` since the colours `before`. */
function coloursOf(image: Image, changed: Rect[] = [wholeOf(image)], before?: Uint8Array): Uint8Array {
  const [colours, isDue] = [before?.slice() ?? new Uint8Array(3 * CELLS), new Uint8Array(CELLS)];
  const [across, down] = [GRID.width / image.width, GRID.height / image.height];
  for (const { x, y, width, height } of changed) {
    const [first, end] = [Math.floor(x * across), Math.min(GRID.width, Math.ceil((x + width) * across))];
    for (let row = Math.floor(y * down); row < Math.min(GRID.height, (y + height) * down); row++)
      isDue.fill(1, row * GRID.width + first, row * GRID.width + end);
  }
  const leftOf = (column: number): number => (column * image.width) / GRID.width;
  const topOf = (row: number): number => (row * image.height) / GRID.height;
  for (let row = 0; row < GRID.height; row++) {
    let meanOf: ReturnType<typeof meansInBand> | undefined;
    for (let column = 0, cell = row * GRID.width; column < GRID.width; column++, cell++) {
      if (!isDue[cell]) continue;
      meanOf ??= meansInBand(image, topOf(row), topOf(row + 1));
      const mean = meanOf(leftOf(column), leftOf(column + 1));
      for (let channel = 0; channel < 3; channel++) colours[3 * cell + channel] = mean >> (8 * channel);
    }
  }
  return colours;
}

function* framesIn(recording: Recording, { fromMs, toMs }: Span): Generator<{ ms: number; stored: StoredFrame }> {
  for (const frame of recording.storedFrames(recording.positionBefore(fromMs))) {
    if (frame.ms > toMs) return;
    if (frame.ms >= fromMs) yield frame;
  }
}

async function ofStoredFrames(recording: Recording, span: Span): Promise<Thumbnail[]> {
  const [thumbnails, painter]: [Thumbnail[], FramePainter] = [[], new FramePainter()];
  let shown: StoredFrame | undefined;
  for (const { ms, stored } of framesIn(recording, span)) {
    const last = thumbnails.at(-1);
    if (last && Math.floor(last.ms / span.stepMs) === Math.floor(ms / span.stepMs)) continue;
    const image = await painter.show(stored);
    const before = shown && sameSize(shown.size, stored.size) ? shown.parts : [];
    const changed = inSamePlaces(
      stored.parts,
      before.map(({ rect }) => rect),
    )
      ? stored.parts.filter((part, at) => part !== before[at]).map(({ rect }) => rect)
      : undefined;
    thumbnails.push({ ms, colours: coloursOf(image, changed, last?.colours) });
    shown = stored;
  }
  return thumbnails;
}

/** ffmpeg makes the frames small, which is many times quicker than taking them whole. */
async function ofVideo(recording: Recording, video: VideoManifest, span: Span): Promise<Thumbnail[]> {
  const frames = Array.from(framesIn(recording, span), ({ ms, stored }) => ({
    ms,
    us: timeIn(stored.parts[0].payload),
  }));
  if (frames.length === 0) return [];
  const [first, last] = [frames[0], frames[frames.length - 1]];
  const { width, height } = recording.frameAt(0).stored.size;
  const keyframesOnly = width * height * (last.ms - first.ms) > MOST_DECODED_PIXEL_MS;
  const thinning = { fps: 1000 / span.stepMs, firstUs: first.us };
  const { path } = recording.video as VideoTrack;
  const small: VideoManifest = { ...video, layout: video.hdr ? video.layout : 'rgba', thinning };
  const decoder = new Decoder(path, small, VIDEO_SIZE, first.us, 0, keyframesOnly);
  const thumbnails: Thumbnail[] = [];
  try {
    for (let frame = await decoder.next(); frame && frame.timeUs <= last.us; frame = await decoder.next()) {
      const { timeUs, bytes } = frame;
      // The clock of a video that Reelbot encoded is steady, and the journal has the true times.
      const { ms, us } = frames[firstWhere(frames, (one) => one.us >= timeUs - SAME_TIME_US)];
      thumbnails.push({
        ms: Math.round(ms + (timeUs - us) / 1000),
        colours: coloursOf(pictureFrom(bytes, VIDEO_SIZE, small).pixels()),
      });
    }
  } finally {
    decoder.stop();
  }
  return thumbnails;
}

export function thumbnailsOf(recording: Recording, span: Span): Promise<Thumbnail[]> {
  const { video } = recording.manifest;
  return video ? ofVideo(recording, video, span) : ofStoredFrames(recording, span);
}
