import {
  type ActionStatus,
  type Command,
  copyState,
  type Observation,
  type Pace,
  type PageEvent,
  type Transition,
} from '../../../api/index.ts';
import { onFrame, onSign } from './frames.ts';
import { hear } from './hearing.ts';
import { fire, phaseAgeMs } from './machine.ts';
import { SEARCH_INTERVAL_MS } from './see.ts';
import type { FishingSettings } from './settings.ts';
import type { FishingState, Turn } from './state.ts';

/** A bobber that is found just before the search deadline gets this long, beyond `settleMs`, to come to rest. */
const LANDING_GRACE_MS = 2000;

/** Nothing is cast, counted or timed meanwhile, and fishing then starts over with a first look. */
function pause(turn: Turn): void {
  if (turn.state.paused) return;
  fire(turn, { name: 'reset' });
  Object.assign(turn.state, { paused: true, phaseSinceMs: null, blindCastsInARow: 0 });
}

function obey(turn: Turn, { name, reason }: Command): void {
  const { state, effects } = turn;
  const refuse = (value: string): void => void effects.push({ kind: 'event', name: 'refused', value });
  if (name === 'stop')
    effects.push({ kind: 'stop', reason: typeof reason === 'string' ? reason : 'the operator stopped it' });
  else if (name === 'pause') pause(turn);
  else if (name === 'resume') delete state.paused;
  else if (!['cast', 'force-cast', 'reset'].includes(name))
    refuse(`"${name}" is not a command; use cast, reset or stop`);
  else if (state.paused) refuse('the run is paused; use resume first');
  else fire(turn, { name: name === 'reset' ? 'reset' : 'forceCast' });
}

function onResult({ state }: Turn, id: number, status: ActionStatus): void {
  const { cast, metrics } = state;
  const isRefused = status === 'blocked' || status === 'expired';
  if (id === cast?.id) {
    cast.tried = status !== 'watched';
    if (isRefused) cast.refused = true;
    return;
  }
  // The last reel is the last action, or the one before the cast that followed it.
  const isReel = state.lastBiteMs !== null && id === (cast?.id ?? state.nextActionId) - 1;
  if (!isRefused || !isReel || metrics.bites === 0) return;
  metrics.bitesBySound = Math.min(metrics.bitesBySound, --metrics.bites);
  metrics.refusedReels = (metrics.refusedReels ?? 0) + 1;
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
  if (observation.kind === 'frame') {
    if (state.paused) return;
    if (settings.biteSign) onSign(turn, observation.readings.sign);
    else onFrame(turn, observation.readings.bobber, observation.ms - observation.ageMs);
  } else if (observation.kind === 'command') obey(turn, observation.command);
  else if (observation.kind === 'page') onPage(turn, observation.event);
  else if (observation.kind === 'audio' && settings.audioEnabled) {
    hear(state.hearing, observation.levels, observation.ms, settings);
  } else if (observation.kind === 'actionResult') onResult(turn, observation.id, observation.status);
}

export function step(
  settings: FishingSettings,
  before: FishingState,
  observation: Observation,
): Transition<FishingState> {
  const turn: Turn = { settings, state: { ...copyState(before), nowMs: observation.ms }, effects: [] };
  observe(turn, observation);
  // One input makes at most one move, and nothing follows a stop.
  if (turn.effects.length === 0 && !turn.state.pageAway && !turn.state.paused) checkDeadlines(turn);
  return { state: turn.state, effects: turn.effects };
}

export function pace(
  { framesPerSecond, fallWindowMs, biteSign }: FishingSettings,
  { phase, track }: FishingState,
): Pace {
  if (!(track || biteSign) || phase === 'cooldown')
    return { intervalMs: SEARCH_INTERVAL_MS, slowestMs: 1.5 * SEARCH_INTERVAL_MS };
  const intervalMs = Math.round(1000 / framesPerSecond);
  return { intervalMs, slowestMs: Math.max(intervalMs, fallWindowMs / 6) };
}
