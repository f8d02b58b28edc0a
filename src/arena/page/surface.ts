import type { Size } from '../../core/geometry.ts';
import { familyOf } from '../fonts.ts';
import type { ArenaGame } from '../game.ts';
import { type Context, Painter, type Sprite } from '../scene.ts';
import { paintStamp } from './stamp.ts';
import { presentWithWebGl } from './webgl.ts';

// Without a GPU, an "accelerated" canvas is emulated, and costs several times what a plain one does.
const IN_MEMORY = { willReadFrequently: true };
const MOST_SCALE = 4;

function createContext({ width, height }: Size): Context {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', IN_MEMORY) as Context;
}

async function loadFonts({ fonts }: ArenaGame): Promise<void> {
  const faces = fonts.map((font) => new FontFace(familyOf(font), `url(/fonts/${font})`).load());
  for (const face of await Promise.all(faces)) document.fonts.add(face);
}

/** One pixel from another origin makes the canvas refuse every later read. */
async function taint(context: Context): Promise<void> {
  const image = new Image();
  image.src = `http://${location.hostname === 'localhost' ? '127.0.0.1' : 'localhost'}:${location.port}/taint.svg`;
  await image.decode();
  context.drawImage(image, 0, 0);
}

function moveSceneryBehind(canvas: HTMLCanvasElement, sprites: Sprite[], scale: number): void {
  const layer = createContext(canvas);
  new Painter(layer, scale).paint(sprites.filter((sprite) => sprite.scenery));
  (canvas.parentElement as HTMLElement).style.backgroundImage = `url(${layer.canvas.toDataURL()})`;
}

/** Sets the canvas up as the query asks. The function that it returns draws one whole frame before it returns. */
export async function openSurface(
  canvas: HTMLCanvasElement,
  game: ArenaGame,
  query: URLSearchParams,
): Promise<(ms: number) => void> {
  await loadFonts(game);
  const scale = Math.min(MOST_SCALE, Math.abs(Number(query.get('scale'))) || 1);
  const [width, height] = [game.size.width, game.size.height].map((length) => Math.ceil(length * scale));
  Object.assign(canvas, { width, height });
  for (const { style } of [canvas, canvas.parentElement as HTMLElement])
    Object.assign(style, { width: `${width}px`, height: `${height}px` });
  const scene = game.createScene({ scale, createContext });
  const transparent = query.has('transparent');
  const webgl = query.has('webgl');
  const context = webgl ? createContext(canvas) : (canvas.getContext('2d', IN_MEMORY) as Context);
  const present = webgl ? presentWithWebGl(canvas, context) : undefined;
  if (query.has('tainted') && !webgl) await taint(context);
  if (transparent) moveSceneryBehind(canvas, scene(0), scale);
  const painter = new Painter(context, scale);
  return (ms) => {
    const areas = painter.paint(scene(ms).filter((sprite) => !(transparent && sprite.scenery)));
    if (query.has('stamp')) areas.push(paintStamp(context, Date.now()));
    present?.(areas);
  };
}
