import { ALERT, centreOf, type Json, type Point, wholeOf } from '../../../api/index.ts';
import { doubtNibbles, noteBite } from './dips.ts';
import { forgetLastBeat } from './hearing.ts';
import type { FishingSettings } from './settings.ts';
import type { Phase, Turn } from './state.ts';

/** A cast may wait for a busy page. A reel that late would only scare the next fish. */
const PATIENCE_MS = { cast: 3000, reel: 1500 };

const BLIND_CASTS_TO_ALERT = 2;

export type Failure = 'lost' | 'notFound' | 'timeout';

export type Trigger =
  | { name: 'acquired' | 'tick' | 'forceCast' | 'reset' | 'firstCast' | Failure }
  | { name: 'bite'; evidence: { [key: string]: Json } };

const FAILURES = {
  lost: { metric: 'losses', words: 'the bobber was lost' },
  notFound: { metric: 'notFound', words: 'no bobber was found' },
  timeout: { metric: 'timeouts', words: 'no fish bit' },
} as const;

function bobberCentre({ state: { track, signPlace }, settings }: Turn): Point {
  const { x, y } = signPlace ?? centreOf(track ? { ...track.corner, ...track.size } : wholeOf(settings.size));
  return { x: Math.round(x), y: Math.round(y) };
}

function send(turn: Turn, label: 'cast' | 'reel', control: FishingSettings['reel']): number {
  const { settings, state, effects } = turn;
  const action = { id: state.nextActionId++, expiresMs: state.nowMs + PATIENCE_MS[label], label };
  if (typeof control === 'string') {
    effects.push({ kind: 'key', ...action, key: control, holdMs: settings.keyHoldMs });
  } else {
    const place = control.click === 'bobber' ? bobberCentre(turn) : control.click;
    effects.push({ kind: 'click', ...action, ...place, button: control.button });
  }
  return action.id;
}

function cast(turn: Turn): Phase {
  const { state, settings } = turn;
  state.search.best = 0;
  if (settings.cast === null) return 'searching';
  state.cast = { id: send(turn, 'cast', settings.cast), tried: false };
  state.metrics.casts++;
  return 'searching';
}

function reel(turn: Turn, evidence: { [key: string]: Json }): Phase {
  const { state, effects, settings } = turn;
  effects.push({ kind: 'event', name: 'bite', value: 'yes', data: evidence });
  send(turn, 'reel', settings.reel);
  if (state.track) noteBite(state.habits, state.track);
  forgetLastBeat(state.hearing, state.nowMs, settings);
  Object.assign(state, { lastBiteMs: state.nowMs, failedCastsInARow: 0, blindCastsInARow: 0, cast: null });
  if (evidence.bySound) state.metrics.bitesBySound++;
  if (++state.metrics.bites === settings.maxBites) {
    effects.push({ kind: 'stop', reason: `it reached the limit of ${settings.maxBites} bites` });
  }
  return 'cooldown';
}

/** A live run saves a picture with each alert, which shows what the bot was looking at. */
function reportBlindness({ state, effects, settings }: Turn, failure: Failure): void {
  state.blindCastsInARow = failure === 'timeout' ? 0 : state.blindCastsInARow + 1;
  if (state.blindCastsInARow !== BLIND_CASTS_TO_ALERT) return;
  if (settings.biteSign) {
    const value = '"biteSign" shows all the time, so it cannot tell a bite. Give it a smaller region, or another sign';
    effects.push({ kind: 'event', name: ALERT, value });
    return;
  }
  const cause = state.track
    ? `it was found at ${Object.values(bobberCentre({ state, effects, settings }))}, but could not be followed`
    : `the best likeness scored ${state.search.best}`;
  const value = `The bobber has not been kept in sight for ${BLIND_CASTS_TO_ALERT} casts in a row: ${cause}. If it is in the picture, cut ${settings.bobber} again from there; if it is not, check "cast". If something else shows a bite, name it in "biteSign"`;
  effects.push({ kind: 'event', name: ALERT, value });
}

/** A cast that was only watched says nothing of the game, so it does not count toward giving up. */
function castAgain(turn: Turn, failure: Failure): Phase {
  const { state, effects, settings } = turn;
  const { metric, words } = FAILURES[failure];
  state.metrics[metric]++;
  if (state.track?.wasNibbled) doubtNibbles(state.habits);
  // With no line in the water, the bobber's picture is not to blame.
  if (!state.cast?.refused) reportBlindness(turn, failure);
  if (!state.cast?.tried || ++state.failedCastsInARow < settings.maxFailedCasts) return cast(turn);
  const reason = `${state.failedCastsInARow} casts in a row failed; after the last, ${words}`;
  effects.push({ kind: 'event', name: ALERT, value: reason }, { kind: 'stop', reason });
  Object.assign(state, { failedCastsInARow: 0, cast: null });
  return 'searching';
}

/** Does the casting or reeling on the way, and gives the stable phase that follows. Null if the trigger does not apply. */
function pass(turn: Turn, trigger: Trigger): Phase | null {
  const { state, settings } = turn;
  switch (trigger.name) {
    case 'acquired':
      return state.phase === 'searching' ? 'monitoring' : null;
    case 'bite':
      return state.phase === 'monitoring' ? reel(turn, trigger.evidence) : null;
    case 'lost':
    case 'timeout':
      return state.phase === 'monitoring' ? castAgain(turn, trigger.name) : null;
    case 'notFound':
      return state.phase === 'searching' ? castAgain(turn, trigger.name) : null;
    case 'tick':
      return state.phase === 'cooldown' && phaseAgeMs(turn) >= settings.cooldownSeconds * 1000 ? cast(turn) : null;
    case 'firstCast':
    case 'forceCast':
      return cast(turn);
    case 'reset':
      Object.assign(state, { failedCastsInARow: 0, cast: null, lastBiteMs: null });
      return 'searching';
  }
}

export function phaseAgeMs({ state }: Turn): number {
  return state.nowMs - (state.phaseSinceMs ?? state.nowMs);
}

/** Moves the machine. Listeners get one `phase` event, from the previous stable phase to the final one. */
export function fire(turn: Turn, trigger: Trigger): void {
  const { state, effects } = turn;
  const from = state.phase;
  const final = pass(turn, trigger);
  if (final === null) return;
  const place = trigger.name === 'acquired' ? bobberCentre(turn) : {};
  effects.push({ kind: 'event', name: 'phase', value: final, data: { from, trigger: trigger.name, ...place } });
  Object.assign(state, { phase: final, phaseSinceMs: state.nowMs });
  if (final === 'searching') state.track = null;
}
