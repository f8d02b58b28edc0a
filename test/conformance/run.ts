// Runs every `*.check.ts` beside this file against a folder of outside test data, two files at a time. Build first.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { twoAtATime } from '../support/two-at-a-time.ts';

/** A check throws when it fails, and otherwise returns what it measured. */
export type Checks = Record<string, (dataFolder: string) => Promise<string>>;

export interface Verdict {
  name: string;
  passed: boolean;
  detail: string;
  seconds: number;
}

const [folder, only = ''] = process.argv.slice(2);
if (!folder || !existsSync(folder)) {
  console.error(folder ? `There is no test data in ${folder}, so nothing was checked.` : 'Nothing was checked.');
  console.error('Name the folder of test data: npm run conformance -- FOLDER [PART_OF_A_FILE_NAME]');
  process.exit(2);
}

const tally = { passed: 0, failed: 0 };
const files = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.check.ts') && name.includes(only));
await twoAtATime(files, async (file) => {
  const child = fork(join(import.meta.dirname, 'run-file.ts'), [file, resolve(folder)]);
  child.on('message', ({ name, passed, detail, seconds }: Verdict) => {
    console.log(`${passed ? 'ok  ' : 'FAIL'}  ${name} (${seconds.toFixed(1)} s): ${detail}`);
    tally[passed ? 'passed' : 'failed']++;
  });
  const [code, signal] = await once(child, 'close');
  if (code === 0) return;
  console.log(`FAIL  ${file} stopped before its end (${signal ?? `exit ${code}`}).`);
  tally.failed++;
});
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 || tally.passed === 0 ? 1 : 0;
