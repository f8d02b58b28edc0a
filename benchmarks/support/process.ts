import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { BOT, ROOT } from '../../test/support/cli.ts';
import { sized } from '../../test/support/size.ts';

const REPORT_USAGE = `data:text/javascript,${encodeURIComponent(`
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`)}`;

export interface Cost {
  wallMs: number;
  /** Of all its threads, but not of the programs that it starts. */
  cpuMs: number;
  peakMb: number;
  stdout: string;
}

/** Milliseconds from start to exit of a program that must succeed. */
export function timeProgram(program: string, args: string[]): number {
  const startedMs = performance.now();
  const { status, stderr } = spawnSync(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  assert.equal(status, 0, String(stderr));
  return performance.now() - startedMs;
}

export function costOfNode(args: string[]): Cost {
  const startedMs = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    cwd: ROOT,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const wallMs = performance.now() - startedMs;
  assert.equal(status, 0, `${output[1]}${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(String(output[3]));
  return { wallMs, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: maxRSS / 1000, stdout: String(output[1]) };
}

export function costOfBot(...args: string[]): Cost {
  return costOfNode([BOT, ...args]);
}

export const GATE_ACCURACY = sized('0.99', '0');

export function gateArgs(recording: string, profile: string): string[] {
  return ['replay', recording, '--profile', profile, '--assert-accuracy', GATE_ACCURACY, '--json', '--no-cache'];
}

/** A whole `bot replay`, which must pass the gate. */
export function costOfReplay(recording: string, profile: string): Cost {
  return costOfBot(...gateArgs(recording, profile));
}

/** On Linux the process is held to one core, so that the compiler's and the collector's threads count too. */
export function replayOnOneCore(recording: string, profile: string): string {
  if (process.platform !== 'linux') return costOfReplay(recording, profile).stdout;
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '0';
  return execFileSync('taskset', ['-c', core, process.execPath, BOT, ...gateArgs(recording, profile)], {
    encoding: 'utf8',
  });
}
