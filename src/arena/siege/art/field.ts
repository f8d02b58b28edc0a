import { type Point, wholeOf } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { drawText, fillBox, fillDisc, strokeBox } from '../../draw.ts';
import type { Context, Sprite } from '../../scene.ts';
import { CANVAS, COMMAND_BAR } from '../layout.ts';
import { ARMIES, drawPanel, drawTower, fillShape, GOLD, IRON, PARCHMENT } from './parts.ts';

const LANDS = [
  { ground: '#6c9a4a', patch: '#77a552', water: '#4b93c4', road: '#b79f6c', tree: '#2f6238', lit: '#3f7c45' },
  { ground: '#d2b274', patch: '#dbbd82', water: '#48a5b0', road: '#b08f57', tree: '#6b7d38', lit: '#859847' },
  { ground: '#d7e2ea', patch: '#e6eef3', water: '#7fb2d6', road: '#aab3bb', tree: '#33595a', lit: '#497672' },
  { ground: '#9b8a45', patch: '#a8964d', water: '#46799e', road: '#7d6540', tree: '#a5482a', lit: '#cc6d32' },
];
const KEEPS = [150, 1130];
const ROAD_Y = 380;
const SOLDIERS = 14;
const TOP_BAR = { x: 0, y: 0, width: CANVAS.width, height: 40 };
const STORES = ['Gold', 'Wood', 'Food'];
const ORDERS = ['Move', 'Attack', 'Build', 'Hold'];
const ORDER_ICONS = [
  [-11, -3, 2, -3, 2, -9, 12, 0, 2, 9, 2, 3, -11, 3],
  [10, -10, 9, -5, -2, 5, 1, 8, -1, 10, -5, 7, -9, 11, -11, 9, -7, 5, -10, 1, -8, -1, -5, 2, 5, -9],
  [0, -11, 12, 0, 8, 0, 8, 10, 3, 10, 3, 3, -3, 3, -3, 10, -8, 10, -8, 0, -12, 0],
  [-9, -9, 0, -11, 9, -9, 9, 2, 0, 11, -9, 2],
];

function drawKeep(context: Context, x: number, colour: string): void {
  fillBox(context, { x: x - 70, y: ROAD_Y - 4, width: 140, height: 18 }, 9, '#00000030');
  drawTower(context, { x, y: ROAD_Y + 4 }, 80, 70, '#8b909c');
  for (const side of [-48, 48]) {
    drawTower(context, { x: x + side, y: ROAD_Y + 8 }, 30, 84, '#a9aeb9');
    fillShape(context, { x: x + side, y: ROAD_Y - 78 }, [-19, 0, 0, -34, 19, 0], colour);
  }
  fillBox(context, { x: x - 12, y: ROAD_Y - 30, width: 24, height: 34 }, 5, '#3a2c22');
}

function drawHud(context: Context): void {
  fillBox(context, TOP_BAR, 0, IRON);
  fillBox(context, { ...TOP_BAR, y: 40, height: 2 }, 0, '#9a7b3a');
  for (const [index, store] of STORES.entries()) {
    fillDisc(context, { x: 28 + index * 170, y: 20 }, 8, [GOLD, '#a9713d', '#8fc15a'][index]);
    drawText(
      context,
      store,
      { x: 44 + index * 170, y: 20 },
      { font: 'barlow', sizePx: 17, colour: '#9aa1b5', align: 'left' },
    );
  }
  drawPanel(context, { ...COMMAND_BAR, height: COMMAND_BAR.height + 12 });
  for (const [index, order] of ORDERS.entries()) {
    const box = { x: COMMAND_BAR.x + 14 + index * 69, y: COMMAND_BAR.y + 13, width: 65, height: 52 };
    fillBox(context, box, 5, '#2d3447');
    strokeBox(context, box, 5, '#4d5775');
    fillShape(context, { x: box.x + 32, y: box.y + 18 }, ORDER_ICONS[index], GOLD);
    drawText(context, order, { x: box.x + 32, y: box.y + 41 }, { font: 'barlow', sizePx: 14, colour: PARCHMENT });
  }
}

