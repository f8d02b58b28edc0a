import { boundsOf, intersect, type Rect, type Size, sameRect, wholeOf } from '../core/geometry.ts';

export type Context = CanvasRenderingContext2D;

/** One piece of the picture, in game pixels. It draws only inside `rect`, and the same `look` draws the same pixels. */
export interface Sprite {
  id: string;
  rect: Rect;
  look: string | number;
  /** Part of the setting, which lies behind all play. */
  scenery?: boolean;
  draw(context: Context): void;
}

/** The sprites on show at a time, back to front. */
export type Scene = (ms: number) => Sprite[];

/** What a painter needs from its host, which is a page or the headless renderer. */
export interface Studio {
  /** Canvas pixels to one game pixel. */
  scale: number;
  createContext(size: Size): Context;
}

/** The whole canvas pixels that hold a rectangle of game pixels. */
function toCanvasPixels(rect: Rect, scale: number): Rect {
  const x = Math.floor(rect.x * scale);
  const y = Math.floor(rect.y * scale);
  const width = Math.ceil((rect.x + rect.width) * scale) - x;
  return { x, y, width, height: Math.ceil((rect.y + rect.height) * scale) - y };
}

/** Wraps `draw` so that it runs once, and later calls copy its pixels. */
function cachedDrawing(studio: Studio, rect: Rect, draw: Sprite['draw']): Sprite['draw'] {
  const area = toCanvasPixels(rect, studio.scale);
  let layer: Context | undefined;
  return (context) => {
    if (!layer) {
      layer = studio.createContext(area);
      layer.setTransform(studio.scale, 0, 0, studio.scale, -area.x, -area.y);
      draw(layer);
    }
    context.resetTransform();
    context.drawImage(layer.canvas, area.x, area.y);
  };
}

export function stillScenery(studio: Studio, id: string, rect: Rect, draw: Sprite['draw']): Sprite {
  return { id, rect, look: '', scenery: true, draw: cachedDrawing(studio, rect, draw) };
}

export function spritesIn(sprites: Sprite[], area: Rect, scale: number): Sprite[] {
  return sprites.filter((sprite) => intersect(toCanvasPixels(sprite.rect, scale), area));
}

/** Paints one area, given in canvas pixels, from nothing. */
export function paintArea(context: Context, sprites: Sprite[], area: Rect, scale: number): void {
  context.save();
  context.beginPath();
  context.rect(area.x, area.y, area.width, area.height);
  context.clip();
  context.clearRect(area.x, area.y, area.width, area.height);
  for (const sprite of spritesIn(sprites, area, scale)) {
    context.save();
    context.scale(scale, scale);
    sprite.draw(context);
    context.restore();
  }
  context.restore();
}

function mergeOverlapping(rects: Rect[]): Rect[] {
  let merged: Rect[] = [];
  for (const rect of rects) {
    const touched = merged.filter((other) => intersect(other, rect));
    merged = [...merged.filter((other) => !touched.includes(other)), boundsOf([rect, ...touched])];
  }
  return merged;
}

/** Keeps a canvas up to date by repainting only where a sprite came, went or changed. */
export class Painter {
  readonly #context: Context;
  readonly #scale: number;
  #shown = new Map<string, Sprite>();

  constructor(context: Context, scale: number) {
    this.#context = context;
    this.#scale = scale;
  }

  /** Returns the areas that it repainted, in canvas pixels. */
  paint(sprites: Sprite[]): Rect[] {
    const whole = wholeOf(this.#context.canvas);
    const stale = this.#staleRects(sprites).flatMap(
      (rect) => intersect(toCanvasPixels(rect, this.#scale), whole) ?? [],
    );
    const areas = mergeOverlapping(stale);
    for (const area of areas) paintArea(this.#context, sprites, area, this.#scale);
    this.#shown = new Map(sprites.map((sprite) => [sprite.id, sprite]));
    return areas;
  }

  #staleRects(sprites: Sprite[]): Rect[] {
    const stale: Rect[] = [];
    for (const sprite of sprites) {
      const before = this.#shown.get(sprite.id);
      if (before?.look === sprite.look && sameRect(before.rect, sprite.rect)) this.#shown.delete(sprite.id);
      else stale.push(sprite.rect);
    }
    return [...stale, ...[...this.#shown.values()].map((sprite) => sprite.rect)];
  }
}

export const sprite = (id: string, rect: Rect, look: Sprite['look'], draw: Sprite['draw']): Sprite => ({
  id,
  rect,
  look,
  draw,
});
