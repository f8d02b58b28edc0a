import { fork } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import pidusage from 'pidusage';
import { ROOT, scratch } from '../support/cli.ts';

/** The clock's cap is for a case that waits without working, and is loose so that a busy machine cannot trip it. */
export const CAPS = { cpuMs: 10_000, clockMs: 90_000, memoryMb: 1024 };
const WATCH_INTERVAL_MS = 250;
const KEPT = join(ROOT, 'test-results/fuzz');

export type Message =
  | { started: number; file: string }
  | { kind: string; outcome: 'used' | 'refused' | { crash: string }; cpuMs: number; peakMb: number };

export interface FuzzReport {
  outcomes: Record<string, { used: number; refused: number }>;
  failures: string[];
  slowestMs: number;
  peakMb: number;
}

/** Runs cases in one worker until they end or one breaks a cap, and returns the number of the next. */
async function runFrom(first: number, count: number, seed: number, report: FuzzReport): Promise<number> {
  const root = scratch();
  const child = fork(join(ROOT, 'test/fuzz/worker.ts'), [root, seed, first, count].map(String), {
    cwd: ROOT,
    execArgv: ['--import', 'tsx'],
  });
  let current: { index: number; file: string; sinceMs: number } | undefined;

  function fail(problem: string): void {
    const kept = join(KEPT, `${seed}-${current.index}-${basename(current.file)}`);
    mkdirSync(KEPT, { recursive: true });
    copyFileSync(join(root, 'mutated'), kept);
    report.failures.push(`Case ${current.index}, ${current.file}, kept as ${kept}: ${problem}`);
  }

  function stop(problem: string): void {
    if (!child.kill('SIGKILL')) return;
    fail(problem);
    child.removeAllListeners('message');
    clearInterval(watch);
  }

  child.on('message', (message: Message) => {
    if ('started' in message) {
      current = { index: message.started, file: message.file, sinceMs: Date.now() };
      return;
    }
    const { kind, outcome, cpuMs, peakMb } = message;
    report.slowestMs = Math.max(report.slowestMs, cpuMs);
    report.peakMb = Math.max(report.peakMb, peakMb);
    report.outcomes[kind] ??= { used: 0, refused: 0 };
    if (typeof outcome === 'string') report.outcomes[kind][outcome]++;
    else fail(outcome.crash);
    if (cpuMs > CAPS.cpuMs) fail(`it took ${Math.round(cpuMs)} ms`);
    if (peakMb > CAPS.memoryMb) stop(`memory reached ${Math.round(peakMb)} MB`);
  });
  const watch = setInterval(async () => {
    const usage = await pidusage(child.pid).catch(() => null);
    if (!current || child.killed) return;
    if (usage && usage.memory / 2 ** 20 > CAPS.memoryMb) stop('it broke the cap on memory');
    else if (Date.now() - current.sinceMs > CAPS.clockMs) stop('it hung');
  }, WATCH_INTERVAL_MS);

  const [code, signal] = await once(child, 'close');
  clearInterval(watch);
  pidusage.clear();
  if (!current) throw new Error('The fuzzer did not start.');
  if (code !== 0 && !child.killed) fail(`the process ended with ${signal ?? code}`);
  return current.index + 1;
}

/** Each case follows from the seed and its number alone. */
export async function fuzz(count: number, seed: number, first = 0): Promise<FuzzReport> {
  const report: FuzzReport = { outcomes: {}, failures: [], slowestMs: 0, peakMb: 0 };
  for (let next = first; next < count; ) next = await runFrom(next, count, seed, report);
  return report;
}
