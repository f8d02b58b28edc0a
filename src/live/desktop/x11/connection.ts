import { createRequire } from 'node:module';
import { describeError, InputError } from '../../../core/errors.ts';
import { DesktopGoneError } from '../desktop.ts';

const LONGEST_PROPERTY = 1024;

/** The replies that are used, by their request. */
interface Replies {
  InternAtom: number;
  GetProperty: { type: number; data: Buffer };
  QueryTree: { parent: number; children: number[] };
  GetWindowAttributes: { mapState: number; overrideRedirect: number };
  GetGeometry: { width: number; height: number };
  TranslateCoordinates: { child: number; destX: number; destY: number };
  GetImage: { depth: number; data: Buffer };
  GetInputFocus: { focus: number };
  QueryPointer: { rootX: number; rootY: number; keyMask: number };
  QueryKeymap: Buffer;
  GetKeyboardMapping: number[][];
  GetPointerMapping: number[];
}

type Client = Record<keyof Replies | 'ChangeKeyboardMapping' | 'NoOperation', (...args: unknown[]) => void> & {
  AllocID(): number;
  require(extension: string, onLoad: (error: Error | null, loaded: never) => void): void;
  /** By request. The last part gathers the replies of one that has many. */
  replies: Record<number, unknown[]>;
  stream: { on(event: 'close', listener: () => void): void };
  terminate(): void;
};

interface Display {
  client: Client;
  screen: { root: number }[];
  min_keycode: number;
  max_keycode: number;
  resource_base: number;
  resource_mask: number;
}

export interface Connection {
  client: Client;
  root: number;
  /** The number of this connection, and of the one that made a window. */
  id: number;
  makerOf(windowId: number): number;
  keycodes: { first: number; count: number };
  ask<Name extends keyof Replies>(request: Name, ...args: unknown[]): Promise<Replies[Name]>;
  /** Empty if the window lacks it, or has gone. */
  property(windowId: number, name: string): Promise<Buffer>;
  /** With or without Shift. */
  mapKey(keycode: number, keysym: number): void;
  close(): void;
}

/** XWayland sets DISPLAY, but shows X programs neither the screen nor the other windows, and keeps the real pointer. */
function refuseWayland({ XDG_SESSION_TYPE: session, WAYLAND_DISPLAY: wayland }: NodeJS.ProcessEnv): void {
  if (session === 'x11' || (session !== 'wayland' && !wayland)) return;
  throw new InputError(
    'The desktop',
    'this is a Wayland session, where a game can be neither captured nor played',
    'Log in to an X11 session ("Xorg" on the login screen). If DISPLAY names an X server of its own, such as Xvfb or Xephyr, set XDG_SESSION_TYPE=x11.',
  );
}

export async function connect(): Promise<Connection> {
  refuseWayland(process.env);
  const nextStep = 'Run it in an X11 session.';
  if (!process.env.DISPLAY) throw new InputError('DISPLAY', 'it is not set', nextStep);
  const display = await new Promise<Display>((resolve, reject) => {
    const onOpen = (error: Error | null, opened: Display): void => (error ? reject(error) : resolve(opened));
    createRequire(import.meta.url)('x11')
      .createClient(onOpen)
      .on('error', reject);
  }).catch((error) => {
    throw new InputError('DISPLAY', `${process.env.DISPLAY} cannot be opened (${describeError(error)})`, nextStep);
  });
  const { client, screen, min_keycode: first, max_keycode: last } = display;
  // The library never answers what was asked of a connection that has ended.
  const unanswered = new Set<(error: Error) => void>();
  let hasEnded = false;
  const end = (): void => {
    hasEnded = true;
    for (const reject of unanswered) reject(new DesktopGoneError());
  };
  client.stream.on('close', end);
  const ask: Connection['ask'] = (request, ...args) =>
    new Promise((resolve, reject) => {
      if (hasEnded) throw new DesktopGoneError();
      unanswered.add(reject);
      client[request](...args, (error: Error | null, reply: never) => {
        unanswered.delete(reject);
        if (error) reject(error);
        else resolve(reply);
        // This tells the library that the error has been dealt with.
        return true;
      });
    });
  return {
    client,
    root: screen[0].root,
    id: display.resource_base,
    makerOf: (windowId) => windowId & ~display.resource_mask,
    keycodes: { first, count: last - first + 1 },
    ask,
    async property(windowId, name) {
      const atom = await ask('InternAtom', false, name);
      const reply = await ask('GetProperty', 0, windowId, atom, 0, 0, LONGEST_PROPERTY).catch(() => null);
      return reply?.data ?? Buffer.alloc(0);
    },
    mapKey: (keycode, keysym) => client.ChangeKeyboardMapping(keycode, 2, [keysym, keysym]),
    close() {
      end();
      client.terminate();
    },
  };
}
