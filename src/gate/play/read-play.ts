import { type ActionResult, isAction, type UserInput } from '../../core/actions.ts';
import type { Bot } from '../../core/bot.ts';
import { folded } from '../../files/text.ts';
import { IGNORE, isActionField, isGenerated, type Label } from '../../recording/labels.ts';
import type { Recording } from '../../recording/recording.ts';
import { fieldOf } from '../score/action-values.ts';
import { timeOf } from '../transcript.ts';
import type { Footage } from './footage.ts';
import { type TimedInput, withShownKeys } from './hidden-keys.ts';
import { personsSteps } from './person.ts';
import { type MissedClick, type Move, type Play, stepOf, type TaskFailure, taskFailuresIn } from './steps.ts';

/** The rows with which a person has marked their own slips. */
const slipsIn = (labels: readonly Label[]): Label[] =>
  labels.filter((label) => isActionField(label.field) && label.value === IGNORE && !isGenerated(label));

/** What a person did in a recording, and each action of its bot that was sent to the game. */
export function actionsIn(recording: Recording): {
  inputs: TimedInput[];
  sent: Move[];
  missed: MissedClick[];
  taskFailures: TaskFailure[];
} {
  const [inputs, given, results] = [
    [] as (UserInput & { ms: number })[],
    [] as [number, Move][],
    new Map<number, ActionResult>(),
  ];
  const missed: MissedClick[] = [];
  const taskFailures: TaskFailure[] = [];
  let ms = 0;
  for (const entry of recording.entries()) {
    if (entry.kind === 'result') {
      taskFailures.push(...taskFailuresIn(entry.result.effects ?? []));
      for (const action of entry.result.effects?.filter(isAction) ?? [])
        given.push([action.id, { gesture: action, fromMs: ms, toMs: ms }]);
    } else if (entry.kind === 'input') {
      const { input } = entry;
      ms = timeOf(input, recording.originMs);
      if (input.kind === 'actionResult') results.set(input.id, input);
      else if (input.kind === 'alert' && input.missedClickOn) missed.push({ ms, on: input.missedClickOn });
      else if (input.kind.startsWith('user')) inputs.push({ ...(input as UserInput), ms });
    }
  }
  const sent = given.flatMap(([id, move]) => {
    const result = results.get(id);
    return result && result.status !== 'watched' ? { ...move, result } : [];
  });
  return { inputs: withShownKeys(inputs), sent, missed, taskFailures };
}

/** Whether a bot is held to the steps of this recording: it is a script, and this is a play or an approved run. */
export function hasSteps(
  { isPlayed, wasActedOn }: Recording,
  { script }: Pick<Bot, 'script'>,
  labels: readonly Label[],
): boolean {
  const isApproved = labels.some(({ field, value }) => isActionField(field) && value !== IGNORE);
  return script !== undefined && (wasActedOn ? isApproved : isPlayed);
}

export async function readPlay(footage: Footage, labels: readonly Label[]): Promise<Play> {
  const { inputs, sent, missed, taskFailures } = actionsIn(footage.recording);
  const slips = slipsIn(labels);
  const isSlip = ({ gesture, fromMs, toMs }: Move): boolean =>
    slips.some((slip) => {
      const fields =
        gesture.kind === 'key' || gesture.kind === 'type' ? ['action.key', 'action.type'] : [fieldOf(gesture)];
      return fields.includes(folded(slip.field)) && slip.fromMs <= toMs && fromMs < slip.toMs;
    });
  // What a person did to help a run along is a step too, which its script then lacks.
  const steps = [...sent.map(stepOf), ...(await personsSteps(footage, inputs, isSlip))];
  return {
    by: sent.length > 0 ? 'run' : 'person',
    steps: steps.sort((a, b) => a.fromMs - b.fromMs),
    taskFailures,
    missed: missed.find(({ ms }) => !isSlip({ gesture: { kind: 'click', x: 0, y: 0 }, fromMs: ms, toMs: ms })),
  };
}
