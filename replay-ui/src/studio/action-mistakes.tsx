import type { ReactElement } from 'react';
import { useAnswer } from '../model/query.ts';
import { mistakes } from '../model/studio.ts';
import { placed } from './frame-view.tsx';

const SHOWN_MS = 700;

/** The boxes in which an action was expected just now, and did not come. */
export function ActionMistakes({ ms, scale }: { ms: number; scale: number }): ReactElement[] {
  const recent = useAnswer(mistakes).data?.filter(
    (one) => one.field.startsWith('action.') && one.ms <= ms && ms - one.ms < SHOWN_MS,
  );
  const boxes = new Map(
    recent?.flatMap(({ field, region, endRegion }) =>
      [region, endRegion].flatMap((box) =>
        box ? [[JSON.stringify(box), { box, kind: field.split('.')[1] }] as const] : [],
      ),
    ),
  );
  return [...boxes].map(([key, { box, kind }]) => (
    <span key={key} className="region wrong expected" style={placed(box, scale)}>
      <span className="tag">{kind} expected</span>
    </span>
  ));
}
