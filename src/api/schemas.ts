import { z } from 'zod';
import type { Rect } from '../core/geometry.ts';

const coordinate = z.number().min(-16_384).max(16_384).transform(Math.round);
const length = z.number().min(1).max(16_384).transform(Math.round);

export const pointSchema = z.strictObject({ x: coordinate, y: coordinate });

/** A rectangle in a profile. Fractions, as measured in an image editor, are rounded to whole pixels. */
export const rectSchema: z.ZodType<Rect> = pointSchema.extend({ width: length, height: length });
