import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { InputError } from '../../../core/errors.ts';
import { isByPlace, type Key, standsInForLetter } from '../../../core/keys.ts';
import { findOnPath } from '../../../files/programs.ts';
import type { SystemInput } from '../desktop.ts';
import type { Connection } from './connection.ts';
import { keysymOf, xKeyName } from './key-names.ts';
import type { SpareKeys } from './spare-keys.ts';

export const X_BUTTONS = { left: 1, middle: 2, right: 3, wheelUp: 4, wheelDown: 5, wheelLeft: 6, wheelRight: 7 };

/** `asOwn` runs each thing that is sent, so that it is not heard as a person's. */
export function xdotoolInput(
  x: Connection,
  spareKeys: SpareKeys,
  asOwn: (send: () => Promise<unknown>) => Promise<void>,
): SystemInput {
  const program = findOnPath('xdotool');
  if (!program)
    throw new InputError(
      'xdotool',
      'it was not found, and input on X11 needs it',
      'Run `sudo apt-get install xdotool`.',
    );
  const run = (...args: (string | number)[]): Promise<void> =>
    asOwn(() => promisify(execFile)(program, args.map(String)));
  // X passes these through the user's button map, which a left hand or natural scrolling changes.
  const giving = async (button: number): Promise<number> =>
    (await x.ask('GetPointerMapping')).indexOf(button) + 1 || button;
  const turns = async (notches: number, back: number, on: number): Promise<(string | number)[]> =>
    notches === 0 ? [] : ['click', '--repeat', Math.abs(notches), '--delay', 1, await giving(notches < 0 ? back : on)];
  const nameOf = async (key: Key, down: boolean): Promise<string> => {
    if (isByPlace(key)) return xKeyName(key);
    const keysym = keysymOf(key.character as string);
    if (standsInForLetter(key) && !(await spareKeys.isOnLayout(keysym)))
      return (key.shifted ? 'Shift_L+' : '') + xKeyName({ code: key.code });
    if (down) await spareKeys.lend(keysym);
    return xKeyName(key);
  };
  return {
    repeatsKeys: true,
    async pointer() {
      const { rootX, rootY } = await x.ask('QueryPointer', x.root);
      return { x: rootX, y: rootY };
    },
    move: (to) => run('mousemove', '--', to.x, to.y),
    button: async (button, down) => run(down ? 'mousedown' : 'mouseup', await giving(X_BUTTONS[button])),
    async key(key, down) {
      await run(down ? 'keydown' : 'keyup', '--delay', 0, '--', await nameOf(key, down));
    },
    async wheel(dx, dy) {
      const { wheelLeft, wheelRight, wheelUp, wheelDown } = X_BUTTONS;
      if (dx || dy) await run(...(await turns(dx, wheelLeft, wheelRight)), ...(await turns(dy, wheelUp, wheelDown)));
    },
  };
}
