import { growRect, type Rect, wholeOf } from '../../../core/geometry.ts';
import { Random } from '../../../core/random.ts';
import { downwards, drawText, fillBox, fillDisc, outwards, withAlpha } from '../../draw.ts';
import { type Context, type Scene, type Sprite, type Studio, stillScenery } from '../../scene.ts';
import { videoBackdrop } from '../../video-backdrop.ts';
import { CANVAS_SIZE } from '../layouts.ts';
import type { Skin } from '../skins.ts';
import type { Theme } from '../themes.ts';
import { drawChip } from './chips.ts';
import { drawNumberBox } from './furniture.ts';

const WHOLE = wholeOf(CANVAS_SIZE);
const HEADER: Rect = { ...WHOLE, height: 84 };
const LIGHTS = 16;
const LIGHT_STEP_MS = 100;

function drawWall(context: Context, { background, wall, felt }: Theme): void {
  fillBox(context, WHOLE, 0, background === 'still' ? wall[0] : downwards(context, WHOLE, wall));
  if (background === 'still') return;
  fillBox(
    context,
    WHOLE,
    0,
    outwards(context, { x: 640, y: -260 }, 640, withAlpha(felt[0], 0.75), withAlpha(felt[0], 0)),
  );
}

function drawHeader(context: Context, { theme, layout }: Skin): void {
  drawChip(context, { x: 46, y: 43 }, 22, '#c8372d', 'R');
  drawText(
    context,
    'Reelbot Arena',
    { x: 80, y: 34 },
    { font: 'playfair', sizePx: 28, colour: '#f6ecd2', align: 'left' },
  );
  const caption = { font: 'barlow', sizePx: 11, colour: '#c9c2ae', spacingPx: 2 } as const;
  drawText(context, 'PRACTICE TABLES · PLAY POINTS ONLY', { x: 81, y: 60 }, { ...caption, align: 'left' });
  drawText(context, 'SCORE', { x: layout.scoreboard.x - 16, y: 43 }, { ...caption, sizePx: 13, align: 'right' });
  drawNumberBox(context, layout.scoreboard, theme.boxes.scoreboard, '#e8c63c');
}

/** A soft light that drifts along the header and fades in and out. Each is small, so little is repainted. */
function driftingLight(index: number, colour: string): (ms: number) => Sprite {
  const random = new Random(index);
  const radius = random.integer(5, 22);
  const [startX, pixelsPerSecond] = [random.between(0, WHOLE.width), random.between(4, 12)];
  const [restY, phase] = [random.between(20, 64), random.between(0, 2 * Math.PI)];
  return (ms) => {
    const seconds = (ms - (ms % LIGHT_STEP_MS)) / 1000;
    const x = ((startX + seconds * pixelsPerSecond) % (WHOLE.width + 2 * radius)) - radius;
    const centre = { x, y: restY + 10 * Math.sin(phase + seconds / 3) };
    const alpha = (0.16 + 0.1 * Math.sin(phase + seconds / 2)) * (1 + 5 / radius);
    const draw = (context: Context): void =>
      fillDisc(
        context,
        centre,
        radius,
        outwards(context, centre, radius, withAlpha(colour, alpha), withAlpha(colour, 0)),
      );
    const rect = growRect({ ...centre, width: 0, height: 0 }, radius + 1);
    return { id: `light${index}`, rect, look: seconds, scenery: true, draw };
  };
}

/** All that lies behind the tables. */
export function createRoom(skin: Skin, seed: number, studio: Studio): Scene {
  const { theme } = skin;
  const header = stillScenery(studio, 'header', HEADER, (context) => drawHeader(context, skin));
  if (theme.background === 'video') {
    const video = videoBackdrop(studio, CANVAS_SIZE, seed);
    return (ms) => [video(ms), header];
  }
  const wall = stillScenery(studio, 'wall', WHOLE, (context) => drawWall(context, theme));
  const count = theme.background === 'drift' ? LIGHTS : 0;
  const lights = Array.from({ length: count }, (_, index) => driftingLight(index, theme.trim));
  return (ms) => [wall, ...lights.map((light) => light(ms)), header];
}
