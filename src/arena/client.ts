import { describeError, InputError } from '../core/errors.ts';

const ANSWER_MS = 10_000;
const START_ONE = 'Start one with `bot arena`, or give its address with --url.';

/** Reads a route of a running arena. */
export async function askArena(address: string, route: string): Promise<string> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== 'http:' || !['127.0.0.1', 'localhost'].includes(url.hostname)) {
    throw new InputError('--url', `"${address}" is not an arena's address`, 'Give the URL that `bot arena` printed.');
  }
  url.hostname = '127.0.0.1';
  const response = await fetch(new URL(route, url), {
    redirect: 'error',
    signal: AbortSignal.timeout(ANSWER_MS),
  }).catch((error) => {
    throw new InputError(address, `no arena answers there (${describeError(error.cause ?? error)})`, START_ONE);
  });
  if (!response.headers.has('x-reelbot-arena')) throw new InputError(address, 'that server is not an arena', START_ONE);
  const text = await response.text();
  if (!response.ok) throw new InputError(address, `the arena refused: ${text.split('\n')[0]}`, START_ONE);
  return text;
}
