// Takes 1080p60 video through import, labels, the gate and the UI, and fails past 1 GB: npm run soak:hour -- [MINUTES...]

import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { filmLap, lapLabels, profileAt1080p, repeatLap } from '../../benchmarks/support/obs-video.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../../src/live/browser/find-browser.ts';
import { scratch, startBot } from '../support/cli.ts';
import { startUi, untilInPage } from '../support/ui.ts';

const CAP_MB = 1000;
/** The rate at which the tables bot looks. */
const FPS = '10';

/** The proportional memory of a process and of all that it has started, on Linux. */
function megabytesOf(pid: number): number {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1000;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((sum, child) => sum + megabytesOf(Number(child)), own);
  } catch {
    // It has just ended.
    return 0;
  }
}

async function measure(name: string, { child }, work: () => Promise<unknown>) {
  const startedMs = performance.now();
  let peakMb = 0;
  const timer = setInterval(() => {
    peakMb = Math.max(peakMb, megabytesOf(child.pid));
    if (peakMb > CAP_MB) child.kill('SIGKILL');
  }, 100);
  await work().finally(() => clearInterval(timer));
  console.log(`  ${name}: ${((performance.now() - startedMs) / 1000).toFixed(1)} s, ${Math.round(peakMb)} MB`);
  assert.ok(peakMb <= CAP_MB);
}

async function command(name: string, cwd: string, ...args: string[]) {
  const run = startBot(args, { cwd });
  await measure(name, run, () => run.finished);
  const { code, stdout, stderr } = await run.finished;
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

async function visit(cwd: string) {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS });
  const [ui, page] = [await startUi(cwd), await browser.newPage()];
  const shows =
    (selector: string, text = /^/) =>
    () =>
      untilInPage(
        page,
        `[...document.querySelectorAll('${selector}')].some((shown) => ${text}.test(shown.textContent))`,
      );
  const isWhole = shows('.badge', /^(No|[\d,]+) errors?$/);
  try {
    await page.waitForTimeout(1500);
    await page.goto(`${ui.url}#replay?recording=rec`);
    await measure('the UI, to its first frame', ui, shows('.sheet'));
    await measure('from there to its first results', ui, shows('.reading'));
    await measure('from there to its whole timeline', ui, isWhole);
    await measure('a second visit, whole', ui, () => page.reload().then(isWhole));
  } finally {
    await browser.close();
    await ui.stop();
  }
}

const [lap, profile] = [await filmLap(), await profileAt1080p()];
for (const minutes of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [6, 60]) {
  const [cwd, video] = [scratch(), repeatLap(lap, 60 * minutes)];
  console.log(`${minutes} minutes, ${Math.round(statSync(video).size / 1e6)} MB`);
  cpSync(profile, join(cwd, 'profile'), { recursive: true });
  writeFileSync(join(cwd, 'truth.csv'), lapLabels(60 * minutes));
  const flags = ['--compact', '--fps', FPS, '--profile', 'profile', '--labels', 'truth.csv'];
  await command('import', cwd, 'import', video, '--out', 'rec', ...flags);
  const gate = ['replay', 'rec', '--assert-accuracy', '0.99'];
  console.log(`  ${(await command('the gate', cwd, ...gate)).trimEnd().split('\n').at(-1)}`);
  appendFileSync(join(cwd, 'rec/labels.csv'), 'table1.timer,0,500,ignore\n');
  await command('the gate after a label edit', cwd, ...gate);
  await visit(cwd);
}
