import type { Cure } from '../../core/cures.ts';
import { InputError } from '../../core/errors.ts';
import { type Size, sameSize } from '../../core/geometry.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import { type PageSettings, viewportFor, WHOLE_PAGE } from '../../profile/page.ts';
import { findTarget, LEAST_GAME_AREA, largestMatch, type Search } from './find-target.ts';
import { hasHtmlControls } from './html-controls.ts';
import type { PageKind } from './page-kind.ts';
import type { SessionOptions } from './session.ts';
import type { GameTabs } from './tabs.ts';
import type { Placement, Target } from './target.ts';

export const FIND_LIMIT_MS = 30_000;
/** For a person to log in or press Play. */
const ATTENDED_LIMIT_MS = 180_000;
/** A canvas must be this many times as large as the one in use to take its place. */
const MUCH_LARGER = 2;
const SAME_SHAPE = 0.02;
const LARGEST_VIEW_PX = 4096;

export interface GameOptions extends SessionOptions {
  url?: string;
  page: PageSettings;
  /** The profile's size, if there is one. */
  size?: Size;
  /** Whether the game is known to be the whole page, or known not to be. */
  wholePage?: boolean;
  /** Gives the user time to log in and open the game. */
  beforeStart?(): Promise<void>;
}

export const isAttended = ({ headless }: GameOptions): boolean => !headless;

/** With no profile, nothing rests on the canvas alone, so all that a person may use is taken. */
export function searchFor({ page: { canvas }, wholePage, size }: GameOptions): Pick<Search, 'selector' | 'wholePage'> {
  const known = canvas === undefined ? wholePage : canvas === WHOLE_PAGE;
  const unknown = size ? 'withoutCanvas' : 'withControls';
  return { selector: canvas, wholePage: known === undefined ? unknown : known ? 'always' : 'never' };
}

export function whyNotFound(kind: PageKind, { page: { canvas } }: GameOptions): string {
  if (kind === 'login') return 'it asks for a password';
  return canvas === undefined ? 'it has no visible canvas' : `nothing visible matches "${canvas}"`;
}

/** Opens the page, lets the user or the profile's setup ready it, and finds the game there. */
export async function locateGame(tabs: GameTabs, options: GameOptions): Promise<Target> {
  const { url, beforeStart, onNote } = options;
  await tabs.open(url);
  if (beforeStart) await tabs.session.dialogs.leaveToPerson(beforeStart);
  const found = await findTarget(tabs, {
    ...searchFor(options),
    waitMs: isAttended(options) ? ATTENDED_LIMIT_MS : FIND_LIMIT_MS,
    onWaiting: (kind) => onNote(`Waiting for the game in this page, as ${whyNotFound(kind, options)}.`),
  });
  if (typeof found !== 'string') return found;
  const cure: Cure = found === 'login' ? { kind: 'logIn' } : { kind: 'openGame', wholePage: WHOLE_PAGE };
  throw new InputError(urlWithoutSecrets(url ?? '') ?? 'The page', whyNotFound(found, options), cure);
}

/** Gives the page the view that its game needs, unless the profile sets one. The user's own tab keeps its size if it can. */
export async function fitView(target: Target, { page: settings, size, viewport, cdp }: GameOptions): Promise<void> {
  const resize = async (wanted: Size | undefined): Promise<void> => {
    if (!wanted || sameSize(wanted, (await target.place()).viewport)) return;
    await target.page.setViewportSize(wanted);
    await target.nextFrame();
  };
  await resize(settings.viewport ?? (target.wholePage ? size : undefined) ?? (cdp ? undefined : viewport));
  if (settings.viewport || cdp || target.wholePage) return;
  const { box } = await target.place();
  const [width, height] = [box.width, box.height].map((length) => Math.min(LARGEST_VIEW_PX, Math.floor(length)));
  if (width > viewport.width || height > viewport.height) await resize(viewportFor({ width, height }));
}

/**
 * Whether a likelier game has appeared than the one that was guessed: a canvas on a page that had none, or one that
 * dwarfs it or outlives it. A canvas of the profile's shape is no guess, and nor is a page whose menus the person uses.
 */
export async function betterGameAppeared(
  tabs: GameTabs,
  { target, placement: { box }, wasUsed }: { target: Target; placement: Placement; wasUsed: boolean },
  options: GameOptions,
): Promise<boolean> {
  const { size } = options;
  const { selector, wholePage } = searchFor(options);
  const area = target.wholePage ? 0 : box.width * box.height;
  const fitsProfile = size && Math.abs((box.width * size.height) / (box.height * size.width) - 1) < SAME_SHAPE;
  if (wholePage === 'always' || (area > 0 && (fitsProfile || selector !== undefined))) return false;
  const found = await largestMatch(tabs.own(), selector ?? 'canvas');
  if (!found) return false;
  // Confetti and backgrounds let the pointer through.
  const takesInput = await found.element.evaluate((node) => getComputedStyle(node as Element).pointerEvents !== 'none');
  const isOther = await target.element.evaluate((own, other) => own !== other, found.element).catch(() => true);
  await found.element.dispose();
  const isOwnPage = wholePage === 'withControls' && target.wholePage && found.frame.page() === target.page;
  if (isOwnPage && (wasUsed || (await hasHtmlControls(found.frame)))) return false;
  return takesInput && isOther && found.area >= Math.max(LEAST_GAME_AREA, MUCH_LARGER * area);
}
