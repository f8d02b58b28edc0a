import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BOT = join(ROOT, 'dist/cli/main.js');

// Each Node process would spend a tenth of a second on loading these, and tests reach only loopback.
delete process.env.NODE_EXTRA_CA_CERTS;

let scratchRoot: string | undefined;

/** A new empty folder, removed when the process ends. */
export function scratch() {
  if (!scratchRoot) {
    const root = mkdtempSync(join(process.env.REELBOT_SCRATCH ?? tmpdir(), 'reelbot-'));
    process.on('exit', () => {
      try {
        rmSync(root, { recursive: true, force: true });
      } catch (error) {
        // A process that is ending may still write there, and a throw here would keep Playwright's worker from exiting.
        console.error(`${root} was left behind: ${error}`);
      }
    });
    scratchRoot = root;
  }
  return mkdtempSync(join(scratchRoot, 'case-'));
}

/** Starts the built command line in its own process. `output` fills as it runs. */
export function startBot(args: string[], { cwd = ROOT, env = {}, detached = false } = {}) {
  // Playwright forces colour in its workers, which would reach the bot's piped output.
  const { FORCE_COLOR: _, ...inherited } = process.env;
  const child = spawn(process.execPath, [BOT, ...args], { cwd, env: { ...inherited, ...env }, detached });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output.stdout += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    output.stderr += text;
  });
  const finished = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  return { child, output, finished };
}

export function bot(args: string[], options?: Parameters<typeof startBot>[1]) {
  return startBot(args, options).finished;
}
