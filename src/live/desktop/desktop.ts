import type { Button, Modifier } from '../../core/actions.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Key } from '../../core/keys.ts';

export const STOP_KEYS = 'Ctrl+F12';
/** What one notch of a wheel counts as, on Windows and in Chromium. */
export const NOTCH_PX = 120;

/** Every place is in real pixels of the screens, whatever their scaling. A monitor on the left or above has negative ones. */
export interface DesktopWindow {
  id: number;
  title: string;
  process: string;
  processId: number;
  /** What the program draws, without the title bar and the frame. */
  region: Rect;
}

export type NamedWindow = Pick<DesktopWindow, 'id' | 'title'>;

/** A window and then, if it is a menu or a dialog, each one that it belongs to. Empty for a main window's frame. */
export type WindowChain = NamedWindow[];

/** What is done with the mouse and the keyboard, anywhere on the screen. A key has a browser's `code` and `key`. */
export type DesktopEvent = { ms: number } & (
  | { type: 'move'; at: Point }
  | { type: 'buttonDown'; button: Button; at: Point; modifiers: Modifier[]; to: WindowChain }
  | { type: 'buttonUp'; button: Button; at: Point }
  | { type: 'wheel'; at: Point; dx: number; dy: number; modifiers: Modifier[]; to: WindowChain }
  | { type: 'keyDown'; keyId: number; code: string; key: string; modifiers: Modifier[]; to: WindowChain }
  | { type: 'keyUp'; keyId: number; modifiers: Modifier[] }
);

export interface Screenshot {
  image: Image;
  /** On the `performance.now()` clock. */
  takenAt: number;
}

export interface Camera {
  /** A picture that has not been handed out yet. */
  next(): Promise<Screenshot>;
  close(): void;
}

/** The real mouse and keyboard. */
export interface SystemInput {
  /** The system repeats a key that a program holds, as it does one on the keyboard. */
  repeatsKeys?: boolean;
  pointer(): Promise<Point>;
  move(to: Point): Promise<void>;
  /** The button that the game gets, however the user's mouse is set up. */
  button(button: Button, down: boolean): Promise<void>;
  key(key: Key, down: boolean): Promise<void>;
  /** In notches. */
  wheel(right: number, down: number): Promise<void>;
}

/** Something that the system will not allow. */
export interface Obstacle {
  to: 'input' | 'capture';
  cause: string;
  nextStep: string;
}

/** All that differs between one system's desktop and another's. */
export interface Desktop {
  /** Those that are on show, and have a title. */
  windows(): Promise<DesktopWindow[]>;
  /** Null once it has closed, and while it is minimised. */
  regionOf(windowId: number): Promise<Rect | null>;
  focused(): Promise<WindowChain>;
  /** The window that a press at this point would reach, where that can be known. */
  windowAt?(point: Point): Promise<WindowChain>;
  /**
   * Tells of all input until the desktop is closed, but for what `input()` sent and a held key's repeats. It throws
   * the reason why the system does not let it.
   */
  hear(onEvent: (event: DesktopEvent) => void): Promise<void>;
  areStopKeysDown?(): Promise<boolean>;
  obstacles?(window: DesktopWindow | undefined): Obstacle[];
  /** With a window, the camera follows it, and shows its menus and dialogs but no other window that lies over it. */
  camera(region: Rect, windowId?: number): Camera;
  input(): SystemInput;
  close(): void;
}

export class DesktopGoneError extends Error {
  constructor() {
    super('the connection to the screen has ended');
  }
}
