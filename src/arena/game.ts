import type { Size } from '../core/geometry.ts';
import type { FontName } from './fonts.ts';
import type { Context, Scene, Studio } from './scene.ts';

/** All that can change a game's course. `ms` is game time, and a click is in canvas pixels at the game's size. */
export type Action =
  | { type: 'click'; ms: number; x: number; y: number; heldMs?: number }
  /** A page was loaded. Only a game that `notesArrivals` gets it. */
  | { type: 'arrive'; ms: number }
  | { type: 'freeze' | 'thaw'; ms: number; table: number }
  | { type: 'keyDown' | 'keyUp'; ms: number; key: string }
  /** Only a game that `takesGestures` gets these. A `pull` is the pointer's move while its button is down. */
  | { type: 'press' | 'pull' | 'release'; ms: number; x: number; y: number }
  | { type: 'wheel'; ms: number; x: number; y: number; dy: number }
  | { type: 'typed'; ms: number; key: string };

/** The label value of each reading on show, by field. */
export type Readings = Record<string, string>;

/** The span of game time in which a watcher must conclude an event. */
export interface EventWindow {
  field: string;
  value: string;
  fromMs: number;
  toMs: number;
  /** Someone who began to watch later than this cannot be expected to conclude it. */
  watchFromMs: number;
}

/**
 * A practice game. It reads no clock, so its options and actions decide everything, and the server and the page each
 * run a copy. Actions arrive in order of time; questions may be about any time.
 */
export interface ArenaGame<GameRecord extends object = object> {
  readonly title: string;
  readonly size: Size;
  readonly fonts: FontName[];
  /** The `KeyboardEvent.code` of each key that the game takes. */
  readonly keys?: string[];
  /** Whether it takes presses, the wheel and typing, in place of clicks. */
  readonly takesGestures?: boolean;
  readonly notesArrivals?: boolean;
  act(action: Action): void;
  readingsAt(ms: number): Readings;
  /** Holds every time in the span at which a reading changes, in any order. Spare times do no harm. */
  changeTimes(fromMs: number, toMs: number): number[];
  /** Every window that overlaps the span. */
  eventWindows(fromMs: number, toMs: number): EventWindow[];
  record(untilMs: number): GameRecord;
  /** The content of a profile.json for this game. */
  profile(): object;
  /** The pictures that the profile names, by file name. */
  profilePictures?(studio: Studio): Record<string, Context>;
  soundsStarting?(fromMs: number, toMs: number): Sound[];
  createScene(studio: Studio): Scene;
}

/** Where every game's canvas is, for profiles. */
export const ARENA_PAGE: { canvas: string; viewport: Size } = {
  canvas: '#arena',
  viewport: { width: 1360, height: 800 },
};

/** One sound, which starts at a game time. The same `id` gives the same samples. */
export interface Sound {
  id: string;
  ms: number;
  /** Mono, at `SAMPLE_RATE`. */
  samples(): Float32Array<ArrayBuffer>;
}
