// The parts of a grid or a list, as a script gets them.
import { centreOf, type Rect } from '../../core/geometry.ts';

/** `x` and `y` are its middle, so it can be used as a target. Rows and columns count from 0. */
export type Cell<Key extends string = string> = {
  x: number;
  y: number;
  region: Rect;
  row: number;
  column: number;
  /** The key of `cells` that is in it, or null for anything else. */
  value: Key | null;
  name?: string;
};

/** `x` and `y` are on its button, or its middle if the list has none, so it can be used as a target. */
export type Row = {
  x: number;
  y: number;
  region: Rect;
  /** All of its text, in reading order. */
  words: string;
  /** The number on its button, or else its only one, or else the only one that has a line to itself. */
  number: number | null;
  isEnabled: boolean;
  /** Why a click must not go there, if it must not. */
  notATarget?: string;
  name?: string;
};

export function cellRegion(box: Rect, row: number, column: number, rows: number, columns: number): Rect {
  const [left, right] = [column, column + 1].map((at) => Math.round(box.x + (at * box.width) / columns));
  const [top, bottom] = [row, row + 1].map((at) => Math.round(box.y + (at * box.height) / rows));
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** How a grid stands in readings and labels, such as `gem,,rock/,gem,gem`. */
export const cellsAsText = (keys: (string | null)[][]): string =>
  keys.map((row) => row.map((key) => (key ?? '').replace(/[%,/]/g, encodeURIComponent)).join()).join('/');

export function cellsOf({ value, region: box, name }: { value: unknown; region: Rect; name?: string }): Cell[][] {
  const rows = String(value).split('/');
  return rows.map((keys, row) =>
    keys.split(',').map((key, column, { length }) => {
      const region = cellRegion(box, row, column, rows.length, length);
      const { x, y } = centreOf(region);
      return { x: Math.round(x), y: Math.round(y), region, row, column, value: decodeURIComponent(key) || null, name };
    }),
  );
}
