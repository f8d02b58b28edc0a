import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';

const CHUNK_BYTES = 1 << 20;

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

export async function hashFiles(files: string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of files)
    for await (const chunk of createReadStream(file, { highWaterMark: CHUNK_BYTES })) hash.update(chunk);
  return hash.digest('hex').slice(0, 32);
}
