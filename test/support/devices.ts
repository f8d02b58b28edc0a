import type { InputDevice } from '../../src/live/input/device.ts';

const nothing = async () => {};

/** A mouse and keyboard that take everything at once. */
export const IDLE_DEVICE: InputDevice = {
  reveal: nothing,
  checkPointer: nothing,
  checkKeyboard: nothing,
  move: nothing,
  button: nothing,
  key: nothing,
  wheel: nothing,
};
