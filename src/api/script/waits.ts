// Whether a frame ends a wait, and what to say if none did.
import type { Readings } from '../../core/bot.ts';
import type { Point } from '../../core/geometry.ts';
import { changedShare } from '../../vision/motion/activity.ts';
import { isEnabled } from '../targets.ts';
import { describeSearch, isSlow } from './locators.ts';
import { looksAlike, type ScreenDetail, type Script } from './look.ts';
import { screenIn, whyNoScreen } from './screens.ts';
import type { Outcome, ScriptState, Sighting, Wait, Want } from './state.ts';
import { isStill } from './stillness.ts';
import { describeWant, namesIn, outcomeOf, presses, tapIn } from './wants.ts';

/** Past its time-out, a wait gets this much more while its target is there, or while no frame has shown whether it is. */
const GRACE_MS = 3000;
/** A number that never rests, such as a running score, is read as it is after this long. */
const READ_PATIENCE_MS = 3000;

export interface Seen {
  readings: Readings;
  screen: ScreenDetail;
  /** When the frame was taken. */
  ms: number;
}

const isUsable = (sighting: Sighting | undefined, want: Want): boolean =>
  sighting?.found != null && !(presses(want) && sighting.found.notATarget);

export function withStillness(wait: Wait, { screen, ms }: Seen): Wait {
  const grid = screen.stills[wait.id];
  if (!grid || (wait.still && changedShare(wait.still.grid, grid) === 0)) return wait;
  return { ...wait, still: { grid, sinceMs: ms } };
}

/** The outcome of a wait that needs no more input, if this frame gives it one. */
export function answerTo(
  wait: Wait,
  state: ScriptState,
  script: Script,
  { readings, screen, ms }: Seen,
): Outcome | null {
  const { want } = wait;
  const { seen, look } = state;
  switch (want.kind) {
    case 'screen': {
      const name = screenIn(state, script.screens, ms);
      return name === null || name === want.not ? null : outcomeOf(wait, name);
    }
    case 'there': {
      const name = want.names.find((one) => seen[one].found);
      return name === undefined ? null : outcomeOf(wait, { name, found: seen[name].found });
    }
    case 'act': {
      if (want.tap?.until) return seen[want.tap.until].found ? outcomeOf(wait) : null;
      const hasGone =
        wait.waitedMs >= (wait.judgedAtMs ?? Number.POSITIVE_INFINITY) && readings[namesIn(want)[0]]?.value === null;
      return hasGone ? outcomeOf(wait) : null;
    }
    case 'gone':
      return readings[want.name]?.value === null ? outcomeOf(wait) : null;
    case 'sees':
      return readings[want.name] ? outcomeOf(wait, readings[want.name].value !== null) : null;
    case 'enabled':
      return readings[want.name] ? outcomeOf(wait, isEnabled(readings[want.name])) : null;
    case 'all':
      return screen.lists[want.name] ? outcomeOf(wait, screen.lists[want.name]) : null;
    case 'read': {
      // Text that is only followed may have changed by a digit.
      const isFresh =
        !isSlow(script.searches[want.name]) || (look !== null && changedShare(look.grid, screen.grid) === 0);
      const isSteady = isStill(seen[want.name], ms) || (seen[want.name].found && wait.waitedMs >= READ_PATIENCE_MS);
      const { found } = seen[want.name];
      return isFresh && isSteady ? outcomeOf(wait, found?.parts ? found : found?.value) : null;
    }
    case 'still':
      return wait.still && ms - wait.still.sinceMs >= want.forMs ? outcomeOf(wait) : null;
    default:
      return null;
  }
}

/** Where an action goes, once all of its targets are there, sure and still. */
export function pointsFor(
  { want, waitedMs, judgedAtMs = 0 }: Wait,
  state: ScriptState,
  { searches }: Script,
  { screen, ms }: Seen,
): Point[] | null {
  const { seen, look } = state;
  const names = namesIn(want);
  if (waitedMs < judgedAtMs) return null;
  if (want.kind !== 'act' || !names.every((name) => isUsable(seen[name], want) && isStill(seen[name], ms))) return null;
  // A dialog that came since the last search may have dimmed the words, or repeated them.
  if (look && names.some((name) => isSlow(searches[name])) && !looksAlike(state, look.grid, screen.grid)) return null;
  return want.targets.map((target) => {
    const { x, y } = typeof target === 'string' ? (seen[target].found as Point) : target;
    return { x, y };
  });
}

/** What a wait lacks, in words. */
export function obstacleTo({ want, refusal }: Wait, { seen }: ScriptState, { searches, screens }: Script): string {
  if (refusal)
    return `the game did not take it, as ${refusal}${refusal.includes(' covers ') ? '; if that is part of the game, name it in page.inputLayer' : ''}`;
  if (want.kind === 'still') return 'it keeps changing';
  if (want.kind === 'screen') return whyNoScreen(seen, screens);
  const names = namesIn(want);
  const missing = names.filter((name) => !isUsable(seen[name], want));
  const until = tapIn(want)?.until;
  if (until && missing.length === 0) missing.push(until);
  const told = (missing.length > 0 ? missing : names).map((name) => {
    if (!seen[name]) return `${describeSearch(searches[name])} has yet to be looked for`;
    const { found, reason = 'no frame has shown it' } = seen[name];
    if (found?.notATarget && presses(want))
      return `${describeSearch(searches[name])} is at ${found.x},${found.y}, but ${found.notATarget}`;
    const there = `is there, at ${found?.x},${found?.y}${want.kind === 'gone' ? '' : ', and has not kept still'}`;
    return `${describeSearch(searches[name])} ${found ? there : `is not there: ${reason}`}`;
  });
  return told.join('; ');
}

export function timeoutOf(wait: Wait, state: ScriptState, script: Script, wasLookedFor: boolean): Outcome | null {
  const { id, want, timeoutMs, waitedMs, refusal } = wait;
  if (timeoutMs === null || waitedMs < timeoutMs) return null;
  const sightings = namesIn(want).map((name) => state.seen[name]);
  const isNear =
    /^(act|read|sees|enabled|all)$/.test(want.kind) &&
    !refusal &&
    !wait.tapped &&
    sightings.every((one) => !one || isUsable(one, want));
  if ((isNear || !wasLookedFor) && waitedMs < timeoutMs + GRACE_MS) return null;
  const obstacle = obstacleTo(wait, state, script) || 'no frame was clear enough';
  const failure = `timed out after ${timeoutMs / 1000} s, waiting to ${describeWant(want)}: ${obstacle}`;
  return { id, want: describeWant(want), failure, isTimeout: true };
}
