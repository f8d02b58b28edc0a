import { z } from 'zod';
import { BROWSER_METHODS, type Capturing } from '../core/capturing.ts';

export const capturingSchema: z.ZodType<Capturing> = z.strictObject({
  method: z.enum([...BROWSER_METHODS, 'desktop']),
  wholePage: z.boolean().optional(),
});
