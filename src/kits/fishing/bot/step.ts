import {
  type Command,
  copyState,
  type Observation,
  type Pace,
  type PageEvent,
  type Transition,
} from '../../../api/index.ts';
import { onFrame } from './frames.ts';
import { hear } from './hearing.ts';
import { fire, phaseAgeMs } from './machine.ts';
import { SEARCH_INTERVAL_MS } from './see.ts';
import type { FishingSettings } from './settings.ts';
import type { FishingState, Turn } from './state.ts';

/** A bobber that is found just before the search deadline gets this long, beyond `settleMs`, to come to rest. */
const LANDING_GRACE_MS = 2000;

function obey(turn: Turn, { name, reason }: Command): void {
  if (name === 'stop') {
    turn.effects.push({ kind: 'stop', reason: typeof reason === 'string' ? reason : 'the operator stopped it' });
  } else if (name === 'cast' || name === 'force-cast') fire(turn, { name: 'forceCast' });
  else if (name === 'reset') fire(turn, { name: 'reset' });
  else if (name !== 'pause' && name !== 'resume')
    turn.effects.push({ kind: 'event', name: 'refused', value: `"${name}" is not a command; use cast, reset or stop` });
}

/** A page that comes back is a new game, so fishing starts over with a first look. */
function onPage(turn: Turn, event: PageEvent): void {
  const { state } = turn;
  if (event === 'moved' || (event === 'ready' && !state.pageAway)) return;
  if (event !== 'ready') fire(turn, { name: 'reset' });
  Object.assign(state, { pageAway: event !== 'ready', phaseSinceMs: null });
}

function checkDeadlines(turn: Turn): void {
  const { state, settings } = turn;
  const ageMs = phaseAgeMs(turn);
  const searchMs = settings.searchSeconds * 1000 + (state.track ? settings.settleMs + LANDING_GRACE_MS : 0);
  if (state.phase === 'cooldown') fire(turn, { name: 'tick' });
  else if (state.phase === 'searching' && ageMs >= searchMs) fire(turn, { name: 'notFound' });
  else if (state.phase === 'monitoring' && ageMs >= settings.maxWaitSeconds * 1000) fire(turn, { name: 'timeout' });
}

function observe(turn: Turn, observation: Observation): void {
  const { state, settings } = turn;
  if (observation.kind === 'frame') onFrame(turn, observation.readings.bobber, observation.ms - observation.ageMs);
  else if (observation.kind === 'command') obey(turn, observation.command);
  else if (observation.kind === 'page') onPage(turn, observation.event);
  else if (observation.kind === 'audio' && settings.audioEnabled) {
    hear(state.hearing, observation.levels, observation.ms, settings);
  } else if (observation.kind === 'actionResult' && observation.id === state.cast?.id) {
    state.cast.tried = observation.status !== 'watched';
  }
}

export function step(
  settings: FishingSettings,
  before: FishingState,
  observation: Observation,
): Transition<FishingState> {
  const turn: Turn = { settings, state: { ...copyState(before), nowMs: observation.ms }, effects: [] };
  observe(turn, observation);
  // One input makes at most one move, and nothing follows a stop.
  if (turn.effects.length === 0 && !turn.state.pageAway) checkDeadlines(turn);
  return { state: turn.state, effects: turn.effects };
}

export function pace({ framesPerSecond, fallWindowMs }: FishingSettings, { phase, track }: FishingState): Pace {
  if (!track || phase === 'cooldown') return { intervalMs: SEARCH_INTERVAL_MS, slowestMs: 1.5 * SEARCH_INTERVAL_MS };
  const intervalMs = Math.round(1000 / framesPerSecond);
  return { intervalMs, slowestMs: Math.max(intervalMs, fallWindowMs / 6) };
}
