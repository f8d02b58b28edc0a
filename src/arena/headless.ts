import { contains, formatRect, formatSize, type Rect, type Size, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { fontPath } from './font-files.ts';
import { familyOf } from './fonts.ts';
import type { ArenaGame } from './game.ts';
import { type Context, Painter, paintArea } from './scene.ts';

export interface Renderer {
  size: Size;
  /** The whole canvas at a game time. Times may come in any order. */
  frame(ms: number): Image;
  /** One region, in pixels of the scaled canvas. It costs only what lies in that region. */
  region(ms: number, rect: Rect): Image;
}

function readPixels(context: Context, { x, y, width, height }: Rect): Image {
  const { data } = context.getImageData(x, y, width, height);
  return { width, height, data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) };
}

/** Draws a game with no browser, through the same painter as the page. A scale of 1.5 gives 1920x1080. */
export async function createRenderer(game: ArenaGame, { scale = 1 }: { scale?: number } = {}): Promise<Renderer> {
  const { createCanvas, GlobalFonts } = await import('@napi-rs/canvas');
  for (const font of game.fonts) {
    if (!GlobalFonts.has(familyOf(font))) GlobalFonts.registerFromPath(fontPath(font), familyOf(font));
  }
  const createContext = ({ width, height }: Size): Context =>
    createCanvas(width, height).getContext('2d') as unknown as Context;
  const size = { width: Math.round(game.size.width * scale), height: Math.round(game.size.height * scale) };
  const scene = game.createScene({ scale, createContext });
  const wholeCanvas = createContext(size);
  const regionCanvas = createContext(size);
  const painter = new Painter(wholeCanvas, scale);
  return {
    size,
    frame(ms) {
      painter.paint(scene(ms));
      return readPixels(wholeCanvas, wholeOf(size));
    },
    region(ms, rect) {
      if (!contains(wholeOf(size), rect)) {
        throw new RangeError(`The region ${formatRect(rect)} is not inside the ${formatSize(size)} canvas.`);
      }
      paintArea(regionCanvas, scene(ms), rect, scale);
      return readPixels(regionCanvas, rect);
    },
  };
}
