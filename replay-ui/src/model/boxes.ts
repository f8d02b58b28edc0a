import type { Edit, Json, ProfileInfo, Rect } from './types.ts';

export type Content = ProfileInfo['content'];

/** A rectangle of a profile that can be drawn and dragged. */
export interface Box {
  name: string;
  title: string;
  /** On the canvas. Null until it is drawn. */
  rect: Rect | null;
  optional: boolean;
  /** Only its middle counts, as for a click. */
  isPoint?: boolean;
  /** The step that lists it, if that is not Regions. */
  step?: string;
  /** The reading that it gives. */
  field: string;
  /** The edits that put it at `rect`, or take it away. */
  place(rect: Rect | null): Edit[];
}

export function valueAt(content: Json | undefined, path: Edit['path']): Json | undefined {
  return path.reduce<Json | undefined>((value, key) => (value as Content | undefined)?.[key], content);
}

export function withEdits(content: Content, edits: Edit[]): Content {
  const edited = structuredClone(content);
  for (const { path, value } of edits) {
    let parent = edited;
    for (const key of path.slice(0, -1)) {
      parent[key] ??= {};
      parent = parent[key] as Content;
    }
    if (value === undefined) delete parent[path[path.length - 1]];
    else parent[path[path.length - 1]] = structuredClone(value);
  }
  return edited;
}

export const rectAt = (content: Content, path: Edit['path']): Rect | null =>
  (valueAt(content, path) as unknown as Rect) ?? null;

export function moved(rect: Rect, x: number, y: number): Rect {
  return { ...rect, x: rect.x + x, y: rect.y + y };
}

export function hullOf(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.y))];
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) - x;
  return { x, y, width, height: Math.max(...rects.map((rect) => rect.y + rect.height)) - y };
}
