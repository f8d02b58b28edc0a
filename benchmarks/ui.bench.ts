import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../src/live/browser/find-browser.ts';
import { formatLine, readJournal, recordLength } from '../src/recording/journal.ts';
import { FRAMES_FILE, JOURNAL_FILE } from '../src/recording/manifest.ts';
import { openRecording } from '../src/recording/recording.ts';
import { RecordingFiles } from '../src/recording/recording-files.ts';
import { ROOT } from '../test/support/cli.ts';
import { sized } from '../test/support/size.ts';
import { startUi, untilInPage, workspaceWith } from '../test/support/ui.ts';
import { type Measurement, summarise } from './measure.ts';
import { measureCards } from './ui-live.ts';

const HOUR_MS = sized(3_600_000, 1);
const SOURCE = join(ROOT, 'recordings/tables-check');
const SEEKS = sized(60, 2);
const PLAY_MS = sized(5000, 200);

/** The bundled recording over and over, with its times moved on. */
function writeHour(dir: string): void {
  const lines = [...readJournal(join(SOURCE, JOURNAL_FILE))];
  const frames = readFileSync(join(SOURCE, FRAMES_FILE));
  const lapMs = Math.max(...lines.map(({ line }) => ('input' in line ? line.input.ms : 0))) + 100;
  const files = new RecordingFiles(dir, { id: 'hour', source: 'record', profile: 'templates/tables' });
  for (let startMs = 0; startMs < HOUR_MS; startMs += lapMs) {
    for (const { line, at } of lines) {
      const record = frames.subarray(at.framesOffset, at.framesOffset + recordLength(line));
      if ('input' in line)
        files.append(formatLine({ input: { ...line.input, ms: line.input.ms + startMs }, bytes: line.bytes }), record);
      if ('checkpoint' in line)
        files.append(formatLine({ checkpoint: { ms: line.checkpoint.ms + startMs }, bytes: line.bytes }), record);
    }
  }
  files.close();
}

/** From a change of place to the first paint after the right frame is on the page. */
async function timeSeeks(page: Page, times: number[]): Promise<number[]> {
  const took: number[] = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    const frame = (seek * 7919) % times.length;
    took.push(
      await page.evaluate(`(async () => {
        const started = performance.now();
        location.hash = 'replay?recording=hour&field=table1.timer&ms=${times[frame]}';
        while (document.querySelector('.sheet').dataset.frame !== '${times.lastIndexOf(times[frame])}') await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now() - started;
      })()`),
    );
  }
  return took;
}

async function timePaints(page: Page): Promise<number[]> {
  await page.keyboard.press('Home');
  await page.keyboard.press('Space');
  return page.evaluate(`(async () => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) - times[0] < ${PLAY_MS}) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, at) => time - times[at]);
  })()`);
}

async function measureReplay(browser: Browser): Promise<Measurement[]> {
  const workspace = workspaceWith('templates/tables');
  writeHour(join(workspace, 'hour'));
  const times = Array.from(openRecording(join(workspace, 'hour')).storedFrames(), ({ ms }) => ms);
  const ui = await startUi(workspace);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  try {
    const visit = async (which: string): Promise<Measurement[]> => {
      await page.goto('about:blank');
      const started = performance.now();
      await page.goto(`${ui.url}#replay?recording=hour`);
      const marks = {
        'its first frame': "document.querySelector('.sheet')",
        'its first results': "document.querySelector('.reading')",
        'its whole timeline': "document.body.textContent.includes('No labels')",
      };
      const rows: Measurement[] = [];
      for (const [name, isShown] of Object.entries(marks)) {
        await untilInPage(page, isShown);
        rows.push(summarise(`UI: ${which} visit to an hour, to ${name}`, 's', [(performance.now() - started) / 1000]));
      }
      return rows;
    };
    // A person reads the address and opens it, which takes them longer than this.
    await page.waitForTimeout(1500);
    return [
      ...(await visit('first')),
      ...(await visit('second')),
      summarise(
        'UI: seek anywhere in an hour',
        'ms',
        await timeSeeks(page, times),
        'to the painted frame, with its readings',
      ),
      summarise('UI: time between paints while playing', 'ms', await timePaints(page)),
    ];
  } finally {
    await page.close();
    await ui.stop();
  }
}

export async function run(): Promise<Measurement[]> {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER_FLAGS });
  try {
    return [...(await measureReplay(browser)), ...(await measureCards(browser))];
  } finally {
    await browser.close();
  }
}
