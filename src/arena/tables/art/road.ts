import type { Rect } from '../../../core/geometry.ts';
import { fillBox, fillDisc, withAlpha } from '../../draw.ts';
import type { Context } from '../../scene.ts';
import type { Result } from '../record.ts';
import { ROAD_LENGTH } from '../rounds.ts';
import type { Theme } from '../themes.ts';

const ROWS = 4;
const CELL_PX = 16;
export const RESULT_COLOURS: Record<Result, string> = { P: '#3f8cff', B: '#ef4650', T: '#3ecf8e' };

function drawBead(context: Context, road: Rect, index: number, radius: number, colour: string): void {
  const x = road.x + 10 + Math.floor(index / ROWS) * CELL_PX;
  fillDisc(context, { x, y: road.y + 10 + (index % ROWS) * CELL_PX }, radius, colour);
}

export function drawRoadGrid(context: Context, road: Rect, { print }: Theme): void {
  fillBox(context, road, 8, '#00000045');
  for (let index = 0; index < ROAD_LENGTH; index++) drawBead(context, road, index, 1.5, withAlpha(print, 0.2));
}

/** Results run down each column, oldest first. The newest has a white centre. */
export function drawBeads(context: Context, road: Rect, results: string): void {
  for (const [index, result] of [...results].entries()) {
    drawBead(context, road, index, 6, RESULT_COLOURS[result as Result]);
    drawBead(context, road, index, 2.5, index === results.length - 1 ? '#ffffff' : '#00000038');
  }
}
