import type { Browser, Page } from 'playwright-core';
import { type Label, profileFor, startArena } from '../src/arena/index.ts';
import { offsetRect, type Rect } from '../src/core/geometry.ts';
import { openOwnBrowser } from '../test/support/own-browser.ts';
import { IS_SMOKE, sized } from '../test/support/size.ts';
import { startUi, workspaceWith } from '../test/support/ui.ts';
import { type Measurement, summarise } from './measure.ts';

const WATCH_MS = sized(30_000, 500);
const SETTLE_MS = sized(5000, 0);
/** The game's page reports what it drew in batches. Before that, a number would be paired with the last round's. */
const REPORTED_MS = 2000;
/** Enough for the clock to come round only every 17 minutes. */
const BITS = 20;
const CARD_MARGIN = 12;

interface Sightings {
  pictureAges: number[];
  timers: { field: string; value: string; epochMs: number }[];
}

/** The top edge of table 1's card, which lies outside every region that the bot reads. */
function clockStrip(): Rect {
  const { layout, tables } = profileFor({});
  const rects = [layout.timer, layout.blue, layout.red, ...Object.values(layout.buttons)].map((rect) =>
    offsetRect(rect as Rect, tables[0]),
  );
  const x = Math.min(...rects.map((rect) => rect.x)) - CARD_MARGIN;
  const y = Math.min(...rects.map((rect) => rect.y)) - CARD_MARGIN;
  return { x, y, width: Math.max(...rects.map((rect) => rect.x + rect.width)) + CARD_MARGIN - x, height: 8 };
}

/** Each frame of the game gets the time at which it was drawn, in black and white bars. */
async function stampFrames(game: Page): Promise<void> {
  const { x, y, width, height } = clockStrip();
  await game.waitForSelector('canvas[data-ready]');
  await game.evaluate(`{
    const context = document.querySelector('canvas').getContext('2d');
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => request((time) => {
      const now = Date.now() % 2 ** ${BITS};
      draw(time);
      context.save();
      context.resetTransform();
      for (let bit = 0; bit < ${BITS}; bit++) {
        context.fillStyle = (now >> bit) & 1 ? '#fff' : '#000';
        context.fillRect(${x} + bit * ${width / BITS}, ${y}, ${width / BITS}, ${height});
      }
      context.restore();
    });
  }`);
}

/** At every paint of the UI: the age of the picture on table 1's card, and any timer that has changed. */
function watchCards(page: Page): Promise<Sightings> {
  return page.evaluate(`(async () => {
    const [pictureAges, timers, shown] = [[], [], []];
    const hasTimer = () => timers.some(({ value }) => /^[0-9]+$/.test(value));
    for (const end = Date.now() + ${WATCH_MS}; Date.now() < end || (${IS_SMOKE} && !hasTimer()); await new Promise(requestAnimationFrame)) {
      const epochMs = Date.now();
      const canvas = document.querySelector('.table-card canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 2, canvas.width, 1);
      let drawnMs = 0;
      for (let bit = 0; bit < ${BITS}; bit++)
        if (data[4 * Math.floor(((bit + 0.5) * canvas.width) / ${BITS})] > 127) drawnMs += 2 ** bit;
      pictureAges.push((epochMs - drawnMs) % 2 ** ${BITS});
      for (const [at, { textContent: value }] of document.querySelectorAll('.table-card strong').entries()) {
        if (shown[at] && shown[at] !== value) timers.push({ field: 'table' + (at + 1) + '.timer', value, epochMs });
        shown[at] = value;
      }
    }
    return { pictureAges, timers };
  })()`);
}

/** From the game's first drawing of a number to the card's showing it. `truth` counts from `originEpochMs`. */
function timerDelays(timers: Sightings['timers'], truth: Label[], originEpochMs: number): number[] {
  return timers
    .filter(({ value }) => /^\d+$/.test(value))
    .map(({ field, value, epochMs }) => {
      const ms = epochMs - originEpochMs;
      const drawn = truth.findLast((label) => label.field === field && label.value === value && label.fromMs <= ms);
      if (!drawn) throw new Error(`The card showed ${value} for ${field}, which the game never drew.`);
      return ms - drawn.fromMs;
    });
}

/** How old a table's card is, with the game, the bot and the UI all on this machine. */
export async function measureCards(browser: Browser): Promise<Measurement[]> {
  const arena = await startArena({ noticeRate: 0, resetRate: 0, gapMs: 0 });
  const game = await openOwnBrowser(arena.url);
  await stampFrames(game.page);
  const flags = ['--profile', 'templates/tables', '--cdp', game.cdp, '--url', arena.url];
  const ui = await startUi(workspaceWith('templates/tables'), ['live', '--ui', ...flags]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(ui.url);
    await page.waitForSelector('.table-card canvas', { timeout: 60_000 });
    await page.waitForTimeout(SETTLE_MS);
    const { pictureAges, timers } = await watchCards(page);
    await page.waitForTimeout(REPORTED_MS);
    const delays = timerDelays(timers, arena.labels(arena.startedAtEpochMs, Date.now()), arena.startedAtEpochMs);
    const noteOn = (ages: number[]): string => `at most ${Math.max(...ages)} ms in ${ages.length}`;
    return [
      summarise("UI: age of a live card's picture", 'ms', pictureAges, `${noteOn(pictureAges)} paints`),
      summarise("UI: delay of a live card's timer", 'ms', delays, `${noteOn(delays)} changes`),
    ];
  } finally {
    await ui.stop();
    await game.close();
    await arena.close();
  }
}
