import type { FrameLayout, Rect, Size } from './types.ts';

const LENGTH_BYTES = 4;
/** A preview may be seconds older than the regions on it, and must not pass for what the bot saw. */
const PREVIEW_BRIGHTNESS = 0.6;

export interface ComposedFrame {
  picture: ImageData;
  /** The parts that were captured, if that was not the whole canvas. */
  captured: Rect[] | null;
}

const canvas = new OffscreenCanvas(1, 1);
const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;

let lastPreview: { jpeg: Uint8ClampedArray; scaled: ImageBitmap } | undefined;

/** A preview lasts for many frames, so the last one is kept. */
async function scaledPreview(jpeg: Uint8ClampedArray<ArrayBuffer>, { width, height }: Size): Promise<ImageBitmap> {
  const last = lastPreview;
  const fits = last?.scaled.width === width && last.scaled.height === height && last.jpeg.length === jpeg.length;
  if (fits && last.jpeg.every((byte, at) => byte === jpeg[at])) return last.scaled;
  const scaled = await createImageBitmap(new Blob([jpeg]), { resizeWidth: width, resizeHeight: height }).catch(() => {
    throw new Error("This frame's preview is damaged.\nGo to another frame, or record the game again.");
  });
  lastPreview = { jpeg, scaled };
  return scaled;
}

/** Lays the parts of a frame, as the server's `frame` call packs them, one over another. */
export async function composeFrame(packed: Uint8Array): Promise<ComposedFrame> {
  const buffer = packed.buffer as ArrayBuffer;
  let offset = LENGTH_BYTES;
  const take = (length: number): Uint8ClampedArray<ArrayBuffer> => {
    offset += length;
    return new Uint8ClampedArray(buffer, offset - length, length);
  };
  const { size, layers }: FrameLayout = JSON.parse(new TextDecoder().decode(take(new Uint32Array(buffer, 0, 1)[0])));
  const pictures = await Promise.all(
    layers.map(({ rect, isJpeg, bytes }) =>
      isJpeg ? scaledPreview(take(bytes), rect) : new ImageData(take(bytes), rect.width, rect.height),
    ),
  );
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  context.globalAlpha = 1;
  context.fillRect(0, 0, size.width, size.height);
  context.globalAlpha = PREVIEW_BRIGHTNESS;
  for (const [at, picture] of pictures.entries()) {
    const { x, y } = layers[at].rect;
    if (picture instanceof ImageData) context.putImageData(picture, x, y);
    else context.drawImage(picture, x, y);
  }
  const captured = layers.flatMap(({ rect, isJpeg }) => (isJpeg ? [] : rect));
  const area = captured.reduce((sum, { width, height }) => sum + width * height, 0);
  return {
    picture: context.getImageData(0, 0, size.width, size.height),
    captured: captured.length < layers.length || area < size.width * size.height ? captured : null,
  };
}
