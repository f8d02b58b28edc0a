import { centreOf, growRect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { downwards, drawText, fillBox, fillDisc, strokeBox } from '../draw.ts';
import { type Context, type Scene, type Sprite, type Studio, sprite, stillScenery } from '../scene.ts';
import { type Button, type Layout, LIST, placeAt, ROW_HEIGHT, type Screen, SIZE } from './layout.ts';
import type { PopUp } from './pop-ups.ts';
import type { Progress } from './rules.ts';
import type { Update } from './updates.ts';

const WHOLE = wholeOf(SIZE);
const FADE_MS = 200;
const HEADINGS: Record<Screen, string> = {
  title: 'Market Day',
  name: 'Who are you?',
  yard: 'Load the treasure',
  shop: 'Pick a light',
  reward: 'Your reward',
  done: 'All done',
};

function write(context: Context, words: string, at: Point, sizePx = 22, colour = '#ffffff'): void {
  drawText(context, words, at, { font: sizePx > 30 ? 'lilita' : 'nunito', sizePx, colour });
}

/** A box on two wheels. */
function drawIcon(context: Context, { x, y }: Point): void {
  fillBox(context, { x: x - 20, y: y - 15, width: 40, height: 18 }, 3, '#ffffff');
  for (const side of [-12, 12]) fillDisc(context, { x: x + side, y: y + 10 }, 6, '#ffe58a');
}

function drawButton(context: Context, { caption, rect }: Button, colour: string, { words, icon }: Update): void {
  fillBox(context, rect, 12, colour);
  if (caption === icon) drawIcon(context, centreOf(rect));
  else write(context, words?.[caption] ?? caption, centreOf(rect));
}

function drawSack(context: Context, rect: Rect): void {
  const { x, y } = centreOf(rect);
  fillDisc(context, { x, y: y + 4 }, 24, '#c9b07a');
  fillBox(context, { x: x - 9, y: rect.y, width: 18, height: 12 }, 3, '#c9b07a');
  fillBox(context, { x: x - 11, y: rect.y + 9, width: 22, height: 4 }, 0, '#7a2f22');
  fillDisc(context, { x, y: y + 6 }, 8, '#7a2f22');
}

function drawChest(context: Context, rect: Rect, [wood, bands] = ['#9a5b22', '#e8b93c']): void {
  fillBox(context, rect, 8, wood);
  fillBox(context, { ...rect, y: rect.y + 20, height: 5 }, 0, '#4a2a0e');
  for (const left of [10, 46]) fillBox(context, { ...rect, x: rect.x + left, width: 8 }, 0, bands);
  fillDisc(context, { x: rect.x + 32, y: rect.y + 26 }, 7, '#ffe58a');
}

function drawBarrel(context: Context, rect: Rect): void {
  fillBox(context, rect, 18, '#9a5b22');
  for (const top of [12, 38]) fillBox(context, { ...rect, y: rect.y + top, height: 6 }, 0, '#5d6470');
}

export function chestPicture(studio: Studio): Context {
  const context = studio.createContext({ width: 56, height: 48 });
  drawChest(context, { x: -4, y: -4, width: 64, height: 56 });
  return context;
}

function drawList(context: Context, items: string[], scrolled: number, update: Update): void {
  context.beginPath();
  context.rect(LIST.x, LIST.y, LIST.width, LIST.height);
  context.clip();
  fillBox(context, LIST, 0, '#14233a');
  for (const [at, caption] of items.entries()) {
    const rect = growRect({ ...LIST, y: LIST.y + at * ROW_HEIGHT - scrolled, height: ROW_HEIGHT }, -3);
    drawButton(context, { caption, rect }, '#34507c', update);
  }
}

function spritesOf(
  layout: Layout,
  update: Update,
  { screen, name, scrolled, carriedTo }: Progress,
  shownMs: number,
): Sprite[] {
  const { chest, barrel, cart, items, gold } = layout;
  const box = { x: 200, y: 150, width: 240, height: 56 };
  const field = (words: string): Sprite =>
    sprite('field', box, words, (context) => {
      fillBox(context, box, 8, '#f4f1e8');
      write(context, words, centreOf(box), 26, '#20242c');
    });
  const held = carriedTo ? { ...chest, x: Math.round(carriedTo.x) - 32, y: Math.round(carriedTo.y) - 28 } : chest;
  const own: Partial<Record<Screen, Sprite[]>> = {
    name: [field(name)],
    reward: [field(String(gold))],
    shop: [sprite('list', LIST, scrolled, (context) => drawList(context, items, scrolled, update))],
    yard: [
      sprite('cart', cart, '', (context) => {
        drawButton(context, { caption: 'Cart', rect: cart }, '#2f6b4f', update);
        strokeBox(context, cart, 12, '#bfe8d0', 3);
      }),
      sprite('barrel', barrel, '', (context) => drawBarrel(context, barrel)),
      sprite('chest', held, '', (context) =>
        update.icon === 'chest' ? drawSack(context, held) : drawChest(context, held, update.chestColours),
      ),
    ],
  };
  const glow = Math.round(45 + 5 * Math.sin(shownMs / 250));
  const buttons = (layout.buttons[screen] ?? []).map(({ caption, rect: home }) => {
    const rect = placeAt(home, shownMs);
    return sprite(caption, rect, glow, (context) =>
      drawButton(context, { caption, rect }, `hsl(${update.buttonHue ?? 22}, 75%, ${glow}%)`, update),
    );
  });
  const heading = sprite('heading', { ...WHOLE, y: 16, height: 64 }, screen, (context) =>
    write(context, update.words?.[HEADINGS[screen]] ?? HEADINGS[screen], { x: 320, y: 48 }, 36),
  );
  return [heading, ...(own[screen] ?? []), ...buttons];
}

function spinner(ms: number): Sprite {
  const lit = Math.floor(ms / 100) % 8;
  return sprite('spinner', { x: 280, y: 160, width: 80, height: 80 }, lit, (context) => {
    for (let dot = 0; dot < 8; dot++) {
      const at = { x: 320 + 28 * Math.cos((dot * Math.PI) / 4), y: 200 + 28 * Math.sin((dot * Math.PI) / 4) };
      fillDisc(context, at, 6, dot === lit ? '#ffffff' : '#56739f');
    }
  });
}

function offer({ index, panel, close, buy, fromMs }: PopUp, ms: number, update: Update): Sprite {
  const [title, closer] = (index % 2 === 0 && update.notice) || ['Daily offer', 'Close'];
  const shown = Math.min(1, (ms - fromMs + 20) / FADE_MS);
  return sprite('offer', WHOLE, `${index} ${shown}`, (context) => {
    context.globalAlpha = shown;
    fillBox(context, WHOLE, 0, '#00000066');
    fillBox(context, panel, 16, '#5b3a8c');
    write(context, update.words?.[title] ?? title, { x: panel.x + 160, y: panel.y + 52 }, 32, '#ffe27a');
    drawButton(context, { caption: closer, rect: close }, '#3a2560', update);
    drawButton(context, { caption: 'Buy', rect: buy }, '#2f8f4f', update);
  });
}

export function createErrandsScene(
  layout: Layout,
  update: Update,
  progressAt: (ms: number) => Progress,
  studio: Studio,
): Scene {
  const ground = stillScenery(studio, 'ground', WHOLE, (context) =>
    fillBox(context, WHOLE, 0, downwards(context, WHOLE, ['#27456e', '#182c4a'])),
  );
  return (ms) => {
    const progress = progressAt(ms);
    const { shownMs, popUp } = progress;
    const play = ms < shownMs ? [spinner(ms)] : spritesOf(layout, update, progress, ms - shownMs);
    return [ground, ...play, ...(ms >= popUp.fromMs ? [offer(popUp, ms, update)] : [])];
  };
}
