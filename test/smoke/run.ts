// Runs every benchmark and accuracy script at a tiny size, or those whose names hold one of the arguments. Build first.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../support/cli.ts';
import { useLeanBrowser } from '../support/lean-browser.ts';
import { twoAtATime } from '../support/two-at-a-time.ts';

/** Only a script that hangs comes near this. */
const LIMIT_MS = 600_000;

/** A benchmark prints these even when it has measured nothing. */
const HARDWARE_AND_HEADING = /^.*, Node [\d.]+\n.*p95/;

interface Script {
  name: string;
  args: string[];
}

function benchmarks(): Script[] {
  return readdirSync(join(ROOT, 'benchmarks'))
    .filter((file) => file.endsWith('.bench.ts'))
    .map((file) => ({ name: `bench:${file.split('.')[0]}`, args: ['benchmarks/run.ts', file] }));
}

function accuracyScripts(): Script[] {
  const { scripts }: { scripts: Record<string, string> } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  return Object.entries(scripts)
    .filter(([name]) => name.startsWith('accuracy:'))
    .map(([name, command]) => {
      const file = /\btsx (\S+)$/.exec(command)?.[1];
      if (!file) throw new Error(`package.json: "${name}" cannot be run without its build. End it with "tsx FILE".`);
      return { name, args: [file] };
    });
}

/** What went wrong, or null. */
async function faultOf({ args }: Script): Promise<string | null> {
  const options = { cwd: ROOT, env: { ...process.env, REELBOT_SMOKE: '1' }, timeout: LIMIT_MS };
  try {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--import', 'tsx', ...args], options);
    if (/\bNaN\b/.test(stdout)) return `One of its figures was made from nothing.\n${stderr}${stdout}`;
    return /\d/.test(stdout.replace(HARDWARE_AND_HEADING, '')) ? null : `It reported no figures.\n${stderr}${stdout}`;
  } catch (error) {
    const { killed, message, stdout } = error as Error & { killed?: boolean; stdout?: string };
    return `${killed ? `It was stopped after ${LIMIT_MS / 1000} s. ` : ''}${message}${stdout ?? ''}`;
  }
}

const wanted = process.argv.slice(2);
const all = [...accuracyScripts(), ...benchmarks()];
const chosen = all.filter(({ name }) => wanted.length === 0 || wanted.some((part) => name.includes(part)));
if (chosen.length === 0) {
  console.error(`No script has that name. Give one of: ${all.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

useLeanBrowser();
let failed = 0;
await twoAtATime(chosen, async (script) => {
  const startedMs = performance.now();
  const fault = await faultOf(script);
  const seconds = ((performance.now() - startedMs) / 1000).toFixed(1);
  console.log(fault ? `FAIL  ${script.name} (${seconds} s): ${fault}` : `ok    ${script.name} (${seconds} s)`);
  if (fault) failed++;
});
console.log(`${chosen.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
