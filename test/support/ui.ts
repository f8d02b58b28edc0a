import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { Point, Rect } from '../../src/core/geometry.ts';
import { ROOT, scratch, startBot } from './cli.ts';

/** A new workspace with copies of these bundled folders. */
export function workspaceWith(...folders: string[]) {
  const dir = scratch();
  const filter = (path: string) => !path.endsWith('pass.json');
  for (const folder of folders) cpSync(join(ROOT, folder), join(dir, folder), { recursive: true, filter });
  return dir;
}

/** Makes a recording name no profile, as a new one does. */
export function withoutProfile(recording: string) {
  const path = join(recording, 'manifest.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), profile: undefined }));
}

/** Each file in these folders of a workspace, with a hash of it. */
export function filesIn(workspace: string, folders: string[]) {
  const paths = folders.flatMap((folder) =>
    readdirSync(join(workspace, folder), { recursive: true }).map((name) => join(workspace, folder, String(name))),
  );
  const hashOf = (path: string) => createHash('sha256').update(readFileSync(path)).digest('hex');
  return Object.fromEntries(paths.filter((path) => statSync(path).isFile()).map((path) => [path, hashOf(path)]));
}

/** What reaches past the window or past the bar that it is in, and text that is cut short with no tooltip. */
export function cutOff(page: Page): Promise<string[]> {
  return page.evaluate(`[...document.querySelectorAll('body *')].filter((one) => {
    if (!one.checkVisibility() || one.closest('.sheet, .over-tracks, .spoken, .scrolls, .cm-editor, svg, h1')) return false;
    const edge = one.closest('.toolbar, .side, .card, .run-bar')?.getBoundingClientRect().right ?? innerWidth;
    if (one.getBoundingClientRect().right > Math.min(innerWidth, edge) + 1) return true;
    return one.matches('.clip') && one.scrollWidth > one.clientWidth && !one.closest('[title]');
  }).map((one) => one.outerHTML.slice(0, 120))`);
}

/** Starts `bot ui`, or another command that prints the UI's address. */
export async function startUi(cwd: string, args = ['ui'], env = {}) {
  const { child, output, finished } = startBot(args, { cwd, env });
  await new Promise((resolve, reject) => {
    child.stdout.once('data', resolve);
    finished.then(({ stderr }) => reject(new Error(stderr)));
  });
  const url = output.stdout.trim();
  const { origin, searchParams } = new URL(url);
  const token = searchParams.get('token') as string;
  const call = async (name: string, input: object = {}) => {
    const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
    const response = await fetch(`${origin}/api/${name}`, request);
    const isJson = response.headers.get('content-type') === 'application/json';
    return {
      status: response.status,
      body: isJson ? await response.json() : Buffer.from(await response.arrayBuffer()),
    };
  };
  const stop = () => {
    child.kill('SIGINT');
    return finished;
  };
  return { url, origin, token, call, stop, child, output, finished };
}

/** What axe finds that is serious or critical. */
export async function seriousViolations(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  return page.evaluate(`axe.run().then(({ violations }) => violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ': ' + html)))`);
}

/** Changes the place through the address, as following a link does. */
export async function goTo(page: Page, change: Record<string, string | number>) {
  await page.evaluate(async (change) => {
    // The address follows the page a moment late.
    await new Promise((resolve) => setTimeout(resolve, 200));
    const [view, query] = location.hash.split('?');
    const place = new URLSearchParams(query);
    for (const [name, value] of Object.entries(change)) place.set(name, String(value));
    location.hash = `${view}?${place}`;
    await new Promise(requestAnimationFrame);
  }, change);
}

/** Drags between two points of a picture that is `width` pixels wide. */
export async function dragOnPicture(page: Page, from: Point, to: Point, { width = 1280, release = true } = {}) {
  const box = (await page.locator('.sheet').boundingBox()) as Rect;
  const onScreen = ({ x, y }: Point) => [box.x + (x * box.width) / width, box.y + (y * box.width) / width] as const;
  await page.mouse.move(...onScreen(from));
  await page.mouse.down();
  await page.mouse.move(...onScreen(to), { steps: 2 });
  if (release) await page.mouse.up();
}

/** For timing: it waits inside the page, since a locator looks only twice a second once it has waited a little. */
export async function untilInPage(page: Page, condition: string) {
  await page.evaluate(`(async () => { while (!(${condition})) await new Promise((wake) => setTimeout(wake, 20)); })()`);
}
