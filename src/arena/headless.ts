import { contains, formatRect, formatSize, type Rect, type Size, wholeOf } from '../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../core/image.ts';
import { fontPath } from './font-files.ts';
import { familyOf } from './fonts.ts';
import type { ArenaGame } from './game.ts';
import { type Context, Painter, paintArea, type Scene, type Studio, spritesIn } from './scene.ts';

export interface Renderer {
  size: Size;
  /** The whole canvas at a game time. Times may come in any order. Unchanged pixels give the same object again. */
  frame(ms: number): Image;
  /** One region, in pixels of the scaled canvas. It costs only what lies in that region. */
  region(ms: number, rect: Rect): Image;
}

const MOST_KEPT_REGIONS = 256;

function readPixels(context: Context, { x, y, width, height }: Rect): Image {
  return { width, height, data: new Uint8Array(context.getImageData(x, y, width, height).data) };
}

/** Reads back only what was repainted, since the library frees its buffers only when the event loop turns. */
function frameReader(context: Context, scene: Scene, scale: number): Renderer['frame'] {
  const painter = new Painter(context, scale);
  let frame = createImage(context.canvas);
  return (ms) => {
    const areas = painter.paint(scene(ms));
    if (areas.length > 0) frame = { ...frame, data: frame.data.slice() };
    for (const area of areas) copyPixels(readPixels(context, area), wholeOf(area), frame, area);
    return frame;
  };
}

function regionReader(context: Context, scene: Scene, scale: number): Renderer['region'] {
  const kept = new Map<string, { looks: string; image: Image }>();
  return (ms, rect) => {
    const place = formatRect(rect);
    if (!contains(wholeOf(context.canvas), rect)) {
      throw new RangeError(`The region ${place} is not inside the ${formatSize(context.canvas)} canvas.`);
    }
    const sprites = spritesIn(scene(ms), rect, scale);
    const looks = sprites.map((sprite) => `${sprite.id} ${sprite.look} ${formatRect(sprite.rect)}`).join();
    const before = kept.get(place);
    if (before?.looks === looks) return before.image;
    paintArea(context, sprites, rect, scale);
    const image = readPixels(context, rect);
    if (kept.size >= MOST_KEPT_REGIONS) kept.clear();
    kept.set(place, { looks, image });
    return image;
  };
}

async function openStudio(game: ArenaGame, scale: number): Promise<Studio> {
  const { createCanvas, GlobalFonts } = await import('@napi-rs/canvas');
  for (const font of game.fonts) {
    if (!GlobalFonts.has(familyOf(font))) GlobalFonts.registerFromPath(fontPath(font), familyOf(font));
  }
  return {
    scale,
    createContext: ({ width, height }) => createCanvas(width, height).getContext('2d') as unknown as Context,
  };
}

/** The pictures that the game's profile names, as PNG files in base64. */
export async function renderPictures(game: ArenaGame): Promise<Record<string, string>> {
  const pictures = Object.entries(game.profilePictures?.(await openStudio(game, 1)) ?? {});
  return Object.fromEntries(pictures.map(([name, { canvas }]) => [name, canvas.toDataURL().split(',')[1]]));
}

/** Draws a game with no browser, through the same painter as the page. A scale of 1.5 gives 1920x1080. */
export async function createRenderer(game: ArenaGame, { scale = 1 }: { scale?: number } = {}): Promise<Renderer> {
  const { createContext } = await openStudio(game, scale);
  const size = { width: Math.round(game.size.width * scale), height: Math.round(game.size.height * scale) };
  const scene = game.createScene({ scale, createContext });
  return {
    size,
    frame: frameReader(createContext(size), scene, scale),
    region: regionReader(createContext(size), scene, scale),
  };
}
