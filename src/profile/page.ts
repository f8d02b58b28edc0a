import { z } from 'zod';
import { BROWSER_METHODS } from '../core/capturing.ts';
import { type Size, sameSize } from '../core/geometry.ts';
import { desktopPlaceKeys } from '../recording/capturing-schema.ts';
import { isWithinLimits, MAX_SIDE, SIZE_LIMITS } from '../vision/image-file.ts';

/** As `page.canvas`, it takes all of the browser's view. */
export const WHOLE_PAGE = 'page';
const USUAL_VIEWPORT = { width: 1400, height: 800 };
/** Room for a page's margins around a canvas at its full size. */
const VIEWPORT_MARGIN = 80;

const side = z.int().min(1).max(MAX_SIDE);
export const sizeSchema = z
  .strictObject({ width: side, height: side })
  .refine(isWithinLimits, `A canvas may have ${SIZE_LIMITS}.`);

const flag = z
  .string()
  .regex(/^--\w/, 'Give one browser flag, such as "--enable-unsafe-webgpu".')
  .refine((text) => !/AutomationControlled/i.test(text), 'Reelbot does not hide that the browser is automated.');

export const pageSchema = z.strictObject({
  url: z.string().trim().optional(),
  /** A CSS selector, looked for in every frame of the page. The largest canvas is taken without one. */
  canvas: z.string().optional(),
  /** A selector for an element that takes the game's clicks. It does not block them. */
  inputLayer: z.string().optional(),
  viewport: sizeSchema.optional(),
  deviceScale: z.number().min(0.5).max(4).optional(),
  capture: z.enum(['auto', ...BROWSER_METHODS]).default('auto'),
  /** A module in the profile's folder, whose default export gets the Playwright page after each load. */
  setup: z.string().trim().min(1).optional(),
  args: z.array(flag).optional(),
  ...desktopPlaceKeys,
});

export type PageSettings = z.output<typeof pageSchema>;

export const DEFAULT_PAGE: PageSettings = pageSchema.parse({});

/** A game that fills the usual view was recorded in it, and would be laid out otherwise in a larger one. */
export function viewportFor(size: Size = USUAL_VIEWPORT): Size {
  if (sameSize(size, USUAL_VIEWPORT)) return USUAL_VIEWPORT;
  return {
    width: Math.max(USUAL_VIEWPORT.width, size.width + VIEWPORT_MARGIN),
    height: Math.max(USUAL_VIEWPORT.height, size.height + VIEWPORT_MARGIN),
  };
}
