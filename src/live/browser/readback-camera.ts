import { PatchFrame, patchOf } from '../../core/frame.ts';
import { type Rect, type Size, sameSize, wholeOf } from '../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../core/image.ts';
import type { Capture, Preview, RegionsAt } from '../stage.ts';
import type { Readback, ReadResult } from './page/readback.ts';
import type { Target } from './target.ts';

/** Applies the blocks that changed. A region that none touches keeps its image, which later stages rely on. */
function applyBlocks(regions: Rect[], before: Image[] | undefined, { blocks, pixels }: ReadResult): Image[] {
  const images = before ? [...before] : regions.map(createImage);
  const bytes = Buffer.from(pixels, 'base64');
  let at = 0;
  for (const block of blocks) {
    const old = images[block.region];
    if (old === before?.[block.region]) images[block.region] = { ...old, data: old.data.slice() };
    const { width, height } = block;
    const data = bytes.subarray(at, at + width * height * 4);
    copyPixels({ width, height, data }, wholeOf(block), images[block.region], block);
    at += data.length;
  }
  return images;
}

/** Reads the watched regions inside the page, and fetches only what changed. */
export class ReadbackCamera {
  look: ReadResult['look'] = 'opaque';
  readonly #target: Target;
  #size: Size = { width: 1, height: 1 };
  #last: { serial: number; layout: string; images: Image[] } | null = null;

  constructor(target: Target) {
    this.#target = target;
  }

  async capture(regionsAt: RegionsAt): Promise<Capture> {
    const [size, regions] = [this.#size, regionsAt(this.#size)];
    const layout = JSON.stringify(regions);
    const before = this.#last?.layout === layout ? this.#last : null;
    const askedAt = performance.now();
    const result = await this.#target.agent.evaluate((agent, request) => (agent.readback as Readback).read(request), {
      size,
      regions,
      since: before?.serial ?? null,
    });
    if (result.size.width * result.size.height === 0) throw new Error('the canvas has no pixels');
    this.#size = result.size;
    if (!sameSize(result.size, size)) return this.capture(regionsAt);

    const images = applyBlocks(regions, before?.images, result);
    this.#last = { serial: result.serial, layout, images };
    this.look = result.look;
    // The page's clock is believed only as far as ours bears it out.
    const takenAt = Math.max(askedAt, performance.now() - Math.max(0, Date.now() - result.epochMs));
    return {
      frame: new PatchFrame(
        size,
        regions.map((region, at) => patchOf(region, images[at])),
      ),
      takenAt,
    };
  }

  async preview(): Promise<Preview> {
    const { size, jpeg } = await this.#target.agent.evaluate((agent) => (agent.readback as Readback).preview());
    return { size, jpeg: Buffer.from(jpeg, 'base64') };
  }
}
