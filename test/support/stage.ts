import { PatchFrame } from '../../src/core/frame.ts';
import type { Image } from '../../src/core/image.ts';

/** A game with no browser, which takes no input. */
export const stageShowing = (picture: () => Image) => ({
  url: 'http://127.0.0.1/',
  capturing: { method: 'readback' },
  listen() {},
  capture: async () => ({ frame: PatchFrame.of(picture()), takenAt: performance.now() }),
  preview: () => Promise.reject(new Error('none')),
  processIds: async () => [],
});
