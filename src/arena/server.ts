import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { describeError, errorCode, InputError } from '../core/errors.ts';
import { DEFAULT_GAP_MS, DEFAULT_PORT } from './defaults.ts';
import type { GameName, GameOptions } from './games.ts';
import type { Label } from './labels.ts';
import type { Control, Variant } from './protocol.ts';
import { createRoutes } from './routes.ts';
import { type ArenaRecord, RunningGame } from './running-game.ts';

export type ArenaOptions<Name extends GameName = 'tables'> = GameOptions<Name> & {
  /** 0, the default here, picks a free port. */
  port?: number;
  /** How long is left unlabelled on each side of a change. */
  gapMs?: number;
};

export interface Arena<Name extends GameName = 'tables'> {
  url: string;
  startedAtEpochMs: number;
  /** The address of the page with these variants, which can be combined. */
  urlFor(...variants: Variant[]): string;
  profile(): object;
  record(): ArenaRecord<Name>;
  /** What the page showed in the span, with times counted from `fromEpochMs`. */
  labels(fromEpochMs: number, toEpochMs: number): Label[];
  control(control: Control): Promise<void>;
  close(): Promise<void>;
}

/** Starts a game and serves it on 127.0.0.1. */
export async function startArena<Name extends GameName = 'tables'>(
  options: ArenaOptions<Name> = {} as ArenaOptions<Name>,
): Promise<Arena<Name>> {
  const { port = 0, gapMs = DEFAULT_GAP_MS } = options;
  const running = new RunningGame<Name>(options);
  const server = createServer(getRequestListener(createRoutes(running, gapMs).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    const cause = errorCode(error) === 'EADDRINUSE' ? `port ${port} is in use` : describeError(error);
    throw new InputError('--port', cause, `Give another, such as ${DEFAULT_PORT + 1}, or 0 for any free port.`);
  });
  const boundPort = (server.address() as AddressInfo).port;
  const urlFor = (...variants: Variant[]): string => {
    const host = variants.includes('iframe') ? 'localhost' : '127.0.0.1';
    return `http://${host}:${boundPort}/${variants.length ? `?${variants.join('&')}` : ''}`;
  };
  return {
    url: urlFor(),
    startedAtEpochMs: running.startedAtEpochMs,
    urlFor,
    profile: () => running.game.profile(),
    record: () => running.record(),
    labels: (fromEpochMs, toEpochMs) => running.labels(fromEpochMs, toEpochMs, gapMs),
    control: (control) => running.control(control),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
