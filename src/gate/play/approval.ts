import type { Size } from '../../core/geometry.ts';
import { isActionField, type Label, matchFields } from '../../recording/labels.ts';
import { actionJudge } from '../score/action-score.ts';
import { ACTION_FIELDS } from '../score/action-values.ts';
import type { Play } from './steps.ts';
import { failureAt, type ScriptFailure } from './verdict.ts';

/** A live run's actions came from the bot, so they are steps only as far as its labels agree with them. */
export function unapprovedIn({ steps }: Play, labels: Label[], size: Size): ScriptFailure | null {
  const rows = matchFields(
    labels.filter(({ field }) => isActionField(field)),
    ACTION_FIELDS,
  );
  const sent = steps
    .filter(({ result }) => result)
    .map(({ fromMs, gesture }) => ({ ms: Math.max(0, fromMs), gesture }));
  const [first] = actionJudge(
    rows,
    size,
  )(sent)
    .flatMap(({ mistakes }) => mistakes)
    .sort((a, b) => a.ms - b.ms);
  if (!first) return null;
  const cause = first.seen
    ? `the live run's ${first.seen} is not approved`
    : `the live run lacks the labelled ${first.field}`;
  return failureAt(first.ms, `at ${first.ms} ms, ${cause}. Run \`bot approve\` on it`);
}
