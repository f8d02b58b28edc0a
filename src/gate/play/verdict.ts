// Whether a script did the job, and if not, where and how it went wrong.
import { describeAction, describeGesture, type Gesture, pointsOf } from '../../core/actions.ts';
import type { ScriptProgress } from '../../core/bot.ts';
import type { Point, Rect } from '../../core/geometry.ts';
import { groupBy } from '../../core/lists.ts';
import { withTextModels } from '../../vision/text/models.ts';
import type { Score } from '../score/score.ts';
import type { DueMove, Follower } from './follower.ts';
import type { Footage } from './footage.ts';
import { targetBox } from './holding.ts';
import type { PlayWorld } from './play-world.ts';
import type { MissedClick, Play, TaskFailure } from './steps.ts';
import { wordsAt } from './target-words.ts';

export interface ScriptFailure {
  /** All of it, in a sentence or two. */
  message: string;
  /** Counted from 1. Null past the last, and on footage that has no steps. */
  step: number | null;
  /** The script's file and line. */
  line: string | null;
  /** When the frame to look at was taken. */
  ms: number;
  /** What the play shows, with the box of each control that it was on. */
  expected: { text: string; points: Point[]; boxes: Rect[] } | null;
  /** What the script did in its place. */
  actual: { text: string; points: Point[] } | null;
}

export interface ScriptVerdict {
  /** Whose steps it was held to. Null on footage that runs on whatever it does, which earns no pass. */
  by: Play['by'] | null;
  steps: number;
  made: number;
  /** The tasks that it did whole, with steps of their own. */
  tasks?: string[];
  failure: ScriptFailure | null;
  /** For each step, the file and line that made it, if one did. */
  lines?: (string | null)[];
  /** In a live run's footage: where it acts on having found what that run did not. */
  newAction?: ScriptFailure;
}

export const stillWaiting = ({ line, doing }: ScriptProgress): string =>
  `${line ?? 'the script'} was still waiting${doing.startsWith('waiting ') ? doing.slice('waiting'.length) : ` (${doing})`}`;

export function failureAt(ms: number, message: string, line: string | null = null): ScriptFailure {
  return { message, step: null, line, ms, expected: null, actual: null };
}

const describeFailure = ({ name, reason }: { name: string; reason: string | null }): string =>
  `the task ${name} failed: ${reason}`;

/** The first failure of a task that has now failed more often than it did live. */
function firstNew(now: TaskFailure[], live: TaskFailure[]): TaskFailure | undefined {
  const before = groupBy(live, ({ name }) => name);
  return now.find(({ name }) => !before.get(name)?.shift());
}

/** On footage that runs on, a script need only come to its end, or round once. */
export function verdictWithoutSteps(progress: ScriptProgress, ms: number): ScriptVerdict {
  const failing = progress.tasks.find(({ failed, reason }) => failed > 0 && reason);
  if (failing) return { by: null, steps: 0, made: 0, failure: failureAt(ms, describeFailure(failing)) };
  const hasLapped = progress.rounds > 0 || progress.tasks.some(({ done }) => done > 0);
  const isDone = progress.end ? progress.end === 'finished' : hasLapped;
  const message = progress.end
    ? `the script failed: ${progress.doing}`
    : `the footage ended, and ${stillWaiting(progress)}`;
  return { by: null, steps: 0, made: 0, failure: isDone ? null : failureAt(ms, message, progress.line) };
}

async function expectationOf(footage: Footage, frame: number, gesture: Gesture): Promise<ScriptFailure['expected']> {
  const points = pointsOf(gesture);
  const boxes = await Promise.all(points.map((at) => targetBox(footage, frame, at)));
  const words =
    gesture.kind === 'click' && (await withTextModels((models) => wordsAt(models, footage, frame, gesture)));
  const { label } = gesture as { label?: string };
  const target = label || (words && JSON.stringify(words));
  return { text: describeGesture(gesture) + (target ? ` (${target})` : ''), points, boxes };
}

