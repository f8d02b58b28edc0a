// Runs every `*.bench.ts` beside this file, or those whose names hold one of the arguments.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { formatTable } from '../src/cli/output.ts';
import type { Measurement } from './measure.ts';

const wanted = process.argv.slice(2).filter((argument) => argument !== '--json');
const files = readdirSync(import.meta.dirname).filter(
  (name) => name.endsWith('.bench.ts') && (wanted.length === 0 || wanted.some((part) => name.includes(part))),
);

const measurements: Measurement[] = [];
for (const file of files) {
  console.error(`Running ${file}`);
  const { run }: { run: () => Promise<Measurement[]> } = await import(`./${file}`);
  measurements.push(...(await run()));
}

const hardware = `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`;
if (process.argv.includes('--json')) {
  console.log(JSON.stringify({ hardware, measurements }, null, 2));
} else {
  const figure = (value: number): string => String(Number(value.toPrecision(3)));
  const rows = measurements.map((row) => [row.name, figure(row.median), figure(row.p95), row.unit, row.note ?? '']);
  console.log([hardware, ...formatTable([['', 'median', 'p95', '', ''], ...rows], [1, 2])].join('\n'));
}
