// npm run fuzz -- [CASES] [SEED] [FIRST]: uses mutated files, each of which must work or be refused with a message.
import { CAPS, fuzz } from './fuzz.ts';
import '../support/kits.ts';

const [count = 12_000, seed = 1, first = 0] = process.argv.slice(2).map(Number);
const { outcomes, failures, slowestMs, peakMb } = await fuzz(count, seed, first);
console.table(outcomes);
console.log(`The slowest case took ${Math.round(slowestMs)} ms of CPU time, with a cap of ${CAPS.cpuMs}.`);
console.log(`Memory reached ${Math.round(peakMb)} MB, with a cap of ${CAPS.memoryMb}.`);
console.log([...failures, `${failures.length} failures in ${count - first} cases.`].join('\n\n'));
process.exitCode = failures.length > 0 ? 1 : 0;