function scriptsPart({ end, isHolding, progress }: PlayWorld, due: DueMove | null): string {
  const now = progress as ScriptProgress;
  if (end?.kind === 'wrong') {
    const deed = `${now.line ?? 'the script'} would ${describeAction(end.action)}`;
    if (end.isEarly) return `${deed} too soon, while that still looked otherwise. Wait for what shows that it is ready`;
    return due || now.rounds > 0 || now.tasks.length > 0
      ? deed
      : `${deed}. If it is meant to go on for ever, write its loop as game.forever`;
  }
  if (now.end === 'finished') return 'the script had ended';
  if (now.end !== 'failed') return stillWaiting(now);
  return isHolding && now.doing.includes('timed out')
    ? `the script was still waiting at ${now.doing}`
    : `the script failed: ${now.doing}`;
}

export const howToRecordAll = ({ recording }: Footage): string =>
  recording.manifest.desktop
    ? 'Record again with a window or a --screen that is large enough to hold it'
    : 'Record again with --canvas page, or with page.canvas set to "page" in the profile';

function describeMissed({ ms, on }: MissedClick, stepsBefore: number, footage: Footage): string {
  const row = `action.click,${ms},${ms + 1},ignore`;
  return `${stepsBefore > 0 ? `after step ${stepsBefore}` : 'before any step'}, the person clicked on ${on}, which is outside what was recorded. ${howToRecordAll(footage)}. If it was a slip, add ${row} to labels.csv`;
}

export async function verdictOn(
  { by, steps, missed, taskFailures }: Play,
  footage: Footage,
  follower: Follower,
  world: PlayWorld,
): Promise<ScriptVerdict> {
  if (missed) {
    const made = steps.filter(({ fromMs }) => fromMs < missed.ms).length;
    return { by, steps: steps.length, made, failure: failureAt(missed.ms, describeMissed(missed, made, footage)) };
  }
  const { end, progress } = world;
  const lines = steps.map(({ moves }) => moves.map((move) => world.lines.get(move)).find(Boolean) ?? null);
  const isOver = end?.kind === 'lapped' || (end?.kind === 'stopped' && progress?.end === 'finished');
  const due = end?.kind === 'wrong' ? end.due : isOver ? await follower.leftUndone() : follower.due;
  const counts = { by, steps: steps.length, made: due ? due.number - 1 : steps.length, lines };
  const tasks = progress?.tasks.length ? { tasks: [...world.credit.tasks] } : {};
  const failing = firstNew(world.taskFailures, taskFailures);
  if (isOver && !due && failing)
    return { ...counts, failure: failureAt(footage.timeOf(Math.max(0, world.shown)), describeFailure(failing)) };
  if (isOver && !due) return { ...counts, ...tasks, failure: null };

  const isEarly = end?.kind === 'wrong' && end.isEarly;
  const chosen = due ? await follower.heldFor(due) : world.shown;
  const expected = due && (await expectationOf(footage, chosen, due.step.gesture));
  const who = by === 'person' ? 'the person' : 'the live run';
  const lead = due
    ? `at step ${due.number} of ${steps.length}, ${who} went on to ${expected?.text}, but`
    : `after the last of ${steps.length} steps, ${who} did no more, but`;
  return {
    ...counts,
    failure: {
      message: `${lead} ${scriptsPart(world, due)}`,
      step: due?.number ?? null,
      line: progress?.line ?? /^[^:\s]+:\d+/.exec(progress?.doing ?? '')?.[0] ?? null,
      ms: footage.timeOf(Math.max(0, isEarly ? world.shown : chosen)),
      expected,
      actual: end?.kind === 'wrong' ? { text: describeAction(end.action), points: pointsOf(end.action) } : null,
    },
  };
}

/** A script does its job or it does not, so a failure makes the accuracy 0. */
export function withVerdict(score: Score | null, verdict: ScriptVerdict | null): Score | null {
  if (!verdict || !(score || verdict.by)) return score;
  const base = score ?? { accuracy: 1, weakest: "the script's steps", readings: [], events: [], mistakes: [] };
  return verdict.failure ? { ...base, accuracy: 0, weakest: "the script's steps" } : base;
}
