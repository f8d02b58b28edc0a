import { InputError } from '../../core/errors.ts';
import { type Rect, wholeOf } from '../../core/geometry.ts';
import { type Profile, regionsAt } from '../../host/profile.ts';
import { DEFAULT_PAGE, viewportFor } from '../../profile/page.ts';
import type { ExactStorage } from '../../recording/frame-storage.ts';
import type { BrowserStageOptions } from '../browser/browser-stage.ts';
import { DesktopStage } from '../desktop/desktop-stage.ts';
import { openDesktop } from '../desktop/open-desktop.ts';
import type { Stage } from '../stage.ts';
import { loadSetup } from './setup-module.ts';

const PREVIEW_INTERVAL_MS = 5000;

/** How to reach the game. `record` and `live` share these. */
export interface StageFlags {
  url?: string;
  /** In place of the profile's `page.canvas`. */
  canvas?: string;
  cdp?: string;
  browserProfile?: string;
  headless?: boolean;
  /** In seconds. */
  duration?: number;
  screen?: Rect;
  window?: string;
  windowTitle?: string;
  process?: string;
  audioDevice?: string;
  act?: boolean;
}

/** The person at the keyboard. */
export interface Operator {
  note(message: string): void;
  /** Resolves when they have logged in and opened the game. */
  whenReady(): Promise<void>;
  /** Aborts, with the error to end with, if they stop the run while the game is being opened. */
  calledOff?: AbortSignal;
}

/** What the caller knows of the run, beyond its flags and its profile. */
export type Known = Pick<BrowserStageOptions, 'isPlayed' | 'chosen' | 'wholePage'>;

function gameUrl(flags: StageFlags, profile: Profile | null): string | undefined {
  const url = flags.url ?? profile?.settings.page.url;
  if (url === undefined && flags.headless && !flags.cdp) {
    throw new InputError('--url', 'a headless browser needs an address to open', { kind: 'giveAddress' });
  }
  if (url !== undefined && !(URL.canParse(url) && /^(https?|file):$/.test(new URL(url).protocol))) {
    throw new InputError(
      flags.url ? '--url' : 'page.url',
      'this is not a web address',
      'Start it with https://, http:// or file://.',
    );
  }
  return url;
}

export function browserOptions(
  flags: StageFlags,
  profile: Profile | null,
  operator: Operator,
  known: Known = {},
): BrowserStageOptions {
  const page = {
    ...(profile?.settings.page ?? DEFAULT_PAGE),
    ...(flags.canvas !== undefined && { canvas: flags.canvas }),
  };
  return {
    url: gameUrl(flags, profile),
    cdp: flags.cdp,
    browserProfile: flags.browserProfile,
    headless: flags.headless,
    acts: flags.act,
    page,
    size: profile?.settings.size,
    viewport: page.viewport ?? viewportFor(profile?.settings.size),
    deviceScale: page.deviceScale,
    args: page.args,
    setup: profile ? loadSetup(profile) : undefined,
    checked(size) {
      const regions = profile ? regionsAt(profile, size) : [];
      return regions.length > 0 ? regions : [wholeOf(size)];
    },
    beforeStart: flags.headless || flags.cdp ? undefined : () => operator.whenReady(),
    calledOff: operator.calledOff,
    ...known,
    // Footage with no profile may be for any bot.
    hears: !profile || profile.definition.hears?.(profile.settings),
    onNote: (message) => operator.note(message),
  };
}

async function openDesktopStage(
  place: Rect | string,
  flags: StageFlags,
  profile: Profile | null,
  operator: Operator,
  { isPlayed }: Known,
): Promise<DesktopStage> {
  const { act, windowTitle, process, audioDevice } = flags;
  const flag = flags.screen ? '--screen' : '--window';
  if (flags.url ?? flags.cdp ?? flags.canvas)
    throw new InputError(flag, 'it cannot go with --url, --cdp or --canvas', 'Choose the desktop or a browser.');
  if (flags.screen && flags.window !== undefined)
    throw new InputError(flag, 'it cannot go with --window', 'Choose one of them.');
  if (flags.window?.trim() === '') throw new InputError(flag, 'it is empty', 'Run `bot windows` for the titles.');
  if (act && flags.screen && !windowTitle?.trim())
    throw new InputError(
      '--window-title',
      'it is needed to act on the desktop',
      "Give a part of the title of the game's window.",
    );
  const hears = profile?.definition.hears?.(profile.settings);
  const onNote = (message: string): void => operator.note(message);
  const size = profile?.settings.size;
  return DesktopStage.open(await openDesktop(), {
    place,
    size,
    isPlayed,
    act,
    windowTitle,
    process,
    audioDevice,
    hears,
    onNote,
  });
}

/** The profile says where a desktop game is, unless a flag says where to look. */
function withProfilesPlace(flags: StageFlags, profile: Profile | null): StageFlags {
  if (!profile || (flags.window ?? flags.screen ?? flags.url ?? flags.cdp) !== undefined) return flags;
  const { window, screen, windowTitle } = profile.settings.page;
  return { ...flags, window, screen, windowTitle: flags.windowTitle ?? windowTitle };
}

export async function openStage(
  given: StageFlags,
  profile: Profile | null,
  operator: Operator,
  known: Known = {},
): Promise<Stage> {
  const flags = withProfilesPlace(given, profile);
  const place = flags.screen ?? flags.window;
  if (place !== undefined) return openDesktopStage(place, flags, profile, operator, known);
  if (flags.windowTitle ?? flags.process ?? flags.audioDevice) {
    throw new InputError(
      '--screen',
      '--window-title, --process and --audio-device need it, or --window',
      "Add the game's window, or its part of the screen.",
    );
  }
  const { BrowserStage } = await import('../browser/browser-stage.ts');
  return BrowserStage.open(browserOptions(flags, profile, operator, known));
}

/** Adds a picture of the whole canvas now and then, for people. Returns the function that ends it. */
export async function keepPreviews(
  stage: Stage,
  storage: ExactStorage,
  isWanted = (): boolean => true,
): Promise<() => void> {
  let taking = false;
  const take = async (): Promise<void> => {
    if (taking || !isWanted()) return;
    taking = true;
    // A page that is loading has no picture to give, and the bot needs none.
    const preview = await stage.preview().catch(() => null);
    if (preview) storage.setPreview(preview.jpeg, preview.size);
    taking = false;
  };
  await take();
  const timer = setInterval(take, PREVIEW_INTERVAL_MS);
  return () => clearInterval(timer);
}
