import { type Size, wholeOf } from '../core/geometry.ts';
import { Random } from '../core/random.ts';
import { fillBox, fillDisc, outwards, withAlpha } from './draw.ts';
import type { Context, Sprite, Studio } from './scene.ts';

const FRAME_MS = 100;
/** How far each layer pans. */
const TRAVEL_PX = 480;
const COLOURS = ['#ff7a59', '#ffc857', '#2ec4b6', '#3a86ff', '#9b5de5', '#f15bb5', '#0b1026', '#123047'];

function scatter(context: Context, random: Random, area: Size, count: number, radii: [number, number]): void {
  for (let blob = 0; blob < count; blob++) {
    const centre = { x: random.between(0, area.width), y: random.between(0, area.height) };
    const [radius, colour] = [random.between(...radii), random.pick(COLOURS)];
    const edgeAlpha = radius < 30 ? 0.3 : 0;
    const paint = outwards(context, centre, radius, withAlpha(colour, 0.55), withAlpha(colour, edgeAlpha));
    fillDisc(context, centre, radius, paint);
  }
}

/** Stands in for video: two detailed pictures pan across each other, so that nearly every pixel changes each frame. */
export function videoBackdrop({ scale, createContext }: Studio, size: Size, seed: number): (ms: number) => Sprite {
  const area = { width: size.width + TRAVEL_PX, height: size.height + TRAVEL_PX };
  const random = new Random(seed);
  const [far, near] = [0, 1].map(() => {
    const layer = createContext({ width: Math.ceil(area.width * scale), height: Math.ceil(area.height * scale) });
    layer.scale(scale, scale);
    return layer;
  });
  fillBox(far, wholeOf(area), 0, '#141b36');
  scatter(far, random, area, 150, [70, 200]);
  scatter(far, random, area, 5000, [1, 4]);
  scatter(near, random, area, 650, [5, 45]);
  const pan = (angle: number): number => -Math.round((scale * TRAVEL_PX * (1 + Math.sin(angle))) / 2);
  return (ms) => {
    const frame = Math.floor(ms / FRAME_MS);
    const draw = (context: Context): void => {
      context.resetTransform();
      context.drawImage(far.canvas, pan(frame / 90), pan(frame / 90 + 1.6));
      context.drawImage(near.canvas, pan(2 - frame / 43), pan(frame / 61));
    };
    return { id: 'video', rect: wholeOf(size), look: frame, scenery: true, draw };
  };
}
