// Runs one file's checks in order, as a later one may use what an earlier one made, and sends each verdict to run.ts.
import type { Checks, Verdict } from './run.ts';
import '../support/kits.ts';

const [file, folder] = process.argv.slice(2);
const { checks }: { checks: Checks } = await import(`./${file}`);
for (const [name, check] of Object.entries(checks)) {
  const startedMs = performance.now();
  const outcome = await check(folder).then(
    (detail) => ({ passed: true, detail }),
    (error) => ({ passed: false, detail: error instanceof Error ? error.message : String(error) }),
  );
  const verdict: Verdict = { name, seconds: (performance.now() - startedMs) / 1000, ...outcome };
  await new Promise((sent) => process.send?.(verdict, sent));
}
process.exit();
