import { existsSync, mkdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { describeError, InputError } from '../../core/errors.ts';
import type { Size } from '../../core/geometry.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import { withinTime } from '../time-limit.ts';
import { attach } from './attach.ts';
import { Dialogs } from './dialogs/dialogs.ts';
import { keepDownloads } from './downloads.ts';
import { findBrowser, QUIET_BROWSER_FLAGS } from './find-browser.ts';
import { SoundTap } from './sound-tap.ts';

const DEFAULT_BROWSER_PROFILE = join('.reelbot', 'browser');
const SESSION_COOKIES_FILE = 'reelbot-session-cookies.json';
const ANSWER_LIMIT_MS = 5000;
/** A browser that is killed before it has closed loses what the game saved last. */
const CLOSE_LIMIT_MS = 20_000;

export interface SessionOptions {
  /** Attach to a running Chrome at this address, and start none. */
  cdp?: string;
  browserProfile?: string;
  headless?: boolean;
  /** A bot plays the game, and so its dialogs are not left to a person. */
  acts?: boolean;
  viewport: Size;
  deviceScale?: number;
  /** More flags for a browser that we start. */
  args?: string[];
  onNote(message: string): void;
  /** Given, the game's sound is tapped. */
  onSound?(levels: number[]): void;
}

/** A browser that we started, or the user's own. */
export interface BrowserSession {
  context: BrowserContext;
  isUsers: boolean;
  dialogs: Dialogs;
  isOpen(): boolean;
  /** Takes a tab as the game's. In the user's own browser, no other is listened to or has its dialogs closed. */
  adopt(page: Page): Promise<void>;
  /** Keeps the login for the next run. */
  saveLogin(): Promise<void>;
  processIds(): Promise<number[]>;
  /** Ends a browser that we started, and only lets go of the user's. */
  close(): Promise<void>;
}

function isInUse(profileDir: string): boolean {
  // On Windows the system deletes this when the browser ends, however it ends.
  if (process.platform === 'win32') return existsSync(join(profileDir, 'lockfile'));
  try {
    return process.kill(Number(readlinkSync(join(profileDir, 'SingletonLock')).split('-').pop()), 0);
  } catch {
    return false;
  }
}

/** The folder that keeps the login. An empty name asks Playwright for a temporary one. */
function chooseProfileDir({ browserProfile, onNote }: SessionOptions): string {
  const dir = browserProfile ?? DEFAULT_BROWSER_PROFILE;
  if (isInUse(dir)) {
    if (browserProfile) throw new InputError(dir, 'another browser is using this profile', { kind: 'closeBrowser' });
    onNote(`Another run is using ${dir}, so this one starts with no saved login.`);
    return '';
  }
  if (!existsSync(dir)) {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    writeFileSync(join(dir, '.gitignore'), '*\n');
  }
  return dir;
}

export function withSandboxIfAllowed(
  start: (chromiumSandbox: boolean) => Promise<BrowserContext>,
  onNote: (message: string) => void,
): Promise<BrowserContext> {
  // Chromium refuses to run its sandbox as root.
  return start(process.getuid?.() !== 0).catch((error) => {
    if (!/sandbox/i.test(String(error).replaceAll('--no-sandbox', ''))) throw error;
    onNote("This system does not allow Chromium's sandbox, so the browser runs without it.");
    return start(false);
  });
}

async function launch(profileDir: string, options: SessionOptions): Promise<BrowserContext> {
  const { headless = false, viewport, deviceScale, args = [], onNote } = options;
  const start = (chromiumSandbox: boolean): Promise<BrowserContext> =>
    chromium.launchPersistentContext(profileDir, {
      executablePath: findBrowser(),
      args: [...QUIET_BROWSER_FLAGS, ...args],
      headless,
      // A scroll bar takes room, so a page must have it headless as it does in a window.
      ignoreDefaultArgs: ['--hide-scrollbars'],
      // A set viewport keeps its size whatever is done to the window.
      viewport,
      deviceScaleFactor: deviceScale,
      chromiumSandbox,
      // Ctrl-C must leave the browser alive until open choices are cancelled.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  try {
    return await withSandboxIfAllowed(start, onNote);
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (/X ?server|\$DISPLAY/i.test(String(error)))
      throw new InputError('The browser', 'there is no display to open it on', { kind: 'hideBrowser' });
    throw new InputError(
      'The browser',
      `it did not start (${describeError(error)})`,
      `Check that it runs${args.length > 0 ? ' with the flags in page.args' : ''}, or set CHROME_PATH.`,
    );
  }
}

/** Chromium forgets cookies that have no expiry when it closes, and many sites keep their login in one. */
async function restoreSessionCookies(context: BrowserContext, path: string): Promise<void> {
  try {
    await context.addCookies(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    // With none saved, or none usable, the user logs in again.
  }
}

export async function openSession(options: SessionOptions): Promise<BrowserSession> {
  if (options.cdp && options.args?.length)
    options.onNote('page.args is not used with --cdp. Start your browser with those flags.');
  const profileDir = options.cdp ? '' : chooseProfileDir(options);
  const context = await (options.cdp ? attach(options.cdp) : launch(profileDir, options));
  const cookiesPath = join(profileDir, SESSION_COOKIES_FILE);
  if (profileDir) await restoreSessionCookies(context, cookiesPath);
  const browser = context.browser();
  const systemSession = await browser?.newBrowserCDPSession();
  const tap = options.onSound && new SoundTap(options.onSound);
  const adopted = new WeakSet<Page>();
  const isUsers = options.cdp !== undefined;
  const dialogs = new Dialogs(context, {
    hasPerson: isUsers || !options.headless,
    acts: options.acts ?? false,
    isGames: (page) => !isUsers || adopted.has(page),
  });
  if (!isUsers) await tap?.listenTo(context);
  const finishDownloads = !isUsers && systemSession ? await keepDownloads(systemSession, options.onNote) : undefined;
  let open = true;
  context.on('close', () => (open = false));
  browser?.on('disconnected', () => (open = false));

  const saveLogin = async (): Promise<void> => {
    if (!profileDir || !open) return;
    const cookies = (await context.cookies()).filter(({ expires }) => expires === -1);
    writeFileSync(cookiesPath, JSON.stringify(cookies), { mode: 0o600 });
  };
  return {
    context,
    isUsers,
    dialogs,
    isOpen: () => open,
    async adopt(page) {
      adopted.add(page);
      if (options.cdp) await tap?.listenTo(page);
    },
    saveLogin,
    processIds: async () =>
      (await systemSession?.send('SystemInfo.getProcessInfo'))?.processInfo.map(({ id }) => id) ?? [],
    async close() {
      if (open) await finishDownloads?.();
      // The browser may already be gone or hung, and neither may keep the run from ending.
      await withinTime(ANSWER_LIMIT_MS, 'saving the login', saveLogin()).catch(() => {});
      const closing = (options.cdp && browser ? browser : context).close();
      await withinTime(options.cdp ? ANSWER_LIMIT_MS : CLOSE_LIMIT_MS, 'closing', closing).catch(() => {});
    },
  };
}

/** Shows `url` in a tab that has it already, or else in an empty or a new one. */
export async function openPage({ context, adopt, dialogs }: BrowserSession, url: string): Promise<Page> {
  const showing = context.pages().find((page) => page.url() === new URL(url).href);
  const page = showing ?? context.pages().find((each) => each.url() === 'about:blank') ?? (await context.newPage());
  await adopt(page);
  if (showing) return page;
  try {
    await page.goto(url, { waitUntil: 'domcontentloaded' });
    return page;
  } catch (error) {
    // A page that asks something as it loads waits for the person.
    if (dialogs.heldUp(page)) return page;
    await page.goto('about:blank').catch(() => {});
    const cause = /net::\w+|Timeout \w+/.exec(describeError(error))?.[0] ?? 'the browser gave up';
    throw new InputError(
      urlWithoutSecrets(url) ?? url,
      `the page did not open (${cause})`,
      'Check the address, and that the game is running.',
    );
  }
}
