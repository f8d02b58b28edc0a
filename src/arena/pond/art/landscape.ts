import type { Point, Rect } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { fillBox, fillDisc, withAlpha } from '../../draw.ts';
import type { Context } from '../../scene.ts';
import { HORIZON_Y, POND_SIZE, ROD_TIP } from '../cast.ts';
import { lit, type Palette } from './palettes.ts';
import { fillOval, fillPolygon, strokeCurve } from './shapes.ts';

const MARGIN_PX = 16;
/** The picture reaches past the canvas, so that a shake shows no edge. */
export const LANDSCAPE: Rect = {
  x: -MARGIN_PX,
  y: -MARGIN_PX,
  width: POND_SIZE.width + 2 * MARGIN_PX,
  height: POND_SIZE.height + 2 * MARGIN_PX,
};
const RIGHT = LANDSCAPE.x + LANDSCAPE.width;
const BOTTOM = LANDSCAPE.y + LANDSCAPE.height;

/** A gradient as rows of one colour each, since a dithered one would not compress in a recording. */
function fillRows(context: Context, top: number, bottom: number, colours: string[]): void {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16);
  for (let y = top; y < bottom; y++) {
    const place = ((y - top) / (bottom - top)) * (colours.length - 1);
    const [from, to, share] = [colours[Math.floor(place)], colours[Math.floor(place) + 1], place % 1];
    const mixed = [0, 1, 2].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share));
    context.fillStyle = `rgb(${mixed.join()})`;
    context.fillRect(LANDSCAPE.x, y, LANDSCAPE.width, 2);
  }
}

function drawSky(context: Context, { sky, sun, cloud }: Palette, random: Random): void {
  fillRows(context, LANDSCAPE.y, HORIZON_Y, sky);
  if (sun)
    for (const [radius, alpha] of [
      [46, 0.12],
      [33, 0.2],
      [22, 1],
    ])
      fillDisc(context, sun, radius, withAlpha(sun.colour, alpha));
  for (let x = 30; x < RIGHT; x += random.between(150, 240)) {
    const [y, width] = [random.between(28, 72), random.between(70, 120)];
    context.beginPath();
    context.roundRect(x, y, width, 15, 8);
    context.roundRect(x + width * 0.22, y - 11, width * 0.45, 22, 11);
    context.fillStyle = withAlpha(cloud, 0.7);
    context.fill();
  }
}

function drawFarShore(context: Context, palette: Palette, random: Random): void {
  for (const [layer, colour] of palette.hills.entries()) {
    const [phase, height] = [random.between(0, 6), 52 - 22 * layer];
    const ridge = [LANDSCAPE.x, HORIZON_Y];
    for (let x = LANDSCAPE.x; x <= RIGHT; x += 8) {
      ridge.push(x, HORIZON_Y - height - 14 * Math.sin(x / 95 + phase) - 6 * Math.sin(x / 37 + 2 * phase));
    }
    fillPolygon(context, [...ridge, RIGHT, HORIZON_Y], colour);
  }
  for (let x = LANDSCAPE.x; x < RIGHT; x += random.between(7, 22)) {
    const height = random.between(20, 34) + 22 * Math.abs(x / POND_SIZE.width - 0.5) * 2;
    const green = lit(palette, random.pick(['#25604a', '#1d4f41', '#327352']));
    for (const tier of [0, 0.25, 0.5]) {
      const [base, half] = [HORIZON_Y - 2 - height * tier, height * 0.27 * (1 - tier * 0.8)];
      fillPolygon(context, [x - half, base, x, base - height / 2, x + half, base], green);
    }
  }
  fillBox(context, { ...LANDSCAPE, y: HORIZON_Y - 3, height: 3 }, 0, lit(palette, '#7d9a58'));
}

