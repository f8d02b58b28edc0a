import { type BrowserContext, chromium } from 'playwright-core';
import { describeError, InputError } from '../../core/errors.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';

const USUAL_ADDRESS = 'http://127.0.0.1:9222';
const START_CHROME = `Start Chrome with --remote-debugging-port=9222 and a --user-data-dir of its own, without which it ignores the port. Then give ${USUAL_ADDRESS}.`;

function whyNotAttached(error: unknown, cdp: string): [cause: string, nextStep: string] {
  const at = urlWithoutSecrets(cdp);
  const told = describeError(error).replace(/^\w+\.connectOverCDP: /, '');
  const status = /(?:Unexpected status|WebSocket error: \S+) (\d{3})\b/.exec(told)?.[1];
  if (/ECONNREFUSED/.test(told)) return [`no browser answers at ${at}`, START_CHROME];
  if (/ENOTFOUND|EAI_AGAIN/.test(told)) return [`the host of ${at} is not known`, 'Check its spelling.'];
  if (/Timeout/.test(told) && String(error).includes('<ws connected>'))
    return [
      `the browser at ${at} answers, but one of its tabs does not`,
      'Answer any dialog that is open in it, and close any tab that has hung or crashed.',
    ];
  if (status === '401' || status === '403')
    return [
      `${at} refuses the connection (status ${status})`,
      'Allow it in the browser, or check the login in the address.',
    ];
  if (status === '404' && cdp.startsWith('ws'))
    return [
      `${at} is not known there (status 404)`,
      `A ws:// address changes at each start, so give one like ${USUAL_ADDRESS}.`,
    ];
  if (status || /JSON|Parse Error|Invalid URL/.test(told))
    return [
      `${at} answers, but not as a browser's debugging port does${status ? ` (status ${status})` : ''}`,
      `If another program has that port, choose a free one. Chrome accepts only an IP address or localhost as its name. ${START_CHROME}`,
    ];
  return [
    `attaching to ${at} failed (${told})`,
    "Check that this is a Chrome's debugging port, and that it can be reached.",
  ];
}

/** The user's own browser. */
export async function attach(cdp: string): Promise<BrowserContext> {
  if (!URL.canParse(cdp) || !/^(http|ws)s?:$/.test(new URL(cdp).protocol))
    throw new InputError('--cdp', 'this is not an address', `Give one like ${USUAL_ADDRESS}.`);
  try {
    // Playwright's defaults would turn every tab to light mode, and put downloads in a folder that it later deletes.
    return (await chromium.connectOverCDP(cdp, { noDefaults: true })).contexts()[0];
  } catch (error) {
    throw new InputError('--cdp', ...whyNotAttached(error, cdp));
  }
}
