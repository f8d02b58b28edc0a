// A bot written the usual way: a screenshot, sharp, OpenCV, and the mouse.
import type { Page } from 'playwright-core';
import sharp from 'sharp';
import { centreOf, offsetRect, type Rect } from '../../src/core/geometry.ts';
import { cropImage, type Image } from '../../src/core/image.ts';
import type { GlyphReader } from './glyphs.ts';

async function screenshot(page: Page, clip: Rect): Promise<Image> {
  const { data, info } = await sharp(await page.screenshot({ clip }))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

export interface Game {
  page: Page;
  /** Of the canvas on the page. The other places are in its pixels. */
  box: Rect;
  fields: { name: string; group: string; region: Rect }[];
  /** For each timer's name, the button to click. */
  buttons: Map<string, Rect>;
}

/** Reads every field of one screenshot, and clicks at a table whose timer has just fallen to an even number over 6. */
export async function playFrame(game: Game, reader: GlyphReader, before?: { readings: Record<string, unknown> }) {
  const image = await screenshot(game.page, game.box);
  const arrivedAt = performance.timeOrigin + performance.now();
  const readings = Object.fromEntries(
    game.fields.map(({ name, group, region }) => [name, reader.read({ image: cropImage(image, region), group })]),
  );
  const due = [...game.buttons].find(([timer]) => {
    const value = readings[timer] ?? 0;
    return value > 6 && value % 2 === 0 && value !== before?.readings[timer];
  });
  if (due) {
    const { x, y } = centreOf(offsetRect(due[1], game.box));
    await game.page.mouse.click(x, y);
  }
  return { image, arrivedAt, readings, clicked: due !== undefined };
}