function drawLily(context: Context, palette: Palette, { x, y }: Point, random: Random): void {
  const [radius, notch] = [random.between(14, 24), random.between(0, 6)];
  fillOval(context, { x, y: y + 2 }, radius, radius * 0.36, '#00000030');
  context.beginPath();
  context.moveTo(x, y);
  context.ellipse(x, y, radius, radius * 0.36, 0, notch, notch + 5.8);
  context.fillStyle = lit(palette, random.pick(['#4f9d4c', '#63b055', '#3f8a49']));
  context.fill();
  if (!random.chance(0.4)) return;
  for (const lean of [-8, 8, -4, 4, 0]) {
    const petal = lit(palette, Math.abs(lean) === 4 ? '#f7a8c8' : '#fde3ee');
    fillPolygon(context, [x - 4, y - 1, x + lean * 1.2, y - 13 + Math.abs(lean) * 0.7, x + 4, y - 1], petal);
  }
}

function drawReeds(context: Context, palette: Palette, random: Random): void {
  for (let x = LANDSCAPE.x; x < 84; x += random.between(3, 7)) {
    const tip = { x: x + random.between(-14, 16), y: BOTTOM - random.between(70, 170) + x * 0.6 };
    const green = lit(palette, random.pick(['#3c7a3b', '#2c6336', '#5a9443']));
    strokeCurve(context, [{ x, y: BOTTOM }, { x, y: tip.y + 40 }, tip], 2.6, green);
    if (random.chance(0.3))
      fillBox(context, { x: tip.x - 3, y: tip.y - 8, width: 6, height: 20 }, 3, lit(palette, '#6b4226'));
  }
}

function drawJetty(context: Context, palette: Palette): void {
  fillPolygon(context, [652, 386, RIGHT, 386, RIGHT, BOTTOM, 596, BOTTOM], '#00000038');
  for (let plank = 0, y = 378; y < BOTTOM; plank++) {
    const [height, left] = [11 + 2 * plank, (edge: number): number => 668 - (edge - 378) * 0.62];
    const corners = (to: number): number[] => [left(y), y, RIGHT, y, RIGHT, to, left(to), to];
    fillPolygon(context, corners(y + height), lit(palette, '#4a3020'));
    fillPolygon(context, corners(y + height - 2), lit(palette, plank % 2 ? '#a9764a' : '#b98757'));
    y += height;
  }
  fillBox(context, { x: 664, y: 354, width: 14, height: 36 }, 3, lit(palette, '#6d472b'));
  fillOval(context, { x: 671, y: 356 }, 7, 3, lit(palette, '#c99a68'));
  const grip = { x: 762, y: 392 };
  strokeCurve(context, [grip, { x: 728, y: 280 }, ROD_TIP], 3, lit(palette, '#2a2a33'));
  strokeCurve(context, [{ x: 780, y: 452 }, { x: 771, y: 422 }, grip], 8, lit(palette, '#e0bb84'));
  fillDisc(context, { x: 752, y: 398 }, 10, lit(palette, '#39424f'));
  fillDisc(context, { x: 752, y: 398 }, 5, lit(palette, '#c7d0da'));
}

/** All that never moves by itself. The seed places the trees, clouds and plants. */
export function drawLandscape(context: Context, palette: Palette, seed: number): void {
  drawSky(context, palette, new Random(seed, 5));
  fillRows(context, HORIZON_Y, BOTTOM, palette.water);
  context.save();
  context.transform(1, 0, 0, -0.6, 0, HORIZON_Y * 1.6);
  context.globalAlpha = 0.2;
  drawFarShore(context, palette, new Random(seed, 6));
  context.restore();
  drawFarShore(context, palette, new Random(seed, 6));

  const random = new Random(seed, 7);
  const { sun } = palette;
  for (let y = HORIZON_Y + 6; sun && y < 300; y += random.between(5, 11)) {
    const glow = withAlpha(sun.colour, 0.4 * (1 - (y - HORIZON_Y) / 160));
    fillOval(context, { x: sun.x + random.between(-12, 12), y }, random.between(12, 38), 1.3, glow);
  }
  for (const [x, y] of [
    [62, 236],
    [104, 252],
    [44, 268],
    [128, 412],
    [182, 428],
    [520, 424],
    [738, 246],
    [772, 268],
  ]) {
    drawLily(context, palette, { x: x + random.between(-8, 8), y }, random);
  }
  drawReeds(context, palette, random);
  drawJetty(context, palette);
}
