import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { InputError } from '../../../core/errors.ts';
import { findOnPath } from '../../../files/programs.ts';
import type { SystemInput } from '../desktop.ts';
import { keysymOf, xKeyName } from './key-names.ts';
import type { SpareKeys } from './spare-keys.ts';

const X_BUTTONS = { left: 1, middle: 2, right: 3, wheelUp: 4, wheelDown: 5, wheelLeft: 6, wheelRight: 7 };

export function xdotoolInput(pointer: SystemInput['pointer'], spareKeys: SpareKeys): SystemInput {
  const program = findOnPath('xdotool');
  if (!program)
    throw new InputError(
      'xdotool',
      'it was not found, and input on X11 needs it',
      'Run `sudo apt-get install xdotool`.',
    );
  const run = async (...args: (string | number)[]): Promise<string> =>
    (await promisify(execFile)(program, args.map(String))).stdout;
  const turns = (notches: number, back: number, on: number): (string | number)[] =>
    notches === 0 ? [] : ['click', '--repeat', Math.abs(notches), '--delay', 1, notches < 0 ? back : on];
  return {
    pointer,
    move: async ({ x, y }) => void (await run('mousemove', '--', x, y)),
    button: async (button, down) => void (await run(down ? 'mousedown' : 'mouseup', X_BUTTONS[button])),
    async key(key, down) {
      if (down && key.character && !key.code) await spareKeys.lend(keysymOf(key.character));
      await run(down ? 'keydown' : 'keyup', '--delay', 0, '--', xKeyName(key));
    },
    async wheel(dx, dy) {
      const { wheelLeft, wheelRight, wheelUp, wheelDown } = X_BUTTONS;
      if (dx || dy) await run(...turns(dx, wheelLeft, wheelRight), ...turns(dy, wheelUp, wheelDown));
    },
  };
}
