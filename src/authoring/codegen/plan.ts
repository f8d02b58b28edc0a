// Chooses, for each thing that a person did, how a script finds its target and what it waits for first.
import type { WordReader } from '../../api/words.ts';
import { pointsOf } from '../../core/actions.ts';
import type { Point } from '../../core/geometry.ts';
import type { Footage } from '../../gate/play/footage.ts';
import { frameToHold } from '../../gate/play/holding.ts';
import type { PlayStep } from '../../gate/play/steps.ts';
import { match, Template } from '../../vision/match/index.ts';
import { pictureTarget } from './by-picture.ts';
import { landmark, textTarget } from './by-text.ts';
import { type Shot, shareChanged, shotsBefore } from './stills.ts';
import type { Target } from './target.ts';

/** Less than this of the picture is a counter or a highlight, and more is another screen. */
const NEW_SCREEN = 0.05;
const STILL_MS = 600;
const PAUSE_MS = 700;

export interface PlannedStep {
  played: PlayStep;
  /** One for each of its points. Null where only the point is known. */
  targets: (Target | null)[];
  /** What to wait for first, where its targets would not make it wait. */
  after?: Target | 'still';
  /** For a scroll, what it brought into view. */
  until?: Target;
  /** Whether its targets were there before the step before, so that a script can get to it sooner than the person did. */
  isEarly: boolean;
  doubts: string[];
}

export interface Plan {
  steps: PlannedStep[];
  /** What showed that the last step had worked. */
  end: Target | null;
}

async function isIn(words: WordReader, { known }: Target, { frame, image }: Shot): Promise<boolean> {
  return 'phrase' in known
    ? (await words.find(frame, known.phrase)).value !== null
    : match(new Template(known.picture), image).found;
}

function keptStill(shots: readonly Shot[]): boolean {
  const last = shots[shots.length - 1];
  const earlier = shots.findLast(({ ms }) => ms <= last.ms - STILL_MS);
  return earlier !== undefined && shots.every((shot) => shot.ms < earlier.ms || shareChanged(shot, last) === 0);
}

async function planStep(
  words: WordReader,
  played: PlayStep,
  shots: Shot[],
  before: { played: PlayStep; shot: Shot } | null,
): Promise<PlannedStep> {
  const shot = shots[shots.length - 1];
  const { kind } = played.gesture;
  const targetAt = async (at: Point, isDrop: boolean): Promise<Target | null> =>
    (await textTarget(words, shot, at)) ?? pictureTarget(shots, at, { onlyThings: isDrop });
  const targets: (Target | null)[] = [];
  for (const at of pointsOf(played.gesture))
    targets.push(kind === 'scroll' ? null : await targetAt(at, targets.length > 0));
  const doubts = [played.doubt, ...targets.map((target) => target?.doubt)].flatMap((doubt) => doubt ?? []);
  if (kind !== 'scroll' && targets[0] === null)
    doubts.push('nothing there could be recognised, so it goes by the place');

  let isEarly = true;
  for (const target of targets) if (target && !(before && (await isIn(words, target, before.shot)))) isEarly = false;
  const step: PlannedStep = { played, targets, isEarly, doubts };
  const hasChanged = !before || shareChanged(before.shot, shot) > (targets[0] ? NEW_SCREEN : 0);
  const hasPaused = !before || played.fromMs - before.played.toMs >= PAUSE_MS;
  if (!isEarly || !hasChanged || !hasPaused) return step;
  const isNewScreen = !before || shareChanged(before.shot, shot) > NEW_SCREEN;
  const sign = isNewScreen ? await landmark(words, shot, before?.shot ?? null) : null;
  if (sign) return { ...step, after: sign, isEarly: false };
  if (keptStill(shots)) return { ...step, after: 'still' };
  return isNewScreen && before
    ? { ...step, doubts: [...doubts, 'it is not known what the person waited for here; if that matters, add a wait'] }
    : step;
}

export async function planScript(words: WordReader, footage: Footage, play: PlayStep[]): Promise<Plan> {
  const { recording, size } = footage;
  const steps: PlannedStep[] = [];
  let before: { played: PlayStep; shot: Shot } | null = null;
  for (const played of play) {
    // The script is shown the same, so it cannot come to wait for a hover effect.
    const held = await frameToHold(footage, played, before?.played);
    const shots = await shotsBefore(recording, size, before?.played.toMs ?? 0, footage.timeOf(held));
    const step = await planStep(words, played, shots, before);
    const [last, [target]] = [steps.at(-1), step.targets];
    if (last?.played.gesture.kind === 'scroll' && target && target.nth === undefined && !step.isEarly)
      last.until = target;
    steps.push(step);
    before = { played, shot: shots[shots.length - 1] };
  }
  const [last] = (await shotsBefore(recording, size, recording.durationMs, recording.durationMs)).slice(-1);
  return { steps, end: before && (await landmark(words, last, before.shot)) };
}
