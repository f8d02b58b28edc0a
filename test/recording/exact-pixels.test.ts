import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cropImage, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { packPixels, unpackPixels } from '../../src/recording/exact-pixels.ts';

/** Each pixel repeats the last with the given chance, and otherwise moves by up to `stride` levels. */
function wandering(seed: number, width: number, height: number, repeats: number, stride: number): Image {
  const random = new Random(seed);
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let at = 0; at < data.length; at += 4) {
    const reach = random.next() < repeats ? 0 : stride;
    for (const channel of [0, 1, 2]) {
      data[at + channel] = (data[at + channel - 4] ?? 90) + Math.round((random.next() * 2 - 1) * reach);
    }
  }
  return { width, height, data };
}

function planeValues(payload: Buffer, count: number) {
  const values: number[] = [];
  for (let at = 1; values.length < count * 3; ) {
    const counts = payload.readUInt16LE(at);
    at += 2;
    const [green, red, blue] = [counts & 15, (counts >> 4) & 15, counts >> 8].map((planes) => {
      const folded = new Array(16).fill(0);
      for (let plane = 0; plane < planes; plane++, at += 2) {
        for (let pixel = 0; pixel < 16; pixel++) folded[pixel] |= ((payload.readUInt16LE(at) >> pixel) & 1) << plane;
      }
      return folded.map((value) => (value % 2 ? -(value + 1) / 2 : value / 2));
    });
    for (let pixel = 0; pixel < 16; pixel++) values.push(red[pixel], green[pixel], blue[pixel]);
  }
  return values;
}

/** Reads a payload as docs/formats.md describes it, one pixel at a time. */
function plainUnpack(payload: Uint8Array, width: number, height: number) {
  const inPlanes = payload[0] === 255;
  const values = inPlanes ? planeValues(Buffer.from(payload), width * height) : inflateRawSync(payload);
  const data = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const fromAbove = inPlanes ? pixel >= width : pixel % width === 0;
    const base = (fromAbove ? pixel - width : pixel - 1) * 4;
    for (const channel of [0, 1, 2]) {
      const change = values[pixel * 3 + channel] + (channel === 1 ? 0 : values[pixel * 3 + 1]);
      data[pixel * 4 + channel] = (data[base + channel] ?? 0) + change;
    }
  }
  return data;
}

describe('exact pixels', () => {
  it('unpack to the same pixels by the kernel and by a plain reader of the format, in both packings', () => {
    const packings = new Set();
    const side = fc.integer({ min: 1, max: 70 });
    const looks = [fc.constantFrom(0, 0.3, 0.9, 1), fc.constantFrom(1, 5, 128)] as const;
    fc.assert(
      fc.property(fc.nat(), side, side, ...looks, (seed, width, height, repeats, stride) => {
        const image = wandering(seed, width + 3, height + 2, repeats, stride);
        const part = { x: seed % 4, y: seed % 3, width, height };
        const payload = packPixels(image, part);
        packings.add(payload[0] === 255);
        const { data } = cropImage(image, part);
        expect(Buffer.compare(unpackPixels(payload, part).data, data)).toBe(0);
        expect(Buffer.compare(plainUnpack(payload, width, height), data)).toBe(0);
      }),
      { seed: 9, numRuns: 400 },
    );
    expect(packings.size).toBe(2);
  });

  it.each([0, 1])('refuse a payload that is cut, too long or for another size (repeats %i)', (repeats) => {
    const part = { x: 0, y: 0, width: 32, height: 32 };
    const payload = packPixels(wandering(1, 32, 32, repeats, 40), part);
    expect(() => unpackPixels(payload.subarray(0, -3), part)).toThrow();
    expect(() => unpackPixels(payload, { width: 32, height: 31 })).toThrow();
    expect(() => unpackPixels(payload, { width: 32, height: 33 })).toThrow(/does not hold 32x33/);
    expect(() => unpackPixels(payload, { width: 8000, height: 8000 })).toThrow(/does not hold/);
  });
});
