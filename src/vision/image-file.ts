import { writeFileSync } from 'node:fs';
import type { Sharp } from 'sharp';
import { describeError, InputError } from '../core/errors.ts';
import { formatSize, type Size } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { writingTo } from '../files/disk-errors.ts';
import { readBytes } from '../files/text.ts';

/** Twice an 8K screen. */
export const MAX_PIXELS: number = 2 ** 26;
export const MAX_SIDE = 16_384;
export const SIZE_LIMITS: string = `at most ${MAX_SIDE} pixels a side and ${MAX_PIXELS} in all`;
const MAX_FILE_BYTES = 512 * 2 ** 20;

export function isWithinLimits({ width, height }: Size): boolean {
  return width * height <= MAX_PIXELS && Math.max(width, height) <= MAX_SIDE;
}

export function refuseOversize(path: string, size: Size): void {
  if (!isWithinLimits(size))
    throw new InputError(path, `it is ${formatSize(size)}, and a picture may have ${SIZE_LIMITS}`, 'Scale it down.');
}

async function loadSharp(): Promise<typeof import('sharp').default> {
  return (await import('sharp')).default;
}

/** Decodes PNG, JPEG, WebP and the like, of any depth or colour type, to 8-bit RGBA. */
export async function decodeImage(bytes: Uint8Array): Promise<Image> {
  const sharp = await loadSharp();
  const { data, info } = await sharp(bytes, { limitInputPixels: MAX_PIXELS, autoOrient: true })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

export async function readImage(path: string): Promise<Image> {
  const bytes = readBytes(path, MAX_FILE_BYTES);
  try {
    refuseOversize(path, await (await loadSharp())(bytes, { limitInputPixels: false }).metadata());
    return await decodeImage(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(path, `it cannot be read as an image (${describeError(error)})`, 'Save it as PNG or JPEG.');
  }
}

async function encoderFor({ data, width, height }: Image): Promise<Sharp> {
  return (await loadSharp())(data, { raw: { width, height, channels: 4 } });
}

export async function encodePng(image: Image): Promise<Buffer> {
  return (await encoderFor(image)).png().toBuffer();
}

/** Colour is kept at full resolution, since thin coloured digits lose most to chroma subsampling. */
export async function encodeJpeg(image: Image, quality: number): Promise<Buffer> {
  return (await encoderFor(image))
    .removeAlpha()
    .jpeg({ quality, chromaSubsampling: '4:4:4', optimiseCoding: false })
    .toBuffer();
}

export async function writePng(path: string, image: Image): Promise<void> {
  const png = await encodePng(image);
  writingTo(path, () => writeFileSync(path, png));
}
