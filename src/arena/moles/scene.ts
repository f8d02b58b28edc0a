import { type Point, type Size, wholeOf } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';
import { downwards, drawText, fillBox, fillDisc } from '../draw.ts';
import { type Context, type Scene, type Sprite, type Studio, stillScenery } from '../scene.ts';
import { around, HEAD_RADIUS, HOLES, type Visitor } from './field.ts';

const SCORE_BOX = { x: 230, y: 16, width: 180, height: 52 };

function fillOval(context: Context, centre: Point, width: number, height: number, colour: string): void {
  context.beginPath();
  context.ellipse(centre.x, centre.y, width / 2, height / 2, 0, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

function drawLawn(context: Context, size: Size): void {
  const lawn = wholeOf(size);
  fillBox(context, lawn, 0, downwards(context, lawn, ['#8fd460', '#4fa444']));
  const random = new Random(0);
  for (let daisy = 0; daisy < 40; daisy++) {
    const place = { x: random.between(0, size.width), y: random.between(0, size.height) };
    fillDisc(context, place, 4, '#ffffff');
    fillDisc(context, place, 1.5, '#f7c948');
  }
  for (const { x, y } of HOLES) {
    fillOval(context, { x, y: y + 44 }, 140, 46, '#6b4a2b');
    fillOval(context, { x, y: y + 42 }, 104, 28, '#2a1a0c');
  }
}

function drawMole(context: Context, { x, y }: Point): void {
  fillDisc(context, { x, y }, HEAD_RADIUS, '#b5733a');
  fillBox(context, { x: x - HEAD_RADIUS, y, width: 2 * HEAD_RADIUS, height: 44 }, 0, '#b5733a');
  fillOval(context, { x, y: y + 44 }, 2 * HEAD_RADIUS, 16, '#b5733a');
  fillOval(context, { x, y: y + 14 }, 30, 20, '#f0d2a8');
  fillOval(context, { x, y: y + 7 }, 14, 10, '#e8657a');
  for (const side of [-1, 1]) fillDisc(context, { x: x + side * 14, y: y - 9 }, 4.5, '#21140a');
}

function drawBomb(context: Context, { x, y }: Point): void {
  fillBox(context, { x: x - 8, y: y - 42, width: 16, height: 14 }, 3, '#7d8594');
  fillDisc(context, { x, y: y + 6 }, HEAD_RADIUS, '#2d3340');
  fillOval(context, { x: x - 16, y: y - 12 }, 14, 10, '#69738a');
  fillDisc(context, { x: x + 3, y: y - 48 }, 6, '#ffcf33');
}

interface Lawn {
  size: Size;
  scoreAt(ms: number): number;
  visitorAt(ms: number): Visitor | null;
}

export function createMolesScene(game: Lawn, studio: Studio): Scene {
  const lawn = stillScenery(studio, 'lawn', wholeOf(game.size), (context) => drawLawn(context, game.size));
  return (ms) => {
    const score = game.scoreAt(ms);
    const drawScore = (context: Context): void => {
      fillBox(context, SCORE_BOX, 26, '#24401fcc');
      drawText(context, `Score ${score}`, { x: 320, y: 42 }, { font: 'lilita', sizePx: 28, colour: '#ffffff' });
    };
    const sprites: Sprite[] = [lawn, { id: 'score', rect: SCORE_BOX, look: score, draw: drawScore }];
    const visitor = game.visitorAt(ms);
    if (!visitor) return sprites;
    const head = HOLES[visitor.hole];
    const draw = (context: Context): void => (visitor.kind === 'mole' ? drawMole : drawBomb)(context, head);
    return [...sprites, { id: 'visitor', rect: around(head, 56), look: visitor.turn, draw }];
  };
}
