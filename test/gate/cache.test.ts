import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runGate } from '../../src/gate/gate.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { bot, ROOT, startBot } from '../support/cli.ts';
import { MOLES, molesWorkspace } from '../support/moles.ts';

const { profile, recording } = MOLES;
/** Long enough for a saved file's times to be trusted. */
const SETTLE_MS = 60;

function workspace() {
  const cwd = molesWorkspace();
  process.chdir(cwd);
  // The bot's delay comes from a linked package, two data files and the order of a JSON file's keys.
  mkdirSync('packages/timing', { recursive: true });
  mkdirSync('node_modules');
  symlinkSync(join(cwd, 'packages/timing'), 'node_modules/timing', 'junction');
  const files = {
    'packages/timing/index.js': "module.exports = require('./inner.js');",
    'packages/timing/inner.js': 'module.exports = 0;',
    'first.txt': '0',
    'second.txt': '700',
    'order.json': '{ "quick": 0, "slow": 700 }',
    'required.json': '0',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(name, text);
  const loads = `const read = (name) => require('node:fs').readFileSync(new URL('../../' + name, import.meta.url), 'utf8');
    read('second.txt');
    const lateMs = require('timing') + Number(read('first.txt')) + Object.values(JSON.parse(read('order.json')))[0]
      + require('node:module').createRequire(import.meta.url)('../../required.json');
    const FUR =`;
  edit(`${profile}/bot.ts`, (text) => text.replace('const FUR =', loads).replace('mole, 40', 'mole, 40 + lateMs'));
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

const LOADED_EDITS = {
  linkedPackage: () =>
    edit('packages/timing/inner.js', (text) => text.replace(/\d+/, (ms) => String(700 - Number(ms)))),
  swapData() {
    const first = readFileSync('first.txt');
    cpSync('second.txt', 'first.txt');
    writeFileSync('second.txt', first);
  },
  keyOrder: () =>
    edit('order.json', (text) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).reverse()))),
  requiredJson: () => edit('required.json', (text) => String(700 - Number(text))),
};

const EDITS = {
  ...LOADED_EDITS,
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
  await fc.assert(fc.asyncProperty(edits, holds), {
    numRuns: 11,
    seed: 4,
    examples: [
      [
        Object.keys(LOADED_EDITS).flatMap((name) => [
          [name, 0],
          [name, 0],
        ]),
      ],
    ],
  });
  expect([...seen].sort()).toEqual(['cached false', 'cached true', 'fresh false', 'fresh refused', 'fresh true']);
});

it.each(Object.keys(LOADED_EDITS))('the right to act ends with an edit of what the bot loads: %s', async (name) => {
  workspace();
  expect((await runGate([recording], { assertAccuracy: 0.99 })).passes[0].mayAct).toBe(true);
  LOADED_EDITS[name]();
  expect(whyNotActing(await loadBot(profile))).toMatch(/changed since it passed/);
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
    for (const save of [LOADED_EDITS.requiredJson, LOADED_EDITS.swapData]) {
      expect(await after(save)).toContain('FAIL in 2 of 2');
      expect(await after(save)).toContain('FAIL in 1 of 2');
    }
  } finally {
    child.kill();
  }
});
