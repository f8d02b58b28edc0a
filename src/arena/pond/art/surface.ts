import type { Point } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { fillDisc, withAlpha } from '../../draw.ts';
import type { Sprite } from '../../scene.ts';
import { HORIZON_Y, POND_SIZE } from '../cast.ts';
import { lit, type Palette } from './palettes.ts';
import { around, fillOval, fillPolygon, strokeCurve, strokeRing } from './shapes.ts';

const MOST_CHOP = 240;
const CHOP_COLOURS = ['#4f7d3a', '#e8f4f2', '#8a7a3c', '#123a55'];
const SPLASH_MS = 600;
/** Ripples change this often, and not with every frame, which keeps recordings small. */
const RIPPLE_STEP_MS = 200;

/** One passing thing: where it is, and the share of its life that has gone. */
interface Mote {
  id: string;
  at: Point;
  age: number;
  size: number;
}

/** `count` things on the open water, each of which comes back somewhere else every `lifeMs`. */
function motes(seed: number, name: string, count: number, lifeMs: number, ms: number): Mote[] {
  return Array.from({ length: count }, (_, index) => {
    const lives = ms / lifeMs + index / count;
    const random = new Random(seed, lifeMs, index, Math.floor(lives));
    const nearness = random.next();
    const at = { x: random.between(95, 700 - 130 * nearness), y: HORIZON_Y + 12 + nearness * 245 };
    return { id: `${name} ${index}`, at, age: lives % 1, size: (0.5 + nearness) * random.between(0.7, 1.3) };
  });
}

export function ripples(seed: number, { ripple }: Palette, ms: number): Sprite[] {
  return motes(seed, 'ripple', 34, 4200, ms - (ms % RIPPLE_STEP_MS)).map(({ id, at, age, size }) => {
    const centre = { x: at.x + 12 * age, y: at.y + 4 * age };
    const paint = withAlpha(ripple, 0.3 * Math.sin(Math.PI * age));
    return {
      id,
      rect: around(centre, 22 * size + 1, 3),
      look: age,
      draw: (context) => fillOval(context, centre, 22 * size, 1.1 * size, paint),
    };
  });
}

/** Weed and foam, which give the water edges and colours of its own. */
export function chop(seed: number, palette: Palette, ms: number, share: number): Sprite[] {
  return motes(seed, 'chop', Math.round(MOST_CHOP * share), 2600, ms - (ms % RIPPLE_STEP_MS)).map(
    ({ id, at, age, size }, index) => {
      const centre = { x: at.x + 16 * age, y: at.y };
      const paint = withAlpha(lit(palette, CHOP_COLOURS[index % CHOP_COLOURS.length]), 0.7 * Math.sin(Math.PI * age));
      return {
        id,
        rect: around(centre, 12 * size + 1, 6),
        look: age,
        draw: (context) => fillOval(context, centre, 12 * size, 2.4 * size, paint),
      };
    },
  );
}

function glint(id: string, { x, y }: Point, reach: number): Sprite {
  const waist = reach / 5;
  const corners = [
    0,
    -reach,
    waist,
    -waist,
    reach,
    0,
    waist,
    waist,
    0,
    reach,
    -waist,
    waist,
    -reach,
    0,
    -waist,
    -waist,
  ];
  const star = corners.map((offset, at) => offset + (at % 2 ? y : x));
  return { id, rect: around({ x, y }, 10, 10), look: reach, draw: (context) => fillPolygon(context, star, '#fffdf0') };
}

/** Some glints keep close to the bobber, where they are hardest to ignore. */
export function glints(seed: number, ms: number, bobber: Point | null): Sprite[] {
  return motes(seed, 'glint', 8, 700, ms).flatMap(({ id, at, age, size }, index) => {
    const near = bobber && index < 3 ? { x: bobber.x + (at.x % 70) - 35, y: bobber.y + (at.y % 60) - 40 } : at;
    return age < 0.3 ? glint(id, near, 4.5 * size * Math.sin((Math.PI * age) / 0.3)) : [];
  });
}

function rings(id: string, { ripple }: Palette, at: Point, age: number, reach: number): Sprite {
  return {
    id,
    rect: around(at, reach + 2, reach * 0.28 + 2),
    look: age,
    draw(context) {
      for (const share of [1, 0.6])
        strokeRing(context, at, reach * share * (0.3 + 0.7 * age), withAlpha(ripple, 0.6 * (1 - age)));
    },
  };
}

export function rainfall(seed: number, palette: Palette, ms: number): Sprite[] {
  const streaks = motes(seed, 'drop', 46, 520, ms).map(({ id, at, age, size }): Sprite => {
    const x = ((at.x * 7) % POND_SIZE.width) + 60 - 90 * age;
    const top = { x, y: (at.y + 40) * age - 20 };
    const end = { x: x - 4 * size, y: top.y + 17 * size };
    const paint = withAlpha(palette.ripple, 0.45);
    return {
      id,
      rect: around(top, 10, 36),
      look: age,
      draw: (context) => strokeCurve(context, [top, top, end], 1, paint),
    };
  });
  const marks = motes(seed, 'mark', 16, 650, ms).map(({ id, at, age, size }) => rings(id, palette, at, age, 11 * size));
  return [...marks, ...streaks];
}

/** Rings and flying drops, for as long as they last after `startMs`. A `force` of 1 is a bite's. */
export function splash(palette: Palette, at: Point, startMs: number, ms: number, force: number): Sprite[] {
  const age = (ms - startMs) / SPLASH_MS;
  if (age < 0 || age >= 1) return [];
  const spray: Sprite = {
    id: `spray ${startMs}`,
    rect: around(at, 42, 42),
    look: age,
    draw(context) {
      const random = new Random(startMs);
      for (let drop = 0; drop < 26 * force * force - 4; drop++) {
        const [across, up] = [random.between(-1, 1), random.between(0.3, 1)];
        const place = { x: at.x + across * (10 + 26 * age), y: at.y - 140 * up * age * (1 - age) };
        fillDisc(context, place, random.between(0.9, 2.2), withAlpha(palette.ripple, 1 - age * age));
      }
    },
  };
  return [rings(`rings ${startMs}`, palette, at, age, 22 + 30 * force), spray];
}
