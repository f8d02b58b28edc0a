import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { ROOT, scratch } from '../support/cli.ts';
import { readJsonFile } from '../support/live.ts';
import { startRegistry } from '../support/registry.ts';

const CONSUMER = `
import { type Reading, defineBot, z } from 'reelbot';
export { expect, test, testRecordings } from 'reelbot/testing';

// @ts-expect-error A reading needs a region and a score. Were the types missing, this line would pass.
export const reading: Reading = { value: 1 };
export const schema: z.ZodNumber = z.number();
export const name: string = ({} as ReturnType<typeof defineBot>).name;
`;

const READ_BY_OCR = `
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { Ocr } from './node_modules/reelbot/dist/vision/text/ocr.js';

GlobalFonts.registerFromPath('node_modules/reelbot/dist/fonts/barlow.woff2', 'Barlow');
const canvas = createCanvas(160, 50);
const context = Object.assign(canvas.getContext('2d'), { font: '40px Barlow', fillStyle: 'white' });
context.fillText('4827', 20, 40);
const ocr = new Ocr();
console.log((await ocr.readLine({ width: 160, height: 50, data: canvas.data() }, '0123456789')).text);
await ocr.close();
`;

let registry: Awaited<ReturnType<typeof startRegistry>>;
let env: NodeJS.ProcessEnv;
let repository: string;

function run(cwd: string, program: string, ...args: string[]) {
  return new Promise<string>((resolve, reject) =>
    execFile(program, args, { cwd, env }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    ),
  );
}

const binIn = (project: string) => join(project, 'node_modules/.bin/bot');

/** The registry packs each package afresh, so the locked hashes cannot hold. The versions do. */
function forgetHashes(lock: string) {
  writeFileSync(
    lock,
    JSON.stringify(readJsonFile(lock), (key, value) => (key === 'integrity' ? undefined : value)),
  );
}

/** The working tree as a repository of its own, with nothing built. */
async function commitWorkingTree() {
  const dir = scratch();
  const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const path of listed.split('\0'))
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(dir, path));
  forgetHashes(join(dir, 'package-lock.json'));
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Reelbot']]) await run(dir, 'git', ...args);
  return dir;
}

/** Starts a command that serves until it is stopped, and gives `use` the address that it prints. */
async function whileServing(project: string, args: string[], use: (url: string) => Promise<void>) {
  const child = spawn(binIn(project), args, { cwd: project, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  try {
    const [url] = await Promise.race([once(createInterface({ input: child.stdout }), 'line'), closed]);
    await use(url);
  } finally {
    child.kill('SIGINT');
    await closed;
  }
}

async function packTarball() {
  const [clone, out] = [scratch(), scratch()];
  await run(clone, 'git', 'clone', repository, '.');
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  writeFileSync(join(clone, 'templates/moles/pass.json'), '{}');
  await run(clone, 'npm', 'pack', '--pack-destination', out);
  return join(out, readdirSync(out)[0]);
}

test.beforeAll(async () => {
  registry = await startRegistry();
  const home = scratch();
  env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|init_cwd|git_)/i.test(name))),
    npm_config_registry: registry.url,
    npm_config_noproxy: '127.0.0.1',
    npm_config_userconfig: join(home, 'npmrc'),
    npm_config_cache: join(home, 'cache'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  repository = await commitWorkingTree();
});
test.afterAll(() => registry.close());

for (const [way, makeSource] of [
  ['npm pack', packTarball],
  ['a git URL', async () => `git+${pathToFileURL(repository)}`],
] as const) {
  test(`installed from ${way}, it does the main job`, async ({ page }) => {
    test.slow();
    const project = scratch();
    const bot = (...args: string[]) => run(project, binIn(project), ...args);
    const source = await makeSource();
    await run(project, 'npm', 'install', '--prefix', '.', source);

    await test.step('only what users need is shipped', () => {
      const shipped = join(project, 'node_modules/reelbot');
      expect(readdirSync(shipped)).toEqual(expect.arrayContaining(['LICENSE', 'NOTICES.md', 'docs']));
      expect(readdirSync(join(shipped, 'recordings'))).toEqual(['moles-check']);
      expect(['src', 'test', 'templates/moles/pass.json'].filter((path) => existsSync(join(shipped, path)))).toEqual(
        [],
      );
      expect(existsSync(join(project, 'node_modules/typescript'))).toBe(false);
    });

    await test.step('a new bot passes the gate', async () => {
      await bot('init', '.');
      expect(await bot('replay', '--assert-accuracy', '0.99', '--html', 'report.html')).toContain('PASS 1 recording');
      expect(existsSync(join(project, 'templates/moles/pass.json'))).toBe(true);
    });

    await test.step('a new project installs and passes elsewhere', async () => {
      if (way !== 'npm pack') return;
      await bot('init', 'second');
      const moved = join(scratch(), 'moved');
      renameSync(join(project, 'second'), moved);
      expect(readFileSync(join(moved, 'package-lock.json'), 'utf8')).not.toContain('file:..');
      forgetHashes(join(moved, 'package-lock.json'));
      await run(moved, 'npm', 'ci');
      expect(await run(moved, 'npm', 'test')).toContain('PASS 1 recording');
    });

    await test.step('the arena and the UI load, from loopback alone', async () => {
      const problems: string[] = [];
      page.on(
        'request',
        (request) => /^https?:(?!\/\/127\.0\.0\.1:)/.test(request.url()) && problems.push(request.url()),
      );
      page.on('response', (response) => response.status() >= 400 && problems.push(response.url()));
      page.on('pageerror', ({ message }) => problems.push(message));
      await whileServing(project, ['arena', '--port', '0'], async (url) => {
        await page.goto(url);
        await expect(page.locator('canvas')).toBeVisible();
        await expect.poll(() => page.evaluate(() => document.fonts.size)).toBeGreaterThan(0);
        await page.goto('about:blank');
      });
      await whileServing(project, ['ui'], async (url) => {
        await page.goto(url);
        await expect(page.getByText('moles-check').first()).toBeVisible({ timeout: 30_000 });
        await page.goto('about:blank');
      });
      expect(problems).toEqual([]);
    });

    await test.step('OCR reads, and the bundled bots run', async () => {
      const { tools } = JSON.parse(await bot('doctor', '--json'));
      expect(tools).toContainEqual(expect.objectContaining({ name: 'OCR', ok: true }));
      writeFileSync(join(project, 'read.mjs'), READ_BY_OCR);
      expect(await run(project, process.execPath, 'read.mjs')).toBe('4827\n');
      expect(await bot('simulate', '--rounds', '10')).toContain('No violation');
    });

    await test.step('it finds a word', async () => {
      const menu = join(ROOT, 'test/fixtures/chinese-menu.png');
      expect(await bot('read', menu, '--find', '奖励', '--json')).toContain('奖励');
    });

    await test.step('damaged OCR data is reported, and hangs nothing', async () => {
      truncateSync(join(project, 'node_modules/reelbot/dist/tesseract/eng.traineddata.gz'), 1000);
      await expect(bot('doctor')).rejects.toThrow('it is missing or damaged');
    });

    await test.step('a consumer type-checks against the shipped types', async () => {
      await run(project, 'npm', 'install', '--prefix', '.', '@playwright/test', '@types/node');
      writeFileSync(join(project, 'consumer.mts'), CONSUMER);
      writeFileSync(join(project, 'moles.mts'), readFileSync(join(project, 'templates/moles/bot.ts')));
      const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--types', 'node', 'consumer.mts', 'moles.mts'];
      expect(await run(project, process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags)).toBe('');
    });
  });
}
