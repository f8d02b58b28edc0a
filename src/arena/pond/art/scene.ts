import { centreOf, growRect, offsetRect, type Point, type Rect, wholeOf } from '../../../core/geometry.ts';
import { drawText, fillBox } from '../../draw.ts';
import type { Scene, Sprite, Studio } from '../../scene.ts';
import { POND_SIZE, shakeAt } from '../cast.ts';
import type { Line, PondRules } from '../rules.ts';
import { drawLandscape, LANDSCAPE } from './landscape.ts';
import { PALETTES, type Palette } from './palettes.ts';
import { chop, glints, rainfall, ripples } from './surface.ts';
import { tackle } from './tackle.ts';

const TALLY: Rect = { x: 12, y: 12, width: 290, height: 30 };
const HINT: Rect = { x: 270, y: 412, width: 260, height: 26 };
const DITHER_ALPHA = 70;
const VERDICT_MS = 1200;
const VERDICTS = { caught: 'Caught!', early: 'Too early', late: 'Too late', missed: 'It got away' };

function landscape({ scale, createContext }: Studio, palette: Palette, seed: number): Sprite {
  const { x, y, width, height } = LANDSCAPE;
  const layer = createContext({ width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  layer.setTransform(scale, 0, 0, scale, -x * scale, -y * scale);
  drawLandscape(layer, palette, seed);
  const draw: Sprite['draw'] = (context) => context.drawImage(layer.canvas, x, y, width, height);
  return { id: 'landscape', rect: wholeOf(POND_SIZE), look: '', scenery: true, draw };
}

/** Every other pixel is darker, as where a GIF lacks the colour. */
function ditherPattern({ scale, createContext }: Studio): Sprite {
  const layer = createContext({
    width: Math.ceil(POND_SIZE.width * scale),
    height: Math.ceil(POND_SIZE.height * scale),
  });
  const { width, height } = layer.canvas;
  const pattern = layer.createImageData(width, height);
  for (let y = 0; y < height; y++)
    for (let x = y % 2; x < width; x += 2) pattern.data[4 * (y * width + x) + 3] = DITHER_ALPHA;
  layer.putImageData(pattern, 0, 0);
  const draw: Sprite['draw'] = (context) => {
    context.resetTransform();
    context.drawImage(layer.canvas, 0, 0);
  };
  return { id: 'dither', rect: wholeOf(POND_SIZE), look: '', draw };
}

function shaken(sprite: Sprite, by: Point): Sprite {
  return {
    ...sprite,
    rect: growRect(sprite.scenery ? sprite.rect : offsetRect(sprite.rect, by), 1),
    look: `${sprite.look} ${by.x} ${by.y}`,
    draw(context) {
      context.translate(by.x, by.y);
      sprite.draw(context);
    },
  };
}

function caption(id: string, rect: Rect, text: string): Sprite {
  return {
    id,
    rect,
    look: text,
    draw(context) {
      fillBox(context, rect, rect.height / 2, '#0b1622b8');
      drawText(context, text, centreOf(rect), { font: 'nunito', sizePx: rect.height / 2, colour: '#f3f7fb' });
    },
  };
}

function hintAt(line: Line | undefined, ms: number, angler: boolean): string {
  if (line && ms >= line.endMs && ms < line.endMs + VERDICT_MS) return VERDICTS[line.outcome];
  if (angler) return 'An angler is at work';
  return line && ms < line.endMs ? 'Reel when the bobber goes under' : 'Press Space or click to cast';
}

export function createPondScene(rules: PondRules, studio: Studio): Scene {
  const { seed, weather, angler } = rules.settings;
  const palette = PALETTES[weather];
  const backdrop = landscape(studio, palette, seed);
  const dither = rules.settings.dither ? [ditherPattern(studio)] : [];
  return (ms) => {
    const line = rules.lineAt(ms);
    const out = line && ms < line.endMs ? line : null;
    const world = [
      backdrop,
      ...ripples(seed, palette, ms),
      ...chop(seed, palette, ms, rules.settings.chop),
      ...(line ? tackle(palette, line, ms) : []),
      ...(weather === 'rain' ? rainfall(seed, palette, ms) : glints(seed, ms, out?.spot ?? null)),
    ];
    const shake = line ? shakeAt(line, ms) : { x: 0, y: 0 };
    const { caught, early, late, missed } = rules.totalsAt(ms);
    return [
      ...(shake.x || shake.y ? world.map((sprite) => shaken(sprite, shake)) : world),
      ...dither,
      caption('tally', TALLY, `Caught ${caught}    Early ${early}    Late ${late}    Missed ${missed}`),
      caption('hint', HINT, hintAt(line, ms, angler)),
    ];
  };
}
