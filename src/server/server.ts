import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { errorCode, InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import { answer } from './api.ts';
import { refuseStrangers, requireToken } from './guard.ts';
import { asHttpError, beginReply, HttpError, readJsonBody, reply } from './http.ts';
import { NewsFeed } from './news.ts';
import { Runs } from './runs.ts';
import { Workers } from './workers.ts';

const APP = packageFile('dist/replay-ui/');
/** Their names change with their content, and a browser asks for the icon again at each change of address. */
const KEEP_ASSETS = 'max-age=86400, immutable';
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
};

export interface UiServer {
  /** With the token. */
  url: string;
  runs: Runs;
  /** Stops a run that the page started, and waits for its files. */
  close(): Promise<void>;
}

/** Read once, so that no request ever names a file, and a rebuild cannot pull them from under an open page. */
function readApp(): Map<string, Buffer> {
  const names = ['index.html', ...readdirSync(new URL('assets', APP)).map((name) => `assets/${name}`)];
  return new Map(names.map((name) => [`/${name}`, readFileSync(new URL(name, APP))]));
}

/** Serves the replay UI for the working directory, on loopback. Port 0 picks a free one. */
export async function startServer(port: number): Promise<UiServer> {
  const token = randomBytes(24).toString('hex');
  const app = readApp();
  const runs = new Runs();
  const workers = new Workers();
  let closed = false;
  const news = new NewsFeed(() => ({ run: runs.snapshot(), progress: workers.progress(), closed }));

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    refuseStrangers(request);
    const url = new URL(request.url ?? '/', 'http://127.0.0.1');
    const path = url.pathname === '/' ? '/index.html' : url.pathname;
    const file = app.get(path);
    // The scripts and styles hold nothing of the workspace, and a browser asks for them without the token.
    if (file && path.startsWith('/assets/'))
      return void beginReply(response, 200, TYPES[extname(path)], KEEP_ASSETS).end(file);
    requireToken(request, url, token);
    if (file) return void beginReply(response, 200, TYPES[extname(path)]).end(file);
    if (path === '/news') return news.subscribe(response);
    if (request.method !== 'POST' || !path.startsWith('/api/')) throw new HttpError(404, 'There is nothing here.');
    const abandoned = new AbortController();
    response.on('close', () => response.writableEnded || abandoned.abort());
    const context = { runs, workers, signal: abandoned.signal };
    reply(response, 200, await answer(path.slice('/api/'.length), await readJsonBody(request), context));
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((error) => {
      const { status, message } = asHttpError(error);
      reply(response, status, { error: message });
    }),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    const cause = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${errorCode(error)})`;
    throw new InputError('--port', `port ${port} ${cause}`, 'Choose another, or leave the flag out to get a free one.');
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    runs,
    async close() {
      await runs.finish();
      closed = true;
      await news.close();
      workers.close();
      server.close();
      server.closeAllConnections();
    },
  };
}
