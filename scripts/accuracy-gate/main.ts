// Makes each listed change to a copy of a bundled bot, and puts that through the gate on the bundled recordings.
// It does the same to two scripts: npm run accuracy:gate [-- bots|scripts]

import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatTable } from '../../src/cli/output.ts';
import { runGate } from '../../src/gate/gate.ts';
import { PASS_ACCURACY } from '../../src/profile/pass.ts';
import { scratch } from '../../test/support/cli.ts';
import { missedTarget, sized } from '../../test/support/size.ts';
import { BREAKING, type Change, HARMLESS, NOT_RECORDED } from './changes.ts';
import { tryScripts } from './scripts.ts';
import '../../test/support/kits.ts';

const LEAST_CAUGHT = 0.9;

function rewrite(path: string, change: (text: string) => string): void {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

function setKey(dir: string, path: string, value: unknown): void {
  rewrite(join(dir, 'profile.json'), (text) => {
    const [profile, keys] = [JSON.parse(text), path.split('.')];
    const last = keys.pop() as string;
    keys.reduce((parent, key) => parent[key], profile)[last] = value;
    return JSON.stringify(profile);
  });
}

/** A bundled bot imports only the API, so a copy of it runs as a user's module. */
function copyProfile(bot: string, dir: string): void {
  cpSync(join('templates', bot), dir, { recursive: true, filter: (path) => !path.endsWith('pass.json') });
  const source = join('src/kits', bot, 'bot');
  if (!existsSync(source)) return;
  cpSync(source, dir, { recursive: true });
  for (const name of readdirSync(source, { recursive: true, encoding: 'utf8' }).filter((each) => each.endsWith('.ts')))
    rewrite(join(dir, name), (text) => text.replace(/'[./]+api\/index\.ts'/g, "'reelbot'"));
  rewrite(join(dir, 'index.ts'), (text) => `${text}\nexport default ${bot}Bot;\n`);
  setKey(dir, 'bot', './index.ts');
}

function apply({ what, file, from, to }: Change, dir: string): void {
  if (file === 'profile.json') {
    setKey(dir, from, to);
    return;
  }
  rewrite(join(dir, file), (text) => {
    if (!text.includes(from)) throw new Error(`"${what}" no longer fits ${file}.`);
    return text.replace(from, () => String(to));
  });
}

/** Why the gate fails it, or null. An error in loading it is not counted as a catch, and ends the script. */
async function failureOf(bot: string, change?: Change): Promise<string | null> {
  const profile = mkdtempSync(join(tmpdir(), 'reelbot-change-'));
  try {
    copyProfile(bot, profile);
    if (change) apply(change, profile);
    const recordings = readdirSync('recordings').filter((name) => name.startsWith(`${bot}-`));
    const report = await runGate(
      recordings.map((name) => join('recordings', name)),
      { profile, assertAccuracy: PASS_ACCURACY },
    );
    const failed = report.recordings.find(({ failures }) => failures.length > 0);
    return failed ? `${failed.recording}: ${failed.failures[0]}` : report.passes[0].reason;
  } finally {
    rmSync(profile, { recursive: true });
  }
}

/** An edit to a bot can outdate any change, so all are made, even those that a smoke run does not gate. */
function checkThatAllFit(changes: Change[]): void {
  for (const change of changes) {
    const profile = scratch();
    copyProfile(change.bot, profile);
    apply(change, profile);
  }
}

async function tryAll(title: string, changes: Change[]): Promise<number> {
  checkThatAllFit(changes);
  const rows: string[][] = [];
  for (const change of sized(changes, changes.slice(-1)))
    rows.push([`  ${change.bot}`, change.what, (await failureOf(change.bot, change)) ?? 'PASSES']);
  console.log([title, ...formatTable(rows), ''].join('\n'));
  return rows.filter((row) => row[2] !== 'PASSES').length;
}

const [only] = process.argv.slice(2);
if (only !== 'bots' && !(await tryScripts())) missedTarget();
if (only === 'scripts') process.exit();
for (const bot of new Set(BREAKING.map((change) => change.bot))) {
  const failure = await failureOf(bot);
  if (failure) throw new Error(`${bot} fails with no change: ${failure}`);
}
const [caught, wronglyFailed] = [
  await tryAll('Breaking changes', BREAKING),
  await tryAll('Harmless changes', HARMLESS),
];
await tryAll('Harmless, and outside what was recorded', NOT_RECORDED);
console.log(
  `The gate caught ${caught} of ${BREAKING.length} breaking changes, and failed ${wronglyFailed} of ${HARMLESS.length} harmless ones.`,
);
if (caught < LEAST_CAUGHT * BREAKING.length || wronglyFailed > 0) missedTarget();
