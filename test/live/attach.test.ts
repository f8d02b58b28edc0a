import { afterAll, expect, it } from 'vitest';
import { openSession } from '../../src/live/browser/session.ts';
import { serveSite } from '../support/site.ts';

const site = await serveSite({ '/game/json/version/': '<p>A game</p>' });
const gone = await serveSite({});
gone.close();
afterAll(site.close);

it.each([
  ['nothing listens', gone.url, /no browser answers.*--user-data-dir/s],
  ['it is only a port', '9222', /is not an address.*http:\/\/127\.0\.0\.1:9222/s],
  ['it has no scheme', site.url.replace('http://127.0.0.1', 'localhost'), /is not an address/],
  ['another server has the port', site.url, /not as a browser's debugging port.*404/s],
  ["it is the game's address", `${site.url}game?token=hush`, /not as a browser's debugging port/],
  ['the socket is of an earlier browser', `${site.url.replace('http', 'ws')}devtools/browser/1`, /404.*each start/s],
])('--cdp says so when %s', async (_, cdp, words) => {
  const error = await openSession({ cdp, viewport: { width: 9, height: 9 }, onNote() {} }).catch((thrown) => thrown);
  const told = `${error.message} ${error.nextStep}`;
  expect(told).toMatch(words);
  expect(told).not.toContain('hush');
});
