import { inSamePlaces } from '../core/frame.ts';
import { type Rect, type Size, sameSize, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { firstWhere } from '../core/lists.ts';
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

/** A pixel on a cell's edge counts by its share, so that the size of the source does not matter. */
function measureCell({ width, height, data }: Image, colours: Uint8Array, column: number, row: number): void {
  const [left, right] = [(column * width) / GRID.width, ((column + 1) * width) / GRID.width];
  const [top, bottom] = [(row * height) / GRID.height, ((row + 1) * height) / GRID.height];
  let red = 0;
  let green = 0;
  let blue = 0;
  const [first, last] = [Math.floor(left), Math.ceil(right) - 1];
  // The shares of the first and the last column that lie outside the cell.
  const [beforeShare, afterShare] = [left - first, last + 1 - right];
  for (let y = Math.floor(top); y < bottom; y++) {
    const rowShare = Math.min(bottom, y + 1) - Math.max(top, y);
    const from = 4 * (y * width + first);
    const to = 4 * (y * width + last);
    let reds = 0;
    let greens = 0;
    let blues = 0;
    for (let at = from; at <= to; at += 4) {
      reds += data[at];
      greens += data[at + 1];
      blues += data[at + 2];
    }
    red += rowShare * (reds - beforeShare * data[from] - afterShare * data[to]);
    green += rowShare * (greens - beforeShare * data[from + 1] - afterShare * data[to + 1]);
    blue += rowShare * (blues - beforeShare * data[from + 2] - afterShare * data[to + 2]);
  }
  const [area, to] = [(right - left) * (bottom - top), 3 * (row * GRID.width + column)];
  colours[to] = 0.5 + red / area;
  colours[to + 1] = 0.5 + green / area;
  colours[to + 2] = 0.5 + blue / area;
}

/** Measures only the cells that have `changed` since the colours `before`. */
function coloursOf(image: Image, changed: Rect[] = [wholeOf(image)], before?: Uint8Array): Uint8Array {
  const [colours, isDone] = [before?.slice() ?? new Uint8Array(3 * CELLS), new Uint8Array(CELLS)];
  const [across, down] = [GRID.width / image.width, GRID.height / image.height];
  for (const { x, y, width, height } of changed) {
    for (let row = Math.floor(y * down); row < Math.min(GRID.height, (y + height) * down); row++) {
      for (let column = Math.floor(x * across); column < Math.min(GRID.width, (x + width) * across); column++) {
        if (!isDone[row * GRID.width + column]) measureCell(image, colours, column, row);
        isDone[row * GRID.width + column] = 1;
      }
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
