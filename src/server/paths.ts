import { join } from 'node:path';
import { z } from 'zod';
import { PROFILE_FILE } from '../profile/profile.ts';
import { inWorkspace } from './workspace.ts';

/** Every path that a request names goes through this. */
export const workspacePath: z.ZodType<string, string> = z.string().min(1).max(1000).transform(inWorkspace);
export const profilePath: z.ZodType<string, string> = workspacePath.refine((dir) =>
  inWorkspace(join(dir, PROFILE_FILE)),
);
