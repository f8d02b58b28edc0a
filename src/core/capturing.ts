import type { Rect } from './geometry.ts';

export const BROWSER_METHODS = ['readback', 'screencast', 'screenshot'] as const;
export type BrowserMethod = (typeof BROWSER_METHODS)[number];

/** How frames are taken from a game. Two ways give different pixels of the same picture. */
export interface Capturing {
  method: BrowserMethod | 'desktop';
  /** The frames show the browser's whole view, and not one element. */
  wholePage?: boolean;
}

/** Where a game is on the desktop, as the flags of the same names give it. */
export interface DesktopPlace {
  window?: string;
  screen?: Rect;
  windowTitle?: string;
}

export function describeCapturing({ method, wholePage }: Capturing): string {
  if (method === 'desktop') return 'from the desktop';
  return `by ${method}${wholePage ? ' of the whole page' : ''}`;
}
