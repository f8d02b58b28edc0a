import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { z } from 'zod';
import { describeError, InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import { fontPath } from './font-files.ts';
import type { GameName } from './games.ts';
import { renderPictures } from './headless.ts';
import { formatLabels } from './labels.ts';
import { framingPage, gamePage, TAINT_IMAGE } from './page/html.ts';
import type { RunningGame } from './running-game.ts';
import { CONTROL, REPORT } from './schemas.ts';

const MAX_BODY_BYTES = 4 * 2 ** 20;
// The same path leads to the bundle from src/arena and from dist/arena.
const PAGE_SCRIPT = packageFile('dist/arena/page/main.bundle.js');

interface Reply {
  status?: number;
  type: string;
  body: string | Uint8Array;
}

type Route = (url: URL, request: IncomingMessage) => Reply | Promise<Reply>;

const asJson = (value: unknown): Reply => ({ type: 'application/json', body: `${JSON.stringify(value, null, 2)}\n` });
const refusal = (status: number, text: string): Reply => ({ status, type: 'text/plain', body: `${text}\n` });

async function readBody<Value>(request: IncomingMessage, schema: z.ZodType<Value>): Promise<Value> {
  let text = '';
  for await (const chunk of request.setEncoding('utf8')) if (text.length <= MAX_BODY_BYTES) text += chunk;
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : describeError(error);
    throw new InputError('request body', cause, 'Send JSON of up to 4 MB, as docs/arena.md describes.');
  }
}

function numberIn(url: URL, name: string, fallback: number): number {
  const text = url.searchParams.get(name);
  if (text === null) return fallback;
  if (!/^\d{1,15}(\.\d+)?$/.test(text)) throw new InputError(name, `"${text}" is not a time`, 'Give milliseconds.');
  return Number(text);
}

function routesFor(running: RunningGame<GameName>, gapMs: number): Record<string, Route> {
  const { game } = running;
  const fonts = game.fonts.map((font): [string, Route] => [
    `GET /fonts/${font}`,
    () => ({ type: 'font/woff2', body: readFileSync(fontPath(font)) }),
  ]);
  return {
    ...Object.fromEntries(fonts),
    'GET /': (url) => ({
      type: 'text/html',
      body: (url.searchParams.has('iframe') ? framingPage : gamePage)(game, url),
    }),
    'GET /main.js': () => ({ type: 'text/javascript', body: readFileSync(PAGE_SCRIPT) }),
    'GET /taint.svg': () => ({ type: 'image/svg+xml', body: TAINT_IMAGE }),
    'GET /record.json': () => asJson(running.record()),
    'GET /profile.json': () => asJson(game.profile()),
    'GET /pictures.json': async () => asJson(await renderPictures(game)),
    'GET /labels.csv': (url) => {
      const from = numberIn(url, 'from', running.startedAtEpochMs);
      const labels = running.labels(from, numberIn(url, 'to', Date.now()), Math.round(numberIn(url, 'gap', gapMs)));
      return { type: 'text/csv', body: formatLabels(labels) };
    },
    'POST /report': async (_, request) => {
      running.receive(await readBody(request, REPORT));
      return asJson({});
    },
    'POST /control': async (_, request) => {
      await running.control(await readBody(request, CONTROL));
      return asJson({});
    },
  };
}

/** Another site can reach loopback under its own host name, or post to it from its own page. */
function isForeign({ headers, socket }: IncomingMessage): boolean {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  const ownOrigin = headers.origin === undefined || hosts.some((host) => headers.origin === `http://${host}`);
  return !ownOrigin || !hosts.includes(headers.host ?? '');
}

function streamMessages(running: RunningGame<GameName>, url: URL, response: ServerResponse): void {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  const page = url.searchParams.get('page') ?? '';
  const leave = running.join(page, (message) => response.write(`data: ${JSON.stringify(message)}\n\n`));
  response.on('close', leave);
}

export function createHandler(
  running: RunningGame<GameName>,
  gapMs: number,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const routes = routesFor(running, gapMs);
  return async (request, response) => {
    const send = ({ status = 200, type, body }: Reply): void => {
      const headers = { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store', 'x-reelbot-arena': 1 };
      response.writeHead(status, headers).end(body);
    };
    if (isForeign(request)) return send(refusal(403, 'The arena answers only at 127.0.0.1 and localhost.'));
    try {
      const url = new URL(`http://${request.headers.host}${request.url}`);
      const name = `${request.method} ${url.pathname}`;
      if (name === 'GET /messages') return streamMessages(running, url, response);
      send((await routes[name]?.(url, request)) ?? refusal(404, 'The arena has no such route.'));
    } catch (error) {
      send(error instanceof InputError ? refusal(400, error.message) : refusal(500, describeError(error)));
    }
  };
}
