import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runGate } from '../../src/gate/gate.ts';
import { bot, ROOT, startBot } from '../support/cli.ts';
import { MOLES, molesWorkspace } from '../support/moles.ts';

const { profile, recording } = MOLES;
/** Long enough for a saved file's times to be trusted. */
const SETTLE_MS = 60;

function workspace() {
  const cwd = molesWorkspace();
  process.chdir(cwd);
  return cwd;
}

const edit = (path: string, change: (text: string) => string) =>
  writeFileSync(path, change(readFileSync(path, 'utf8')));
const cacheFiles = () =>
  (existsSync('.reelbot/cache') ? readdirSync('.reelbot/cache') : [])
    .filter((name) => name[0] !== '.')
    .map((name) => `.reelbot/cache/${name}`);

/** Keeps the file's size and its time of change, which is all that a careless cache would look at. */
function flipBit(path: string, at: number) {
  const [bytes, { mtime, atime }] = [readFileSync(path), statSync(path)];
  bytes[at % bytes.length] ^= 1;
  writeFileSync(path, bytes);
  utimesSync(path, atime, mtime);
}

const EDITS = {
  nothing() {},
  label: (n) =>
    edit(`${recording}/labels.csv`, (text) =>
      text
        .split('\n')
        .filter((_, at) => at !== 1 + (n % 90))
        .join('\n'),
    ),
  wrongLabel: (n) =>
    appendFileSync(`${recording}/labels.csv`, `mole,${n % 39_000},${(n % 39_000) + 300},hole${n % 7}\n`),
  profile: (n) => edit(`${profile}/profile.json`, (text) => text.replace(/"x": \d+/, `"x": ${n % 500}`)),
  bot: (n) => edit(`${profile}/bot.ts`, (text) => text.replace(/(heldFor\(mole,) \d+/, `$1 ${n % 900}`)),
  frames: (n) => flipBit(`${recording}/frames.bin`, n),
  cut: (n) =>
    truncateSync(`${recording}/journal.jsonl`, Math.max(9000, statSync(`${recording}/journal.jsonl`).size - n)),
  restore: () => cpSync(join(ROOT, recording), recording, { recursive: true }),
  cache: (n) => cacheFiles().map((path) => flipBit(path, n)),
  swapCache() {
    const [a, b] = cacheFiles();
    if (b) cpSync(a, b);
  },
};

async function outcome(options: object) {
  rmSync(`${profile}/pass.json`, { force: true });
  const report = await runGate([recording], { assertAccuracy: 0.99, ...options }).catch((error) => ({
    error: error.message,
  }));
  const isTiming = (key: string) => ['speed', 'latencyMs', 'cached'].includes(key);
  return {
    wasCached: report.recordings?.[0].cached ?? false,
    report: JSON.parse(JSON.stringify(report, (key, value) => (isTiming(key) ? undefined : value))),
    pass: existsSync(`${profile}/pass.json`) && readFileSync(`${profile}/pass.json`, 'utf8'),
  };
}

it('a cached gate equals an uncached one, whatever is edited', async () => {
  const seen = new Set<string>();
  const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(60_000)), {
    minLength: 4,
    maxLength: 6,
  });
  const holds = async (steps: [string, number][]) => {
    workspace();
    for (const [name, n] of [['nothing', 0], ...steps]) {
      EDITS[name](n);
      await sleep(SETTLE_MS);
      const { wasCached, ...cached } = await outcome({ cache: true });
      expect({ ...cached, wasCached: false }).toEqual(await outcome({}));
      seen.add(`${wasCached ? 'cached' : 'fresh'} ${cached.report.passed ?? 'refused'}`);
    }
  };
  await fc.assert(fc.asyncProperty(edits, holds), { numRuns: 10, seed: 4 });
  expect([...seen].sort()).toEqual(['cached false', 'cached true', 'fresh false', 'fresh refused', 'fresh true']);
});

it('the command uses it unless told to do the whole work, or the bot reads its environment', async () => {
  const cwd = workspace();
  const usesCache = async (...flags: string[]) =>
    (await bot(['replay', ...flags], { cwd })).stdout.includes('from the cache');
  expect([await usesCache(), await usesCache()]).toEqual([false, true]);
  for (const flags of [['--no-cache'], ['--all'], ['--assert-latency', '1000']])
    expect(await usesCache(...flags)).toBe(false);
  edit(`${profile}/bot.ts`, (text) => `${text}\nexport const mode = process.env.MODE;\n`);
  expect([await usesCache(), await usesCache()]).toEqual([false, false]);
});

it('--watch replays what a saved file affects, and outlasts a broken one', async () => {
  const cwd = workspace();
  cpSync(recording, 'recordings/other', { recursive: true });
  const { child, output } = startBot(['replay', '--watch', '--assert-accuracy', '0.99'], { cwd });
  const after = async (save: () => void) => {
    Object.assign(output, { stdout: '', stderr: '' });
    save();
    await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain('Watching for changes');
    return output.stdout + output.stderr;
  };
  try {
    expect(await after(() => {})).toContain('PASS 2 recordings');
    const wrong = await after(() => appendFileSync('recordings/other/labels.csv', 'mole,100,200,hole1\n'));
    expect([wrong.includes('FAIL'), wrong.includes(recording)]).toEqual([true, false]);
    const source = readFileSync(`${profile}/bot.ts`);
    expect(await after(() => writeFileSync(`${profile}/bot.ts`, '('))).toContain('does not compile');
    expect(await after(() => writeFileSync(`${profile}/bot.ts`, source))).toContain(recording);
  } finally {
    child.kill();
  }
});
