// Finds a task that clicks one thing again and again while nothing comes of it.
import { type ActivityGrid, cellChanges, GRID_CELLS, GRID_COLUMNS } from '../../vision/motion/activity.ts';
import type { ScriptState, Wait } from './state.ts';
import { describeWant, presses } from './wants.ts';

export const MOST_CLICKS = 12;
/** A spinner or a clock changes fewer cells than this. */
const MOST_RESTLESS_CELLS = 0.15 * GRID_CELLS;
/** The clicks are held back to see what moves without them: first while their effects end, and then to look. */
const [SETTLING_MS, LOOKING_MS] = [600, 1800];

const isNear = (a: number, b: number): boolean =>
  Math.abs((a % GRID_COLUMNS) - (b % GRID_COLUMNS)) <= 1 &&
  Math.abs(Math.floor(a / GRID_COLUMNS) - Math.floor(b / GRID_COLUMNS)) <= 1;

/** For each frame. */
export function notingChanges(state: ScriptState, grid: ActivityGrid): ScriptState {
  const { repeats, ms } = state;
  if (!repeats || repeats.grid === grid) return state;
  const cells = [...cellChanges(repeats.grid, grid).entries()].flatMap(([cell, levels]) => (levels > 0 ? cell : []));
  const withThese = (some: number[]): number[] => [...new Set([...some, ...cells])];
  const [changed, { restless }] = [withThese(repeats.changed), repeats];
  if (changed.length > MOST_RESTLESS_CELLS) return { ...state, repeats: null };
  const isLooking = restless && ms >= restless.fromMs && ms < restless.fromMs + LOOKING_MS;
  const looked = isLooking ? { ...restless, cells: withThese(restless.cells) } : restless;
  return { ...state, repeats: { ...repeats, grid, changed, restless: looked } };
}

/** For an action that is ready to be sent. */
export function checkRepeats(
  state: ScriptState,
  { want, tapped, refusal }: Wait,
  grid: ActivityGrid,
): [ScriptState, 'send' | 'hold' | 'stuck'] {
  const { agenda, interrupt, repeats, ms } = state;
  // In a play the picture is held, whatever is clicked.
  if (!agenda || agenda.isTrial || interrupt || tapped || refusal) return [state, 'send'];
  const target = describeWant(want);
  const first = { target, count: 1, grid, changed: [], restless: null };
  if (repeats?.target !== target) return [{ ...state, repeats: presses(want) ? first : null }, 'send'];
  const { count, changed, restless } = repeats;
  if (count < MOST_CLICKS) return [{ ...state, repeats: { ...repeats, count: count + 1 } }, 'send'];
  if (changed.length === 0) return [state, 'stuck'];
  if (!restless)
    return [{ ...state, repeats: { ...repeats, restless: { cells: [], fromMs: ms + SETTLING_MS } } }, 'hold'];
  if (ms < restless.fromMs + LOOKING_MS) return [state, 'hold'];
  if (changed.every((cell) => restless.cells.some((other) => isNear(cell, other)))) return [state, 'stuck'];
  return [{ ...state, repeats: { ...first, restless } }, 'send'];
}
