import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { copyPixels, createImage, cropImage, samePixels } from '../../src/core/image.ts';
import { fitFrame, resizeImage, sourceRegion } from '../../src/core/resample.ts';
import { grey, noise, paint } from '../support/footage.ts';

const size = fc.record({ width: fc.integer({ min: 1, max: 40 }), height: fc.integer({ min: 1, max: 40 }) });

describe('scaling', () => {
  it('keeps a flat colour at any size, and averages when it shrinks', () => {
    fc.assert(
      fc.property(size, size, (from, to) => samePixels(resizeImage(grey(from, 201), to), grey(to, 201))),
      { seed: 1 },
    );
    const stripes = paint({ width: 4, height: 2 }, (x) => Array(3).fill(x % 2 ? 200 : 100));
    expect(resizeImage(stripes, { width: 2, height: 1 })).toEqual(grey({ width: 2, height: 1 }, 150));
  });

  it('gives the same pixels from the captured part alone as from the whole canvas', () => {
    const check = (from, to, seed) => {
      const image = noise(from, seed);
      const region = { x: to.width >> 2, y: to.height >> 1, width: (to.width + 1) >> 1, height: (to.height + 1) >> 1 };
      const needed = sourceRegion(region, from, to);
      const captured = new PatchFrame(from, [patchOf(needed, cropImage(image, needed))]);
      expect(fitFrame(captured, to).crop(region)).toEqual(cropImage(resizeImage(image, to), region));
    };
    fc.assert(fc.property(size, size, fc.nat(), check), { seed: 2 });
  });
});

describe('a frame of patches', () => {
  const image = noise({ width: 20, height: 10 }, 3);
  const halves = [0, 8].map((x) => ({ x, y: 0, width: 8, height: 10 }));
  const frame = new PatchFrame(
    image,
    halves.map((rect) => patchOf(rect, cropImage(image, rect))),
  );

  it('joins patches for a region that spans them', () => {
    const region = { x: 5, y: 2, width: 9, height: 4 };
    expect(frame.crop(region)).toEqual(cropImage(image, region));
  });

  it('shows upper patches over a lower one that holds the whole region', () => {
    const layered = new PatchFrame(image, [...PatchFrame.of(grey(image, 0)).patches, ...frame.patches]);
    const region = { x: 5, y: 2, width: 9, height: 4 };
    expect(layered.crop(region)).toEqual(cropImage(image, region));
  });

  it('cuts what painting every patch afresh would give, as patches change from frame to frame', () => {
    const canvas = { width: 24, height: 24 };
    const [place, side] = [fc.nat(11), fc.integer({ min: 1, max: 12 })];
    const rect = fc.record({ x: place, y: place, width: side, height: side });
    const check = (rects, regions, changes) => {
      const patches = rects.map((each, at) => patchOf(each, noise(each, at)));
      for (const [seed, change] of changes.entries()) {
        const at = change % rects.length;
        patches[at] = patchOf(rects[at], noise(rects[at], 100 + seed));
        const painted = createImage(canvas);
        for (const patch of patches) copyPixels(patch.pixels(), wholeOf(patch.rect), painted, patch.rect);
        for (const region of [...regions, rects[0]]) {
          const plain = cropImage(painted, region);
          const isWhole = plain.data.every((value, index) => index % 4 < 3 || value === 255);
          const cut = new PatchFrame(canvas, [...patches]).crop(region);
          if (isWhole ? !cut || !samePixels(cut, plain) : cut) return false;
        }
      }
      return true;
    };
    const some = (item) => fc.array(item, { minLength: 1, maxLength: 12, size: 'max' });
    fc.assert(fc.property(some(rect), some(rect), some(fc.nat()), check), { seed: 3, numRuns: 300 });
  });

  it('gives nothing for a region that was only partly captured', () => {
    expect(frame.crop({ x: 12, y: 0, width: 5, height: 5 })).toBeNull();
  });
});
