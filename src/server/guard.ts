import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { HttpError } from './http.ts';

/** Another site, or another name that has been pointed at this machine, gets nothing at all. */
export function refuseStrangers({ headers, socket }: IncomingMessage): void {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host?.toLowerCase() ?? '')) throw new HttpError(403, 'That Host is not this server.');
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`))
    throw new HttpError(403, 'That Origin is not this server.');
}

/** The token is never put in a cookie, which every other server on loopback would be sent. */
export function requireToken({ headers }: IncomingMessage, url: URL, token: string): void {
  const given = Buffer.from(headers.authorization?.replace(/^Bearer /, '') ?? url.searchParams.get('token') ?? '');
  if (given.length !== token.length || !timingSafeEqual(given, Buffer.from(token)))
    throw new HttpError(
      403,
      'The token is missing or wrong.\nEach start of `bot ui` prints a new address. Open the whole of the last one.',
    );
}
