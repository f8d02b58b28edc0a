import { execFileSync } from 'node:child_process';
import { describeError, InputError } from '../core/errors.ts';
import { loadProfile } from '../host/load-bot.ts';
import { type CanvasFacts, listCanvases, tryCaptures } from '../live/browser/examine.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from '../live/browser/find-browser.ts';
import { fitView, locateGame } from '../live/browser/locate-game.ts';
import { PageSetup } from '../live/browser/page-setup.ts';
import { openSession } from '../live/browser/session.ts';
import { GameTabs } from '../live/browser/tabs.ts';
import type { DesktopWindow, Obstacle } from '../live/desktop/desktop.ts';
import { GameView } from '../live/desktop/game-view.ts';
import { obstaclesIn, SOUND_ADVICE } from '../live/desktop/obstacles.ts';
import { findWindow, openDesktop } from '../live/desktop/open-desktop.ts';
import { browserOptions, type Operator, type StageFlags } from '../live/run/open-stage.ts';
import { findFfmpeg } from '../recording/ffmpeg.ts';
import { Ocr } from '../vision/text/ocr.ts';

export interface ToolCheck {
  name: string;
  ok: boolean;
  /** What was found, or what is wrong and how to mend it. */
  detail: string;
}

export interface PageCheck extends Awaited<ReturnType<typeof tryCaptures>> {
  canvases: CanvasFacts[];
  /** The element that a run would take, where it is on the screen. */
  box: CanvasFacts['box'];
  /** There is no canvas, so that is all of the browser's view. */
  wholePage: boolean;
}

async function check(name: string, work: () => Promise<string> | string): Promise<ToolCheck> {
  try {
    return { name, ok: true, detail: await work() };
  } catch (error) {
    return {
      name,
      ok: false,
      detail: error instanceof InputError ? error.message.replace('\n', '. ') : describeError(error),
    };
  }
}

async function browserVersion(): Promise<string> {
  const { chromium } = await import('playwright-core');
  const executablePath = findBrowser();
  const browser = await chromium.launch({ executablePath, args: QUIET_BROWSER_FLAGS });
  const version = browser.version();
  await browser.close();
  return `${executablePath}, version ${version}`;
}

function ffmpegVersion(): string {
  const path = findFfmpeg();
  return `${path}, ${/version \S+/.exec(execFileSync(path, ['-version'], { encoding: 'utf8' }))?.[0]}`;
}

async function ocrStarts(): Promise<string> {
  const ocr = new Ocr();
  await ocr.warmUp();
  await ocr.close();
  return 'Tesseract starts, offline, with its English data';
}

/** Each tool is really started, since a file that is there may still not run. */
export async function checkTools(): Promise<ToolCheck[]> {
  return [await check('browser', browserVersion), await check('ffmpeg', ffmpegVersion), await check('OCR', ocrStarts)];
}

export interface DesktopCheck {
  window: Omit<DesktopWindow, 'id'> | null;
  obstacles: Obstacle[];
  sound: string;
}

/** What the system would not allow a desktop run: on one window, or else on any. Only Windows has anything to say of all. */
export async function checkDesktop(title: string | undefined): Promise<DesktopCheck | null> {
  if (title === undefined && process.platform !== 'win32') return null;
  const desktop = await openDesktop();
  try {
    if (title === undefined) {
      const all = [undefined, ...(await desktop.windows())].flatMap((window) => obstaclesIn(desktop, window));
      return {
        window: null,
        obstacles: [...new Map(all.map((each) => [each.cause, each])).values()],
        sound: SOUND_ADVICE,
      };
    }
    const window = await findWindow(desktop, title);
    const view = new GameView(desktop, { title, window });
    const { image } = await view.picture().finally(() => view.close());
    return { window, obstacles: obstaclesIn(desktop, window, image), sound: SOUND_ADVICE };
  } finally {
    desktop.close();
  }
}

/** Opens the game as a run would, and reports what a run would find. Null if there is no address to open. */
export async function checkPage(
  flags: StageFlags & { profile?: string },
  operator: Operator,
): Promise<PageCheck | null> {
  if (flags.url === undefined && flags.cdp === undefined && flags.profile === undefined) return null;
  const options = browserOptions(
    flags,
    flags.profile === undefined ? null : await loadProfile(flags.profile),
    operator,
  );
  const tabs = new GameTabs(await openSession(options), options.setup && new PageSetup(options.setup, options.onNote));
  try {
    const target = await locateGame(tabs, options);
    await target.page.bringToFront();
    await fitView(target, options);
    const captures = await tryCaptures(target, options.page.capture, options.checked);
    const { box } = await target.place();
    return { canvases: await listCanvases(target.page), box, wholePage: target.wholePage, ...captures };
  } finally {
    await tabs.close();
  }
}
