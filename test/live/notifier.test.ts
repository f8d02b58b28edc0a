import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { Notifier } from '../../src/live/notifier.ts';
import { bot } from '../support/cli.ts';
import { tablesWorkspace, until } from '../support/live.ts';
import { serveSite } from '../support/site.ts';

async function webhook(status: number | null = 204) {
  const posts: { headers: object; body: Record<string, unknown> }[] = [];
  const site = await serveSite({
    '/secret-topic': async (request, response) => {
      posts.push({ headers: request.headers, body: (await json(request)) as Record<string, unknown> });
      if (status) response.writeHead(status).end();
    },
  });
  onTestFinished(site.close);
  return { posts, url: `${site.url}secret-topic` };
}

it("posts text that each service shows, with a game's words kept as words", async () => {
  const { posts, url } = await webhook();
  const notifier = new Notifier(url, 'moles', () => {});
  for (const text of ['<!channel> @everyone', 'second', 'second', 'third']) notifier.alert(text);
  await notifier.end('its time was up', false);
  expect(posts[0]).toMatchObject({
    headers: { 'content-type': 'application/json', 'x-template': 'yes', 'x-message': '{{.message}}' },
    body: {
      version: 1,
      event: 'alert',
      content: 'Reelbot moles: <!channel> @everyone',
      allowed_mentions: { parse: [] },
      text: 'Reelbot moles: &lt;!channel&gt; @everyone',
    },
  });
  expect(posts.slice(1).map(({ body }) => body)).toMatchObject([
    { message: 'Reelbot moles: second\nthird' },
    { event: 'end', failed: false, message: 'Reelbot moles: Stopped: its time was up' },
  ]);
});

it.each([
  [null, 'no answer'],
  [404, 'status 404'],
])('an endpoint that gives %s is reported once, without its address, and holds nothing up', async (status, cause) => {
  const { posts, url } = await webhook(status);
  const notes: string[] = [];
  const notifier = new Notifier(url, 'moles', (note) => notes.push(note));
  for (let count = 0; count < 1000; count++) notifier.alert(`alert ${count}`);
  await until('the first post', () => posts.length > 0);
  await notifier.end('done', false);
  expect(notes).toEqual([`A notification was not delivered (${cause}). Check the address in --notify.`]);
  expect(posts.length).toBeLessThanOrEqual(3);
});

it('a data folder that cannot be written is refused before any browser starts, and that end is posted', async () => {
  const { posts, url } = await webhook();
  const cwd = tablesWorkspace();
  // Not even root can write there.
  const data = process.platform === 'linux' ? '/proc/data' : '/System/data';
  const flags = ['--profile', 'profile', '--headless', '--url', url, '--data', data, '--notify', url];
  const { code, stderr } = await bot(['live', ...flags], { cwd, env: { CHROME_PATH: 'no-browser' } });
  expect([code, stderr]).toEqual([2, expect.stringContaining(`${data}: this folder cannot be written`)]);
  expect(posts).toMatchObject([{ body: { event: 'end', failed: true } }]);
});

it('a webhook that is no address is refused without being shown', async () => {
  const { code, stderr } = await bot(['live', '--profile', 'profile', '--notify', 'ntfy/SECRET'], {
    cwd: tablesWorkspace(),
  });
  expect([code, stderr.includes('SECRET'), stderr.startsWith('--notify')]).toEqual([2, false, true]);
});