/** A battle's own land, under the controls that every battle shares. */
export function drawField(context: Context, random: Random): void {
  const land = random.pick(LANDS);
  const anywhere = (): Point => ({ x: random.integer(0, CANVAS.width), y: random.integer(50, CANVAS.height) });
  fillBox(context, wholeOf(CANVAS), 0, land.ground);
  for (let patch = 0; patch < 26; patch++)
    fillBox(context, { ...anywhere(), width: random.integer(70, 220), height: random.integer(24, 60) }, 12, land.patch);
  const riverX = random.integer(460, 820);
  context.beginPath();
  context.moveTo(riverX + random.integer(-160, 160), 0);
  context.quadraticCurveTo(riverX - 50, 200, riverX, ROAD_Y);
  context.quadraticCurveTo(riverX + 50, 560, riverX + random.integer(-160, 160), 740);
  Object.assign(context, { strokeStyle: land.water, lineWidth: 54 }).stroke();
  fillBox(context, { x: KEEPS[0], y: ROAD_Y - 38, width: KEEPS[1] - KEEPS[0], height: 76 }, 30, land.road);
  fillBox(context, { x: riverX - 46, y: ROAD_Y - 44, width: 92, height: 88 }, 4, '#6f4d2c');
  for (let plank = 0; plank < 9; plank++)
    fillBox(context, { x: riverX - 44 + plank * 10, y: ROAD_Y - 39, width: 8, height: 78 }, 0, '#946a3e');
  const trees = Array.from({ length: 90 }, anywhere)
    .filter(({ x, y }) => Math.abs(y - ROAD_Y) > 110 && Math.abs(x - riverX) > 150)
    .sort((a, b) => a.y - b.y);
  for (const at of trees) {
    fillBox(context, { x: at.x - 3, y: at.y, width: 6, height: 8 }, 0, '#4c3623');
    fillShape(context, at, [-18, 0, 0, -36, 18, 0], land.tree);
    fillShape(context, at, [-18, 0, 0, -36, 0, 0], land.lit);
  }
  for (const [army, x] of KEEPS.entries()) drawKeep(context, x, ARMIES[army]);
  drawHud(context);
}

function soldierSprite(index: number, random: Random, playedMs: number): Sprite {
  const army = index % 2;
  const heading = army === 0 ? 1 : -1;
  const marched = (random.between(0, 410) + (playedMs * random.between(40, 70)) / 1000) % 410;
  const at = { x: Math.round(KEEPS[army] + heading * (76 + marched)), y: ROAD_Y - 26 + index * 4 };
  return {
    id: `soldier${index}`,
    rect: { x: at.x - 11, y: at.y - 26, width: 22, height: 32 },
    look: '',
    draw(context) {
      fillBox(context, { x: at.x - 6, y: at.y - 11, width: 12, height: 16 }, 3, ARMIES[army]);
      fillDisc(context, { x: at.x, y: at.y - 15 }, 5, '#dfe3ea');
      fillBox(context, { x: at.x + heading * 8 - 1, y: at.y - 25, width: 2, height: 28 }, 0, '#3a2c22');
    },
  };
}

export function playSprites(seed: number, battle: number, playedMs: number): Sprite[] {
  const random = new Random(seed, battle, 2);
  const seconds = Math.floor(playedMs / 1000);
  const stores = STORES.map(() => random.integer(100, 900) + seconds * random.integer(3, 19));
  const counters: Sprite = {
    id: 'stores',
    rect: { ...TOP_BAR, width: 520 },
    look: stores.join(),
    draw(context) {
      const style = { font: 'barlowBold', sizePx: 19, colour: PARCHMENT, align: 'left' } as const;
      for (const [index, amount] of stores.entries())
        drawText(context, String(amount), { x: 96 + index * 170, y: 20 }, style);
    },
  };
  return [...Array.from({ length: SOLDIERS }, (_, index) => soldierSprite(index, random, playedMs)), counters];
}
