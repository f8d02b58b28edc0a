import { z } from 'zod';
import { BROWSER_METHODS, type Capturing } from '../core/capturing.ts';

export const capturingSchema: z.ZodType<Capturing> = z.strictObject({
  method: z.enum([...BROWSER_METHODS, 'desktop']),
  wholePage: z.boolean().optional(),
});

const title = z.string().regex(/\S/, "Give a part of the title of the game's window.");
const length = z.int().min(1);

export const desktopPlaceKeys = {
  /** A part of the title of a desktop game's window. With this or `screen`, no browser opens. */
  window: title.optional(),
  screen: z.strictObject({ x: z.int(), y: z.int(), width: length, height: length }).optional(),
  windowTitle: title.optional(),
};
