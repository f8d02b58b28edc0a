import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Vitest ends its workers without an exit event, so their scratch folders are removed from here. */
export default function setup() {
  const root = mkdtempSync(join(tmpdir(), 'reelbot-tests-'));
  process.env.REELBOT_SCRATCH = root;
  return () => rmSync(root, { recursive: true, force: true });
}
