// Runs every `*.bench.ts` beside this file, or those whose names hold one of the arguments.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { formatTable } from '../src/cli/output.ts';
import type { Comparison, Finding, Measurement } from './measure.ts';

const figure = (value: number): string => String(Number(value.toPrecision(3)));

/** Each file gets a process, so that none inherits another's heap or compiled code. Null if it failed. */
async function runFile(file: string): Promise<Finding[] | null> {
  console.error(`Running ${file}`);
  const child = fork(join(import.meta.dirname, 'support/run-file.ts'), [file], { stdio: ['ignore', 2, 2, 'ipc'] });
  let findings: Finding[] | null = null;
  child.on('message', (message) => (findings = message as Finding[]));
  await once(child, 'close');
  return findings;
}

function comparisonRow({ name, ratio, meaning, target, met }: Comparison): string[] {
  // A share or a rate is held to its target as it is.
  const times = /^(%|a second)/.test(meaning) ? '' : 'x';
  const goal =
    target && ('atLeast' in target ? `${target.atLeast}${times} or more` : `${target.atMost}${times} or less`);
  return [name, `${figure(ratio)}${times}`, meaning, goal ?? '', target ? (met ? 'met' : 'SHORT') : ''];
}

// Extra certificates make every Node slow to start, which would flatter the ratios against a bare one.
delete process.env.NODE_EXTRA_CA_CERTS;

const wanted = process.argv.slice(2).filter((argument) => argument !== '--json');
const all = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.bench.ts'));
const files = all.filter((name) => wanted.length === 0 || wanted.some((part) => name.includes(part)));
if (files.length === 0) {
  console.error(`No benchmark has that name. Give one of: ${all.map((name) => name.split('.')[0]).join(', ')}.`);
  process.exit(2);
}

const findings: Finding[] = [];
const failed: string[] = [];
for (const file of files) {
  const found = await runFile(file);
  if (found) findings.push(...found);
  else failed.push(file);
}
const measurements = [...new Map(findings.flatMap((row) => ('median' in row ? [[row.name, row]] : []))).values()];
const comparisons = findings.filter((row) => 'ratio' in row);

const hardware = `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`;
if (process.argv.includes('--json')) {
  console.log(JSON.stringify({ hardware, measurements, comparisons, failed }, null, 2));
} else {
  const row = ({ name, median, p95, unit, note }: Measurement) => [name, figure(median), figure(p95), unit, note ?? ''];
  const lines = [hardware, ...formatTable([['', 'median', 'p95', '', ''], ...measurements.map(row)], [1, 2])];
  if (comparisons.length > 0)
    lines.push('', ...formatTable([['Against', 'ratio', '', 'target', ''], ...comparisons.map(comparisonRow)], [1]));
  console.log([...lines, ...failed.map((file) => `${file} failed.`)].join('\n'));
}
process.exitCode = failed.length > 0 ? 1 : 0;
