import type { Button } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import type { Key } from '../../core/keys.ts';

/** A press was sent, but was kept from the game, as the game moved or was covered at that moment. */
export class StoppedPress extends Error {}

/**
 * A game's mouse and keyboard. Points are shares of the game's width and height. A call sends one thing at most, so
 * that an action can be ended between any two. A check throws the reason why the game cannot take the input.
 */
export interface InputDevice {
  /** Checks that the pointer can go to these points, and scrolls them into view if it must. */
  reveal(points: Point[]): Promise<void>;
  /** Checks that the pointer has arrived, and that a press would reach the game. */
  checkPointer(at: Point): Promise<void>;
  /** Checks that these keys would reach the game, and gives it the focus if it can. */
  checkKeyboard(keys: Key[]): Promise<void>;
  move(to: Point): Promise<void>;
  /** `count` is 2 for the second press of a double click. */
  button(button: Button, down: boolean, count: number): Promise<void>;
  key(key: Key, down: boolean): Promise<void>;
  /** Sends a held key once more, as a keyboard does, unless the system sees to that. */
  repeat?(key: Key): Promise<void>;
  wheel(dx: number, dy: number): Promise<void>;
  /** Resolves once the game has had a frame in which to look at its input, where that can be known. */
  nextFrame?(): Promise<void>;
}
