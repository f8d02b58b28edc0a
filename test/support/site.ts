import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from './cli.ts';

export type Routes = Record<string, string | RequestListener>;

/** A page tells the test what it saw with `report(anything)`. The number keeps the reports in order. */
const REPORTER = `<!doctype html><meta charset="utf-8"><script>let reports = 0; const loadedAt = Date.now();
const report = (what) => fetch('/report', { method: 'POST', keepalive: true,
  body: JSON.stringify([loadedAt * 1e3 + reports++, what]) });</script>`;

export const withReporter = (html: string) => REPORTER + html;

/** Serves pages on loopback, and a package's file as `/npm/NAME/FILE`. */
export async function serveSite(routes: Routes) {
  const reports: [number, unknown][] = [];
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', 'http://site').pathname;
    const route = routes[path];
    response.setHeader('content-type', path.endsWith('.js') ? 'text/javascript' : 'text/html');
    if (path === '/report') response.end(void reports.push(JSON.parse(await text(request))));
    else if (path.startsWith('/npm/')) response.end(readFileSync(join(ROOT, 'node_modules', path.slice(5))));
    else if (typeof route === 'function') route(request, response);
    else response.writeHead(route ? 200 : 404).end(route && withReporter(route));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    // biome-ignore lint/suspicious/noExplicitAny: each page reports its own shapes.
    seen: (): any[] => reports.toSorted((a, b) => a[0] - b[0]).map(([, what]) => what),
    close: () => server.close().closeAllConnections(),
  };
}

export const paintedCanvas = (colour = 'red', style = '', { id = 'game', width = 400, height = 300 } = {}) =>
  `<canvas id="${id}" width="${width}" height="${height}" style="display:block;${style}"></canvas>
  <script>with (${id}.getContext('2d')) { fillStyle = '${colour}'; fillRect(0, 0, ${width}, ${height}); }</script>`;

/** Reports each press on the canvas, and each key, as one line of text. */
export const INPUT_LOG = `<script>
const held = (event) => ['shift', 'ctrl', 'alt'].filter((name) => event[name + 'Key']).map((name) => ' +' + name).join('');
for (const type of ['click', 'dblclick', 'contextmenu'])
  game.addEventListener(type, (event) => {
    event.preventDefault();
    report(type + ' ' + event.offsetX + ',' + event.offsetY + held(event));
  });
for (const type of ['keydown', 'keyup'])
  addEventListener(type, (event) => event.repeat || report(type + ' ' + event.code + ' ' + event.key + held(event)));
</script>`;
