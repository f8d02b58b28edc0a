// Chooses, from one or more plays, a script's steps, what it waits for before each, and its interrupts.
import type { WordReader } from '../../api/words.ts';
import { InputError } from '../../core/errors.ts';
import { locate } from './locate.ts';
import { alone, type SharedStep, withPlay } from './merge.ts';
import type { Moment } from './moments.ts';
import { closes, type PopUp, popUpsIn } from './pop-ups.ts';
import { shotAt } from './stills.ts';
import { phraseOf, type Target } from './target.ts';
import { endingOf, isEarly, makesGo, type Pause, pauseBefore, type Turn } from './waits.ts';

/** An optional step is waited for this much longer than it ever took to come. */
const SPARE_MS = 2000;

export interface PlannedStep extends SharedStep {
  /** What to wait for first. */
  after?: Pause;
  /** For a scroll, what it brought into view. */
  until?: Target;
  goesAway?: boolean;
  /** For a step that only some plays have: which those are, and how a script tells whether this is such a game. */
  optional?: { plays: string; unless: Target | null; withinMs: number };
  doubts: string[];
}

export interface Plan {
  steps: PlannedStep[];
  popUps: PopUp[];
  /** What showed that the last step had worked. */
  end: Target | null;
}

const isScroll = (step: { moments: Moment[] } | undefined): boolean =>
  step?.moments[0].played.gesture.kind === 'scroll';

/** A pop-up in the middle of scrolling leaves two steps, which are one. */
function rejoined(play: Moment[]): Moment[] {
  const joined: Moment[] = [];
  for (const moment of play) {
    const [last, { gesture, moves, toMs }] = [joined.at(-1), moment.played];
    const was = last?.played.gesture;
    if (last && was?.kind === 'scroll' && gesture.kind === 'scroll' && was.dy * gesture.dy > 0) {
      const [dy, turns] = [was.dy + gesture.dy, (last.played.turns ?? 1) + (moment.played.turns ?? 1)];
      const played = { ...last.played, gesture: { ...was, dy }, moves: [...last.played.moves, ...moves], turns, toMs };
      joined[joined.length - 1] = { ...last, played };
    } else joined.push(moment);
  }
  return joined;
}

function doubtsOf({ moments, targets }: SharedStep): string[] {
  const texts = new Set(moments.map(({ played: { gesture } }) => (gesture.kind === 'type' ? gesture.text : '')));
  const isUnknown = targets[0] === null && !isScroll({ moments });
  return [
    moments[0].played.doubt,
    ...targets.map((target) => target?.doubt),
    isUnknown ? 'nothing there could be recognised, so it goes by the place' : undefined,
    texts.size > 1 ? 'the plays typed different things here' : undefined,
  ].flatMap((doubt) => doubt ?? []);
}

/** The next step's target tells a script that an optional step is not coming, unless it shows before that step too. */
async function signOfAbsence(
  words: WordReader,
  { moments }: SharedStep,
  next: Target | null | undefined,
): Promise<Target | null> {
  for (const { footage, sinceMs, heldMs } of next ? moments : [])
    for (const ms of [sinceMs, (sinceMs + heldMs) / 2, heldMs])
      if (await locate(words, next as Target, await shotAt(footage, ms))) return null;
  return next ?? null;
}

async function withoutPopUps(
  words: WordReader,
  plays: Moment[][],
): Promise<{ mains: Moment[][]; popUps: PopUp[]; optional: Moment[] }> {
  const [popUps, optional]: [PopUp[], Moment[]] = [[], []];
  for (const play of plays) {
    const found = await popUpsIn(words, play);
    optional.push(...found.optional);
    for (const popUp of found.popUps) {
      let isKnown = false;
      for (const known of popUps) isKnown ||= await closes(words, known, popUp.moments[0]);
      if (!isKnown) popUps.push(popUp);
    }
  }
  // One play may show only that it can follow a press at once, and another that it need not.
  for (const moment of plays.length > 1 ? plays.flat() : [])
    for (const popUp of popUps)
      if (!popUp.moments.includes(moment) && (await closes(words, popUp, moment))) popUp.moments.push(moment);
  const isStep = (moment: Moment): boolean => !popUps.some(({ moments }) => moments.includes(moment));
  // A play of nothing but pop-ups was about closing them.
  if (!plays.flat().some(isStep)) return { mains: plays, popUps: [], optional: [] };
  return { mains: plays.map((play) => rejoined(play.filter(isStep))), popUps, optional };
}

export async function planScript(words: WordReader, plays: Moment[][]): Promise<Plan> {
  const { mains, popUps, optional } = await withoutPopUps(words, plays);
  let shared = mains[0].map(alone);
  for (const play of mains.slice(1)) shared = await withPlay(words, shared, play);
  const isInAll = ({ moments }: SharedStep): boolean =>
    moments.length === plays.length && !optional.includes(moments[0]);
  if (!shared.some(({ moments }) => moments.length === plays.length)) {
    const [first, ...others] = plays.map(([{ footage }]) => footage.recording.dir);
    throw new InputError(first, `it shares no step with all of ${others.join(', ')}`, 'Give plays of one errand.');
  }

  const playOf = (moment: Moment): Moment[] => mains.find((play) => play.includes(moment)) as Moment[];
  const beside = (moment: Moment, by: number): Moment | undefined =>
    playOf(moment)[playOf(moment).indexOf(moment) + by];
  const popUpWords = popUps.flatMap(({ sign, closer }) => [sign, closer].map(phraseOf));
  const isPopUp = (sign: Target): boolean => popUpWords.includes(phraseOf(sign));
  const lasts = mains.flatMap((play) => play.at(-1) ?? []);
  const end = await endingOf(words, lasts, { isPopUp });

  const steps: PlannedStep[] = [];
  for (const [at, step] of shared.entries()) {
    const { moments, targets } = step;
    const [[moment], [target], last] = [moments, targets, steps.at(-1)];
    const turns = moments.map((one): Turn => ({ moment: one, before: beside(one, -1) }));
    const planned: PlannedStep = { ...step, doubts: doubtsOf(step) };
    const scrolled = turns.find(({ before }) => before && last?.moments.includes(before));
    if (
      last &&
      scrolled &&
      isScroll(last) &&
      target &&
      target.nth === undefined &&
      !(await isEarly(words, targets, scrolled))
    )
      Object.assign(last, { until: target, optional: undefined });
    else
      planned.after = await pauseBefore(words, targets, turns, {
        next: shared.slice(at + 1).find(isInAll)?.targets[0] ?? null,
        isPopUp,
      });
    const untilMs = beside(moment, 1)?.heldMs ?? moment.footage.recording.durationMs;
    if (target && (popUps.length > 0 || at === shared.length - 1))
      planned.goesAway = await makesGo(words, target, moment, untilMs);
    if (!isInAll(step)) {
      const next = shared.slice(at).find(isInAll);
      planned.optional = {
        plays: String(moments.map((one) => mains.indexOf(playOf(one)))),
        unless: await signOfAbsence(words, step, next ? next.targets[0] : end),
        withinMs: 1000 * Math.ceil((SPARE_MS + Math.max(0, ...moments.map((one) => one.cameMs - one.sinceMs))) / 1000),
      };
    }
    steps.push(planned);
  }
  return { steps, popUps, end };
}
