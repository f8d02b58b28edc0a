import { pointsOf } from '../../core/actions.ts';
import { centreOf, growRect, intersect, type Point, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { folded } from '../../files/text.ts';
import { fieldOf, labelValueOf } from '../../gate/score/action-values.ts';
import { type LabelRow, readLabelRows, sourceHeadingOf, writeLabelRows } from '../../recording/label-rows.ts';
import { APPROVED, IGNORE, isActionField, PLAYED } from '../../recording/labels.ts';
import { isHeld } from './deeds.ts';
import type { PlannedStep } from './plan.ts';

/** A script may be this much later than the person, and may need this long a step when the person was quicker. */
const [LATE_MS, STEP_MS] = [1500, 900];
const MARGIN_PX = 10;

/** Holds the person's own point, and the middle of the thing that it was on. */
function boxAround(at: Point, thing: Rect | undefined, size: Size): Rect {
  const other = thing ? centreOf(thing) : at;
  const [x, y] = [Math.floor(Math.min(at.x, other.x)), Math.floor(Math.min(at.y, other.y))];
  const both = { x, y, width: Math.ceil(Math.max(at.x, other.x)) - x, height: Math.ceil(Math.max(at.y, other.y)) - y };
  return intersect(growRect(both, MARGIN_PX), wholeOf(size)) ?? both;
}

/** A label for each step. Its window opens when the step before made it possible, since a script does not hesitate. */
export function labelsFor(steps: readonly PlannedStep[], size: Size): LabelRow[] {
  const rows: LabelRow[] = [];
  for (const [at, { deed, targets, until, isEarly, after }] of steps.entries()) {
    const before = rows.at(-1);
    const fromMs = !before ? 0 : isEarly ? before.fromMs : Math.max(0, steps[at - 1].deed.fromMs - 200);
    const neededMs = (before?.toMs ?? 0) + (after === 'still' ? 2 : 1) * STEP_MS;
    const toMs = Math.max(deed.toMs + LATE_MS, Math.min(neededMs, deed.toMs + 20 * LATE_MS));
    const gesture = 'holdMs' in deed.gesture && !isHeld(deed.gesture) ? { ...deed.gesture, holdMs: 0 } : deed.gesture;
    const boxes = pointsOf(gesture).map((point, place) => {
      const target = targets[place];
      return boxAround(point, target && !target.offset ? target.region : undefined, size);
    });
    // How often a script scrolls to get there depends on answers that a recording cannot give.
    const value = until ? IGNORE : labelValueOf(gesture, () => boxes.shift() as Rect);
    rows.push({ field: fieldOf(gesture), fromMs, toMs, value, others: {} });
  }
  return rows;
}

/** Replaces the action labels that were written for a script before, and keeps all that were typed. */
export function savePlayedLabels(path: string, rows: readonly LabelRow[]): void {
  const old = readLabelRows(path);
  const heading = sourceHeadingOf(old);
  const kept = old.filter(
    ({ field, others }) => !isActionField(field) || ![PLAYED, APPROVED].includes(folded(others[heading] ?? '')),
  );
  const isTyped = (row: LabelRow): boolean =>
    kept.some(({ field, fromMs, toMs }) => field === row.field && fromMs < row.toMs && row.fromMs < toMs);
  writeLabelRows(path, [
    ...kept,
    ...rows.filter((row) => !isTyped(row)).map((row) => ({ ...row, others: { [heading]: PLAYED } })),
  ]);
}
