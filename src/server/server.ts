import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { errorCode, InputError } from '../core/errors.ts';
import { createRoutes } from './routes.ts';
import { Runs } from './runs.ts';
import { INTERVAL_MS } from './status.ts';
import { Workers } from './workers.ts';
import { useDataFolder } from './workspace.ts';

export interface UiServer {
  /** With the token. */
  url: string;
  runs: Runs;
  /** Stops a run that the page started, and waits for its files and those of any job. */
  close(): Promise<void>;
}

/** Serves the replay UI for the working directory, on loopback. Port 0 picks a free one. */
export async function startServer(port: number, data?: string): Promise<UiServer> {
  if (data !== undefined) useDataFolder(data);
  const token = randomBytes(24).toString('hex');
  const runs = new Runs();
  const workers = new Workers();
  let closed = false;
  const routes = createRoutes(token, runs, workers, () => ({
    run: runs.snapshot(),
    progress: workers.progress(),
    closed,
  }));
  const server = createServer(getRequestListener(routes.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error) => {
    const cause = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${errorCode(error)})`;
    throw new InputError('--port', `port ${port} ${cause}`, 'Choose another, or leave the flag out to get a free one.');
  });
  workers.warmUp();
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    runs,
    async close() {
      await runs.finish();
      closed = true;
      // An open page is left time to hear of it.
      await sleep(3 * INTERVAL_MS);
      await workers.close();
      server.close();
      server.closeAllConnections();
    },
  };
}
