import { z } from 'zod';
import { keyProblem } from '../files/suggest.ts';

/** A key in a profile, such as `"f"`, `"Space"` or `"Control+1"`. */
export const keySchema: z.ZodType<string> = z.string().superRefine((name, context) => {
  const problem = keyProblem(name);
  if (problem) context.addIssue(`Name one key, such as "f", "1", "Space" or "ArrowUp": ${problem}.`);
});
