import { fileURLToPath } from 'node:url';
import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { html } from 'hono/html';
import { streamSSE } from 'hono/streaming';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { packageFile } from '../core/package-file.ts';
import { answer } from './api.ts';
import { refuseStrangers, requireToken } from './guard.ts';
import { asHttpError, HttpError } from './http.ts';
import type { Runs } from './runs.ts';
import { type ServerStatus, streamStatus } from './status.ts';
import { receiveUpload } from './uploads.ts';
import type { Workers } from './workers.ts';

const APP = fileURLToPath(packageFile('dist/replay-ui/'));
const MAX_BODY_BYTES = 32 * 2 ** 20;
/** Their names change with their content, and a browser asks for the icon again at each change of address. */
const KEEP_ASSETS = 'max-age=86400, immutable';
const SAFE_HEADERS = {
  'content-security-policy': "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

type Routes = Hono<{ Bindings: HttpBindings }>;

function refuse(status: number, message: string): never {
  throw new HttpError(status, message);
}

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text || '{}');
  } catch {
    return refuse(400, 'The request is not JSON.');
  }
}

/** For a person who has come by the address bar, as after reloading a tab. */
function errorPage(message: string): ReturnType<typeof html> {
  const [cause, nextStep] = message.replaceAll('`', '').split('\n');
  return html`<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Reelbot</title><main><h1>${cause}</h1><p>${nextStep}</p></main></html>`;
}

export function createRoutes(token: string, runs: Runs, workers: Workers, status: () => ServerStatus): Routes {
  const routes: Routes = new Hono();
  routes.use((context, next) => {
    for (const [name, value] of Object.entries(SAFE_HEADERS)) context.header(name, value);
    context.header('cache-control', context.req.path.startsWith('/assets/') ? KEEP_ASSETS : 'no-store');
    refuseStrangers(context.env.incoming);
    return next();
  });
  // The scripts and styles hold nothing of the workspace, and a browser asks for them without the token.
  routes.get('/assets/*', serveStatic({ root: APP }));
  routes.use((context, next) => {
    requireToken(context.env.incoming, new URL(context.req.url), token);
    return next();
  });
  const page = serveStatic({ root: APP, path: 'index.html' });
  routes.on('GET', ['/', '/index.html'], (context, next) => {
    workers.warmUp();
    return page(context, next);
  });
  routes.post('/upload/:id', async (context) => {
    await receiveUpload(context.req.param('id'), context.req.query('name') ?? '', context.env.incoming);
    return context.json(null);
  });
  routes.get('/news', (context) => streamSSE(context, (stream) => streamStatus(stream, status)));
  const limit = bodyLimit({ maxSize: MAX_BODY_BYTES, onError: () => refuse(413, 'The request is too large.') });
  routes.post('/api/:name', limit, async (context) => {
    const { req } = context;
    const value = await answer(req.param('name'), parseBody(await req.text()), {
      runs,
      workers,
      signal: req.raw.signal,
    });
    if (!(value instanceof Uint8Array)) return context.json(value ?? null);
    return context.body(value as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'application/octet-stream' });
  });
  routes.all('*', () => refuse(404, 'There is nothing here.'));
  return routes.onError((error, context) => {
    const { status, message } = asHttpError(error);
    if (context.req.header('accept')?.includes('text/html'))
      return context.html(errorPage(message), status as ContentfulStatusCode);
    return context.json({ error: message }, status as ContentfulStatusCode);
  });
}
