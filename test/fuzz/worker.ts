// Runs cases for fuzz.ts, in a process that can be killed.
import { join, relative } from 'node:path';
import { Random } from '../../src/core/random.ts';
import { caseFor, loadSoundBots, runCase } from './cases.ts';
import type { Message } from './fuzz.ts';
import { writeOriginals } from './originals.ts';
import '../support/kits.ts';

const [root, ...numbers] = process.argv.slice(2);
const [seed, first, count] = numbers.map(Number);
const tell = (message: Message) => new Promise((sent) => process.send(message, sent));

await writeOriginals(root);
await loadSoundBots(root);
for (let index = first; index < count; index++) {
  const random = new Random(seed, index);
  const each = caseFor(root, random);
  await tell({ started: index, file: relative(root, each.file) });
  const before = process.cpuUsage();
  const outcome = await runCase(each, random, join(root, 'mutated')).catch((error) => ({
    crash: String(error?.stack),
  }));
  const { user, system } = process.cpuUsage(before);
  const peakMb = process.resourceUsage().maxRSS / 1024;
  await tell({ kind: each.kind, outcome, cpuMs: (user + system) / 1000, peakMb });
}
process.disconnect();
