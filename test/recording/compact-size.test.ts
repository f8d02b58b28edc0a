import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { PatchFrame } from '../../src/core/frame.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { EncodingStorage } from '../../src/recording/video/storage.ts';
import { scratch } from '../support/cli.ts';

const [SECONDS, FPS] = [8, 10];

/** A hash makes a frame of seeded noise far sooner than a number drawn for each pixel. */
function noise(seed: number, width = 640, height = 360) {
  const hash = createHash('shake128', { outputLength: width * height * 4 });
  return { width, height, data: hash.update(String(seed)).digest() };
}

test('--compact keeps a game that is all noise in under 30 MB a minute', async () => {
  const storage = new EncodingStorage(scratch(), FPS);
  let indexBytes = 0;
  const recorder = new Recorder(storage, [
    { append: (line, record) => (indexBytes += line.length + (record?.length ?? 0)) },
  ]);
  for (let at = 0; at < SECONDS * FPS; at++) {
    const frame = PatchFrame.of(noise(at));
    await recorder.onInput({ kind: 'frame', ms: (at * 1000) / FPS, ageMs: 0, frame });
  }
  await storage.close();
  expect(storage.video.checksums).not.toEqual({});
  expect(((storage.bytes + indexBytes) * 60) / SECONDS).toBeLessThan(30e6);
});
