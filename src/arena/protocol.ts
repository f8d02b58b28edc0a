import type { Point, Rect } from '../core/geometry.ts';
import type { Action } from './game.ts';
import type { GameOptions } from './games.ts';
import type { Change } from './labels.ts';

/** What a test can do to a running arena. `move` is in CSS pixels from the usual place; `over` is in game pixels. */
export type Control =
  | { type: 'freeze' | 'thaw'; table: number }
  | { type: 'move'; x: number; y: number }
  | { type: 'dialog'; show: boolean; over?: Rect }
  | { type: 'reload' };

/** How the page around the canvas is arranged. It outlasts a reload. */
export interface PageArrangement {
  offset: Point;
  dialog: Rect | null;
}

/** From the server to a page. A page gets `hello` first, and answers each `serial` once it has acted on it. */
export type Message = { serial: number } & (
  | { type: 'hello'; options: GameOptions; startedAtEpochMs: number; actions: Action[]; staging: PageArrangement }
  | { type: 'action'; action: Action }
  | { type: 'staging'; staging: PageArrangement }
  | { type: 'reload' }
);

/** `ms` is when painting ended, and `previousFrameMs` is the game time of the frame that it replaced. */
export interface PaintedChange extends Change {
  previousFrameMs: number;
}

/** A click that the canvas did not get, in CSS pixels of the game's page. */
export interface PageClick extends Point {
  ms: number;
  on: 'dialog' | 'page';
}

/** From a page to the server. Times are the page's own, in game time. */
export interface Report {
  page: string;
  /** Counts the times that the page has come back into view. A hidden page paints nothing. */
  stint: number;
  serial: number;
  shownUntilMs: number;
  changes: PaintedChange[];
  actions: Action[];
  pageClicks: PageClick[];
}

export const VARIANTS = ['webgl', 'iframe', 'tainted', 'transparent'] as const;
export type Variant = (typeof VARIANTS)[number];
