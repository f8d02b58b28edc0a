import type { DesktopPlace } from '../core/capturing.ts';
import type { Manifest } from '../recording/manifest.ts';
import { WHOLE_PAGE } from './page.ts';

/** The keys of `page` with which a profile finds the game as a recording did. */
export function pageOf({ url, canvas, capture, desktop }: Manifest): { url?: string; canvas?: string } & DesktopPlace {
  const taken = canvas ?? (capture?.wholePage ? WHOLE_PAGE : undefined);
  return { ...(url && { url }), ...(taken && { canvas: taken }), ...desktop };
}
