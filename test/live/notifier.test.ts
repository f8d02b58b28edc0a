import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Notifier } from '../../src/live/notifier.ts';
import { bot } from '../support/cli.ts';
import { tablesWorkspace } from '../support/live.ts';
import { serveSite } from '../support/site.ts';

async function webhook() {
  const posts: { headers: object; body: Record<string, unknown> }[] = [];
  const site = await serveSite({
    '/secret-topic': async (request, response) => {
      posts.push({ headers: request.headers, body: (await json(request)) as Record<string, unknown> });
      response.writeHead(204).end();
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

/** A service on a virtual clock. `answer` gives a response, or throws as a dropped connection does. */
function service(answer: (post, count: number) => Response | Promise<Response> = () => new Response()) {
  vi.useFakeTimers();
  const [posts, notes] = [[], []];
  vi.stubGlobal('fetch', async (_, { body, signal }) => {
    const post = { ...JSON.parse(body), ms: performance.now() - startMs, signal };
    const response = await answer(post, posts.push(post));
    post.ok = response.ok;
    return response;
  });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const startMs = performance.now();
  const notifier = new Notifier('http://127.0.0.1/secret-topic', 'moles', (note) => notes.push(note));
  const end = () => Promise.all([notifier.end('done', false), vi.advanceTimersByTimeAsync(15_000)]);
  return { notifier, posts, notes, end, delivered: () => posts.filter(({ ok }) => ok) };
}

const silence = ({ signal }) => new Promise<Response>((_, reject) => signal.addEventListener('abort', reject));

it.each([
  ['no answer', silence],
  ['status 404', () => new Response(null, { status: 404 })],
])('an endpoint that gives %s is reported once, without its address, and holds nothing up', async (cause, answer) => {
  const { notifier, posts, notes, end } = service(answer);
  for (let count = 0; count < 1000; count++) notifier.alert(`alert ${count}`);
  await end();
  expect(notes).toEqual([`A notification was not delivered (${cause}). Check the address in --notify.`]);
  expect(posts.length).toBeLessThanOrEqual(3);
});

it('an alert outlasts a dropped connection and a server fault, and arrives once', async () => {
  const { notifier, delivered, notes } = service((_, count) => {
    if (count === 1) throw new TypeError('fetch failed', { cause: { code: 'ECONNRESET' } });
    return new Response(null, { status: count === 2 ? 502 : 200 });
  });
  notifier.alert('the page crashed');
  await vi.advanceTimersByTimeAsync(1000);
  notifier.alert('the page crashed');
  await vi.advanceTimersByTimeAsync(50_000);
  expect(delivered()).toMatchObject([{ message: 'Reelbot moles: the page crashed' }]);
  expect(notes).toEqual(['A notification is delayed (ECONNRESET), and will be sent again.']);
});

it.each([() => '90', () => new Date(Date.now() + 91_000).toUTCString()])('Retry-After is honoured', async (after) => {
  const { notifier, posts } = service((_, count) =>
    count === 1 ? new Response(null, { status: 429, headers: { 'retry-after': after() } }) : new Response(),
  );
  notifier.alert('first');
  await vi.advanceTimersByTimeAsync(10_000);
  notifier.alert('second');
  await vi.advanceTimersByTimeAsync(100_000);
  expect(posts.slice(1)).toMatchObject([{ message: 'Reelbot moles: first\nsecond' }]);
  expect(posts[1].ms).toBeGreaterThanOrEqual(90_000);
});

it("the run's end is sent again when the service drops it or asks for a pause", async () => {
  let count = 0;
  const site = await serveSite({
    '/topic': (request, response) => {
      if (++count === 1) request.socket.destroy();
      else response.writeHead(count === 2 ? 429 : 200, { 'retry-after': '1' }).end();
    },
  });
  onTestFinished(site.close);
  const notes = [];
  await new Notifier(`${site.url}topic`, 'moles', (note) => notes.push(note)).end('done', false);
  expect([count, notes]).toEqual([3, []]);
});

it("a day of alerts leaves room for the run's end within 250 messages", async () => {
  const { notifier, delivered, end } = service((_, count) => new Response(null, { status: count > 250 ? 429 : 200 }));
  for (let minute = 0; minute < 24 * 60; minute++) {
    notifier.alert(`trouble ${minute}.`);
    await vi.advanceTimersByTimeAsync(60_000);
  }
  await end();
  expect(delivered().at(-1)).toMatchObject({ event: 'end' });
  expect(delivered().flatMap(({ message }) => message.match(/trouble \d+/g) ?? [])).toHaveLength(24 * 60);
});

it('an alert that comes all day does not hold back a new one', async () => {
  const { notifier, posts } = service();
  for (let minute = 0; minute < 12 * 60; minute++) {
    notifier.alert('the same again');
    await vi.advanceTimersByTimeAsync(60_000);
  }
  expect(posts.length).toBeLessThan(30);
  notifier.alert('something new');
  await vi.advanceTimersByTimeAsync(2000);
  expect(posts.at(-1).message).toContain('something new');
});

it('a message fits in 4,096 bytes, in whole characters, and a long alert pushes no other out', async () => {
  const { notifier, posts } = service();
  for (const text of ['first', '鱼'.repeat(1800), `${'x'.repeat(1884)}${'🐟'.repeat(20)}`, 'last'])
    notifier.alert(text);
  await vi.advanceTimersByTimeAsync(10_000);
  for (const { message } of posts) {
    expect(Buffer.byteLength(message)).toBeLessThanOrEqual(4096);
    expect([message.length <= 2000, message.isWellFormed()]).toEqual([true, true]);
  }
  expect(posts.at(-1).message).toBe('Reelbot moles: last');
});

it.each([
  ['100%sure', '100%sure'],
  ['a%40b%', 'a@b%'],
])('the password %s in the address is sent as %s', async (typed, password) => {
  const { posts, url } = await webhook();
  await new Notifier(url.replace('//', `//me:${typed}@`), 'moles', () => {}).end('done', false);
  expect(posts).toMatchObject([{ headers: { authorization: `Basic ${btoa(`me:${password}`)}` } }]);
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
