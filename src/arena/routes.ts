import type { IncomingMessage } from 'node:http';
import { fileURLToPath } from 'node:url';
import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import type { z } from 'zod';
import { describeError, InputError } from '../core/errors.ts';
import { packageFile } from '../core/package-file.ts';
import { PLAIN_ISSUES } from '../core/schema-words.ts';
import { fontPath } from './font-files.ts';
import type { GameName } from './games.ts';
import { renderPictures } from './headless.ts';
import { formatLabels } from './labels.ts';
import { framingPage, gamePage, TAINT_IMAGE } from './page/html.ts';
import type { RunningGame } from './running-game.ts';
import { CONTROL, REPORT } from './schemas.ts';

const MAX_BODY_BYTES = 4 * 2 ** 20;
// The same path leads to the bundle from src/arena and from dist/arena.
const PAGE_SCRIPT = fileURLToPath(packageFile('dist/arena/page/main.bundle.js'));

type Routes = Hono<{ Bindings: HttpBindings }>;

const typed = (type: string): Record<string, string> => ({ 'content-type': `${type}; charset=utf-8` });

function asJson(context: Context, value: unknown): Response {
  return context.body(`${JSON.stringify(value, null, 2)}\n`, 200, typed('application/json'));
}

function badBody(cause: string): never {
  throw new InputError('request body', cause, 'Send JSON of up to 4 MB, as docs/arena.md describes.');
}

async function readBody<Value>({ req }: Context, schema: z.ZodType<Value>): Promise<Value> {
  const { data, error } = schema.safeParse(
    await req.json().catch((thrown) => badBody(describeError(thrown))),
    PLAIN_ISSUES,
  );
  if (!error) return data;
  const [{ path, message }] = error.issues;
  return badBody(`${path.length > 0 ? `"${path.join('.')}"` : 'its content'} is wrong. ${message}`);
}

function numberIn(url: URL, name: string, fallback: number): number {
  const text = url.searchParams.get(name);
  if (text === null) return fallback;
  if (!/^\d{1,15}(\.\d+)?$/.test(text)) throw new InputError(name, `"${text}" is not a time`, 'Give milliseconds.');
  return Number(text);
}

/** Another site can reach loopback under its own host name, or post to it from its own page. */
function isForeign({ headers, socket }: IncomingMessage): boolean {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  const ownOrigin = headers.origin === undefined || hosts.some((host) => headers.origin === `http://${host}`);
  return !ownOrigin || !hosts.includes(headers.host ?? '');
}

export function createRoutes(running: RunningGame<GameName>, gapMs: number): Routes {
  const { game } = running;
  const routes: Routes = new Hono();
  routes.use(async (context, next) => {
    context.header('cache-control', 'no-store');
    context.header('x-reelbot-arena', '1');
    return isForeign(context.env.incoming)
      ? context.text('The arena answers only at 127.0.0.1 and localhost.\n', 403)
      : next();
  });
  routes.post('*', bodyLimit({ maxSize: MAX_BODY_BYTES, onError: () => badBody('it is too large') }));
  for (const font of game.fonts) routes.get(`/fonts/${font}`, serveStatic({ path: fontPath(font) }));
  return routes
    .get('/', (context) => {
      const url = new URL(context.req.url);
      return context.html((url.searchParams.has('iframe') ? framingPage : gamePage)(game, url));
    })
    .get('/main.js', serveStatic({ path: PAGE_SCRIPT }))
    .get('/taint.svg', (context) => context.body(TAINT_IMAGE, 200, typed('image/svg+xml')))
    .get('/record.json', (context) => asJson(context, running.record()))
    .get('/profile.json', (context) => asJson(context, game.profile()))
    .get('/pictures.json', async (context) => asJson(context, await renderPictures(game)))
    .get('/labels.csv', (context) => {
      const url = new URL(context.req.url);
      const from = numberIn(url, 'from', running.startedAtEpochMs);
      const labels = running.labels(from, numberIn(url, 'to', Date.now()), Math.round(numberIn(url, 'gap', gapMs)));
      return context.body(formatLabels(labels), 200, typed('text/csv'));
    })
    .get('/messages', (context) =>
      streamSSE(context, async (stream) => {
        const send = (message: unknown): void => void stream.write(`data: ${JSON.stringify(message)}\n\n`);
        const leave = running.join(context.req.query('page') ?? '', send);
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        leave();
      }),
    )
    .post('/report', async (context) => {
      running.receive(await readBody(context, REPORT));
      return asJson(context, {});
    })
    .post('/control', async (context) => {
      await running.control(await readBody(context, CONTROL));
      return asJson(context, {});
    })
    .notFound((context) => context.text('The arena has no such route.\n', 404))
    .onError((error, context) =>
      error instanceof InputError
        ? context.text(`${error.message}\n`, 400)
        : context.text(`${describeError(error)}\n`, 500),
    );
}
