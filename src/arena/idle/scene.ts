import { centreOf, growRect, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { drawText, fillBox, fillDisc } from '../draw.ts';
import { type Context, type Scene, type Sprite, sprite } from '../scene.ts';
import {
  BOARD,
  BOARD_SIDE,
  BUTTONS,
  type Caption,
  ENERGY_BAR,
  MILL_BAR,
  OFFER,
  type Screen,
  SIZE,
  WARES,
  wareRow,
} from './layout.ts';
import { energyAt, gemCell, isEnabled, MILL_MS, type Progress, priceOf, type Setting } from './rules.ts';

const WHOLE = wholeOf(SIZE);
const HEADINGS: Record<Screen, string> = {
  title: 'Ore Valley',
  town: 'Town',
  mine: 'Mine',
  shop: 'Shop',
  thanks: 'Thank you',
};

function write(context: Context, words: string, at: Point, sizePx = 22, colour = '#ffffff'): void {
  drawText(context, words, at, { font: 'nunito', sizePx, colour });
}

function drawButton(context: Context, caption: string, rect: Rect, colour: string | null): void {
  fillBox(context, rect, 10, colour ?? '#787878');
  write(context, caption, centreOf(rect), 22, colour ? '#ffffff' : '#b4b4b4');
}

const label = (id: string, rect: Rect, words: string, sizePx: number): Sprite =>
  sprite(id, rect, words, (context) => write(context, words, centreOf(rect), sizePx));

function bar(id: string, rect: Rect, share: number, colour: string, words = ''): Sprite {
  const width = Math.round(share * rect.width);
  return sprite(id, rect, width, (context) => {
    fillBox(context, rect, 0, '#10161f');
    fillBox(context, { ...rect, width }, 0, colour);
    write(context, words, centreOf(rect), 18);
  });
}

function board(gem: number, cracks: number): Sprite {
  const side = BOARD.width / BOARD_SIDE;
  return sprite('board', BOARD, `${gem} ${cracks}`, (context) => {
    for (let cell = 0; cell < BOARD_SIDE ** 2; cell++) {
      const [x, y] = [BOARD.x + side * (cell % BOARD_SIDE), BOARD.y + side * Math.floor(cell / BOARD_SIDE)];
      const rect = { x, y, width: side, height: side };
      fillBox(context, growRect(rect, -2), 6, '#6b5a48');
      if (cell === gem) fillDisc(context, centreOf(rect), 15 - cracks / 4, '#e03030');
    }
  });
}

function ware(progress: Progress, at: number): Sprite {
  const [{ row, buy }, price] = [wareRow(at), priceOf(progress, at)];
  const isAffordable = price <= progress.gold;
  return sprite(`ware ${at}`, row, `${price} ${isAffordable}`, (context) => {
    fillBox(context, row, 8, '#2c4468');
    write(context, WARES[at].name, { x: row.x + 80, y: centreOf(row).y });
    write(context, String(price), { x: row.x + 230, y: centreOf(row).y }, 22, '#ffe27a');
    drawButton(context, 'Buy', buy, isAffordable ? '#2f8f4f' : null);
  });
}

function spritesOf(progress: Progress, ms: number, setting: Setting): Sprite[] {
  const { screen, gold, cracks, harvestedMs } = progress;
  const buttons = Object.entries(BUTTONS[screen]).map(([caption, rect]) => {
    const colour = isEnabled(caption as Caption, progress, ms, setting) ? '#c8601c' : null;
    return sprite(caption, rect, String(colour), (context) => drawButton(context, caption, rect, colour));
  });
  const own: Partial<Record<Screen, () => Sprite[]>> = {
    town: () => [bar('mill', MILL_BAR, Math.min(1, (ms - harvestedMs) / MILL_MS), '#e8b93c')],
    mine: () => [
      bar('energy', ENERGY_BAR, energyAt(progress, ms), '#2fa860', 'Energy'),
      board(gemCell(progress, setting), cracks),
    ],
    shop: () => WARES.map((_, at) => ware(progress, at)),
  };
  return [
    label('heading', { x: 200, y: 8, width: 240, height: 56 }, HEADINGS[screen], 34),
    ...(screen === 'title' ? [] : [label('gold', { x: 490, y: 16, width: 140, height: 36 }, `${gold} gold`, 20)]),
    ...(own[screen]?.() ?? []),
    ...buttons,
  ];
}

const ground = sprite('ground', WHOLE, '', (context) => fillBox(context, WHOLE, 0, '#1c2f4c'));

const offer = sprite('offer', WHOLE, '', (context) => {
  fillBox(context, WHOLE, 0, '#00000088');
  fillBox(context, OFFER.panel, 16, '#5b3a8c');
  write(context, 'Special offer', { x: 320, y: 165 }, 30, '#ffe27a');
  drawButton(context, 'Close', OFFER.close, '#3a2560');
  drawButton(context, 'Buy now', OFFER.buy, '#2f8f4f');
});

export function createIdleScene(progressAt: (ms: number) => Progress, setting: Setting): Scene {
  return (ms) => {
    const progress = progressAt(ms);
    return [
      ground,
      ...(ms < progress.shownMs ? [] : spritesOf(progress, ms, setting)),
      ...(ms >= progress.offerMs ? [offer] : []),
    ];
  };
}
