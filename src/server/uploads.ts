import { createWriteStream, mkdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { ownFolder } from '../files/cache.ts';
import { checkShape } from '../files/schema.ts';
import { HttpError } from './http.ts';
import { inWorkspace } from './workspace.ts';

export const UPLOADED = 'files';

export function uploadFolder(id: string): string {
  return inWorkspace(join(ownFolder('uploads'), checkShape('upload', z.uuid(), id)));
}

/** A browser gives a file's bytes and not its path, so it is copied into the workspace as it arrives. */
export async function receiveUpload(id: string, name: string, body: Readable): Promise<void> {
  if (!/^(?!\.+$)[^/\\\0]+$/.test(name)) throw new HttpError(400, `${name} cannot be the name of a file.`);
  const folder = join(uploadFolder(id), UPLOADED);
  mkdirSync(folder, { recursive: true });
  await pipeline(body, createWriteStream(join(folder, name), { flags: 'wx' })).catch(async (error) => {
    await dropUpload(id);
    throw error;
  });
}

export function dropUpload(id: string): Promise<void> {
  return rm(uploadFolder(id), { recursive: true, force: true, maxRetries: 5 });
}
