import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIST, layoutFor, ROW_HEIGHT, WANTED_ITEM } from '../../src/arena/errands/layout.ts';
import { startArena } from '../../src/arena/index.ts';
import type { Rect } from '../../src/core/geometry.ts';
import { bot, startBot } from './cli.ts';
import { until } from './live.ts';
import { openOwnBrowser } from './own-browser.ts';

/** Runs the workspace's `profile` against a new game. */
export async function playErrands(cwd: string, options: { seed: number; popUpEvery?: number }) {
  const arena = await startArena({ game: 'errands', ...options });
  const recording = `run-${options.seed}-${options.popUpEvery}`;
  const page = [
    '--url',
    arena.url,
    '--headless',
    '--browser-profile',
    `browser-${recording}`,
    '--data',
    `data-${recording}`,
  ];
  try {
    const run = await bot(
      ['live', '--profile', 'profile', '--act', '--unverified', ...page, '--duration', '150', '--record', recording],
      { cwd },
    );
    return { run, recording, record: arena.record() };
  } finally {
    await arena.close();
  }
}

/** Records a stand-in for a person, who knows where things are, aims a little off, and mends a slip in typing. */
export async function recordPerson(cwd: string, out: string, seed: number, flags: string[] = []) {
  const arena = await startArena({ game: 'errands', seed, popUpEvery: 0 });
  const { page, cdp, close } = await openOwnBrowser(arena.url);
  try {
    const run = startBot(['record', '--out', out, '--cdp', cdp, '--headless', ...flags], { cwd });
    await until('the recording', () => /Recording\./.test(run.output.stderr) || run.child.exitCode !== null);
    const canvas = await page.locator('canvas').boundingBox();
    const { buttons, chest, cart, items, loadingMs } = layoutFor(seed);
    const aim = ({ x, y, width, height }: Rect) =>
      page.mouse.move(canvas.x + x + 0.6 * width, canvas.y + y + 0.4 * height, { steps: 5 });
    const click = async (rect: Rect) => {
      await aim(rect);
      await page.mouse.down();
      await sleep(80);
      await page.mouse.up();
    };
    const look = (screen: string) => sleep(loadingMs[screen] + 1800);
    await look('title');
    await click(buttons.title[0].rect);
    await look('name');
    for (const key of ['R', 'o', 'v', 'Backspace', 'b', 'i', 'n']) await page.keyboard.press(key, { delay: 90 });
    await sleep(600);
    await click(buttons.name[0].rect);
    await look('yard');
    await aim(chest);
    await page.mouse.down();
    await aim(cart);
    await page.mouse.up();
    await look('shop');
    await aim(LIST);
    const top = items.indexOf(WANTED_ITEM) * ROW_HEIGHT;
    const turns = Math.ceil((top + ROW_HEIGHT - LIST.height) / 100);
    for (let turn = 0; turn < turns; turn++) await page.mouse.wheel(0, 100).then(() => sleep(200));
    await sleep(1200);
    const scrolled = Math.min(100 * turns, items.length * ROW_HEIGHT - LIST.height);
    await click({ ...LIST, y: LIST.y + top - scrolled, width: LIST.width * 1.3, height: ROW_HEIGHT });
    await look('reward');
    await click(buttons.reward[0].rect);
    await look('done');
    run.child.kill('SIGINT');
    const { code, stderr } = await run.finished;
    if (code !== 0 || !arena.record().finished)
      throw new Error(`The play failed: ${stderr}${JSON.stringify(arena.record())}`);
  } finally {
    await close();
    await arena.close();
  }
}

export function addOfferInterrupt(path: string) {
  const added =
    "  interrupts: { offer: (game) => game.click('close') },\n  locators: {\n    offer: text('Daily offer'),\n    close: text('Close'),";
  writeFileSync(path, readFileSync(path, 'utf8').replace('  locators: {', added));
}
