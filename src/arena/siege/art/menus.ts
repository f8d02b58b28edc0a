import { centreOf, wholeOf } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { downwards, drawText, fillBox, fillDisc, strokeBox } from '../../draw.ts';
import type { Context, Sprite } from '../../scene.ts';
import { BUTTONS, CANVAS, TEMPLATE_REGIONS } from '../layout.ts';
import type { View } from '../view.ts';
import { drawButton, drawCrest, drawTitle, drawTower, fillShape, GOLD, PARCHMENT } from './parts.ts';

const NIGHT = '#171326';
const TIPS = [
  'Archers outrange towers on a hill.',
  'Farms beside a river yield more.',
  'A wall is as strong as its gate.',
];

function drawRidge(context: Context, random: Random, top: number, roughness: number, colour: string): void {
  const points = [CANVAS.width, CANVAS.height, 0, CANVAS.height];
  for (let x = 0; x <= CANVAS.width; x += 80) points.push(x, top + random.between(-roughness, roughness));
  fillShape(context, { x: 0, y: 0 }, points, colour);
}

function drawCastle(context: Context): void {
  fillShape(context, { x: 950, y: 540 }, [-330, 180, -190, 10, -150, 0, 150, 0, 200, 20, 330, 110, 330, 180], NIGHT);
  const towers = [
    [825, 50, 120],
    [885, 80, 80],
    [950, 70, 220],
    [1015, 80, 95],
    [1075, 50, 150],
  ];
  for (const [x, width, height] of towers) {
    drawTower(context, { x, y: 545 }, width, height, NIGHT);
    fillBox(context, { x: x - 4, y: 570 - height, width: 8, height: 18 }, 4, '#ffb84d');
  }
  context.fillStyle = NIGHT;
  context.fillRect(948, 255, 3, 70);
}

export function drawMenu(context: Context): void {
  const random = new Random(4);
  const sky = downwards(context, { y: 0, height: 560 }, ['#1d1b45', '#4a2a63', '#a8486a', '#f2995a']);
  fillBox(context, wholeOf(CANVAS), 0, sky);
  for (let star = 0; star < 50; star++)
    fillDisc(context, { x: random.integer(0, 1280), y: random.integer(0, 150) }, random.between(0.6, 1.5), '#d9d4ff');
  fillDisc(context, { x: 985, y: 400 }, 150, '#ffd08a');
  drawRidge(context, random, 500, 40, '#7a3a63');
  drawRidge(context, random, 570, 24, '#452650');
  drawRidge(context, random, 660, 12, '#271a38');
  drawCastle(context);
  drawTitle(context, 'SIEGE', centreOf(TEMPLATE_REGIONS.main_menu), 100);
  const subtitle = { font: 'barlow', sizePx: 22, colour: PARCHMENT, spacingPx: 5, align: 'left' } as const;
  drawText(context, 'OF THE EMBER KEEP', { x: 132, y: 292 }, subtitle);
  drawButton(context, BUTTONS.main_menu, 'New battle');
}

export function flagSprite({ ageMs }: View): Sprite {
  const beat = Math.floor(ageMs / 150);
  const wave = (along: number): number => Math.round(3 * Math.sin(beat + along));
  const outline = [0, 0, 20, 3 + wave(1), 44, 11 + wave(2), 20, 19 + wave(1), 0, 22];
  return {
    id: 'flag',
    rect: { x: 950, y: 250, width: 48, height: 34 },
    look: beat,
    draw: (context) => fillShape(context, { x: 951, y: 256 }, outline, '#c8372a'),
  };
}

export function drawLoading(context: Context): void {
  fillBox(context, wholeOf(CANVAS), 0, '#11141d');
  drawCrest(context, { x: 640, y: 270 }, 2.2);
  drawTitle(context, 'LOADING', centreOf(TEMPLATE_REGIONS.loading), 36);
}

export function progressSprite({ ageMs, phase, battle }: View): Sprite {
  const bar = { x: 440, y: 470, width: 400, height: 14 };
  const filled = Math.round(((bar.width - 6) * ageMs) / (phase.toMs - phase.fromMs));
  return {
    id: 'progress',
    rect: { ...bar, height: 64 },
    look: `${battle.number} ${filled}`,
    draw(context) {
      strokeBox(context, bar, 7, '#9a7b3a');
      fillBox(context, { x: bar.x + 3, y: bar.y + 3, width: filled, height: 8 }, 4, GOLD);
      drawText(
        context,
        TIPS[battle.number % TIPS.length],
        { x: 640, y: 516 },
        { font: 'barlow', sizePx: 18, colour: '#8d93a6' },
      );
    },
  };
}
