// Runs every `*.check.ts` beside this file against a folder of outside test data.
import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import '../support/kits.ts';

/** A check throws when it fails, and otherwise returns what it measured. */
export type Checks = Record<string, (dataFolder: string) => Promise<string>>;

const [folder, only = ''] = process.argv.slice(2);
if (!folder || !existsSync(folder)) {
  console.error(folder ? `There is no test data in ${folder}, so nothing was checked.` : 'Nothing was checked.');
  console.error('Name the folder of test data: npm run conformance -- FOLDER [PART_OF_A_FILE_NAME]');
  process.exit(2);
}

const tally = { passed: 0, failed: 0 };
for (const file of readdirSync(import.meta.dirname).filter(
  (name) => name.endsWith('.check.ts') && name.includes(only),
)) {
  const { checks }: { checks: Checks } = await import(`./${file}`);
  for (const [name, check] of Object.entries(checks)) {
    try {
      console.log(`ok    ${name}: ${await check(resolve(folder))}`);
      tally.passed++;
    } catch (error) {
      console.log(`FAIL  ${name}: ${error instanceof Error ? error.message : error}`);
      tally.failed++;
    }
  }
}
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 || tally.passed === 0 ? 1 : 0;
