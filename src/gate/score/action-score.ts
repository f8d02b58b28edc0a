import { describeGesture, type Gesture, pointsOf } from '../../core/actions.ts';
import type { Size } from '../../core/geometry.ts';
import { IGNORE, type Label, NONE } from '../../recording/labels.ts';
import { ACTION_FIELDS, fieldOf, wantedBy } from './action-values.ts';
import { type EventRules, type EventScore, scoreEvents } from './event-score.ts';
import type { Mistake } from './mistakes.ts';

/** An action that fits a window and comes this close to it is told of as early or late. */
const NEAR_MS = 2000;

export interface SeenAction {
  ms: number;
  gesture: Gesture;
}

type Seen = SeenAction & { value: string };

export interface Judged {
  labels: Label[];
  score: EventScore;
  mistakes: Mistake[];
}

/** Scores actions as events, with a field for each kind. Any label at all makes an unlabelled action a false alarm. */
export function actionJudge(labels: Label[], size: Size): (actions: SeenAction[]) => Judged[] {
  const windows = labels.filter(({ value }) => value !== IGNORE && value !== NONE);
  const wanted = new Map(windows.map((window) => [window, wantedBy(window, size)]));
  const fits = (window: Label, { gesture }: SeenAction): boolean => wanted.get(window)?.matches(gesture) ?? false;

  const rulesFor = (seen: Seen[]): EventRules<Seen> => ({
    fits,
    placesOf(window, one) {
      const [region, endRegion] = (window && wanted.get(window)?.boxes) ?? [];
      const boxes = { region, endRegion };
      if (one || !window) return { ...boxes, points: one && pointsOf(one.gesture) };
      const { fromMs, toMs } = window;
      const near = seen.find(
        (each) =>
          each.ms > fromMs - NEAR_MS &&
          each.ms < toMs + NEAR_MS &&
          (each.ms < fromMs || each.ms >= toMs) &&
          fits(window, each),
      );
      const stray = near ?? seen.find(({ ms }) => ms >= fromMs && ms < toMs);
      const instead = stray ? `; at ${stray.ms} ms it would ${stray.value}` : '';
      return { ...boxes, points: stray && pointsOf(stray.gesture), reason: `no such action by ${toMs} ms${instead}` };
    },
  });

  return (actions) =>
    (labels.length === 0 ? [] : ACTION_FIELDS).map((field) => {
      const own = labels.filter((label) => label.field === field);
      const seen = actions
        .filter(({ gesture }) => fieldOf(gesture) === field)
        .map((action) => ({ ...action, value: describeGesture(action.gesture) }));
      return { labels: own, ...scoreEvents(field, own, seen, rulesFor(seen)) };
    });
}
