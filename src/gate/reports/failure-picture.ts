import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Size } from '../../core/geometry.ts';
import { packageFile } from '../../core/package-file.ts';
import { resizeImage } from '../../core/resample.ts';
import { ownFolder } from '../../files/cache.ts';
import { writeOutput } from '../../files/outputs.ts';
import type { Recording } from '../../recording/recording.ts';
import type { ScriptFailure } from '../play/verdict.ts';
import { withMarks } from './picture.ts';

const [LEAST_WIDTH, MOST_WIDTH] = [480, 960];
const LINE_PX = 28;

/** The frame at which a script went wrong: what was done there in green, and what the script did in red, each in words too. */
export async function failurePicture(recording: Recording, size: Size, failure: ScriptFailure): Promise<Buffer> {
  const { ms, step, line, expected, actual } = failure;
  const width = Math.max(LEAST_WIDTH, Math.min(MOST_WIDTH, size.width));
  const height = Math.round((size.height * width) / size.width);
  const frame = resizeImage(await recording.frameAt(ms).stored.picture(), { width, height });
  const { data } = withMarks(frame, size, {
    boxes: expected?.boxes,
    expected: expected?.points,
    actual: actual?.points,
  });
  // Loaded late, as it takes a sixth of a second that a replay which passes need not spend.
  const { createCanvas, GlobalFonts, ImageData } = await import('@napi-rs/canvas');
  if (!GlobalFonts.has('caption'))
    GlobalFonts.registerFromPath(fileURLToPath(packageFile('dist/fonts/robotoMono.woff2')), 'caption');
  const canvas = createCanvas(width, height + 2 * LINE_PX + 8);
  const context = canvas.getContext('2d');
  Object.assign(context, { fillStyle: '#111111', font: '16px caption' }).fillRect(0, 0, width, canvas.height);
  context.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  const captions = [
    ['#3cff6e', expected ? `Step ${step}: ${expected.text}` : 'Nothing more was done here'],
    ['#ff8080', `${line ?? 'The script'}: ${actual?.text ?? 'no action'}`],
  ];
  for (const [at, [fillStyle, words]] of captions.entries())
    Object.assign(context, { fillStyle }).fillText(words, 8, height + (at + 1) * LINE_PX - 4, width - 16);
  return canvas.encode('png');
}

/** Where a picture about a recording is kept for the user to open. */
export function picturePath({ dir, manifest }: Recording, what: string): string {
  const name = `${basename(resolve(dir))}-${manifest.id.slice(0, 8)}-${what}`;
  return join(ownFolder('pictures'), `${name.replace(/[^\p{L}\p{N}_-]/gu, '_')}.png`);
}

export async function saveFailurePicture(recording: Recording, size: Size, failure: ScriptFailure): Promise<string> {
  const path = picturePath(recording, 'failure');
  writeOutput(path, await failurePicture(recording, size, failure));
  return path;
}
