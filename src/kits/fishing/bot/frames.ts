import { centreOf, type Reading } from '../../../api/index.ts';
import { type Evidence, judgeFall, judgeVanishing } from './bite.ts';
import { deepenBite, followDip, judgeDip, noteWave } from './dips.ts';
import { hasDucked, noteGlimpse } from './ducking.ts';
import { noteSwell, trackedFall } from './fall.ts';
import { fire, phaseAgeMs } from './machine.ts';
import { motionFall, motionHasCeased, noteMotion } from './motion-rule.ts';
import type { BobberDetail } from './see.ts';
import type { Track, Turn } from './state.ts';
import { keepRest, noteSighting, startTrack } from './track.ts';

const SLOW_FRAMES_TO_WARN = 8;
/** Something that vanishes before it has settled was in flight, or was the last cast's bobber. */
const LANDING_LOST_MS = 150;

type Following = Extract<BobberDetail, { kind: 'follow' }>;

function onSearch(turn: Turn, bobber: Reading, look: Extract<BobberDetail, { kind: 'search' }>, ms: number): void {
  const { state, settings } = turn;
  const found = bobber.value !== null;
  const { count, best } = state.search;
  const lastFind = found && { scale: look.scale, byColours: look.byColours ?? false };
  state.search = { ...state.search, ...lastFind, count: count + 1, lastMs: ms, best: Math.max(best, bobber.score) };
  if (found) state.track = keepRest(startTrack(bobber, look, ms, settings), state.track);
  if (state.phaseSinceMs !== null) return;
  // In many games the cast key would pull in a line that is already out.
  if (found) state.phaseSinceMs = state.nowMs;
  else fire(turn, { name: 'firstCast' });
}

function checkRate({ state, settings, effects }: Turn, elapsedMs: number): void {
  const longestMs = settings.fallWindowMs / 2;
  state.slowFrames = Math.max(0, Math.min(SLOW_FRAMES_TO_WARN, state.slowFrames + (elapsedMs > longestMs ? 1 : -1)));
  if (state.slowFrames < SLOW_FRAMES_TO_WARN || state.warnedOfRate) return;
  state.warnedOfRate = true;
  const value =
    `frames come ${elapsedMs} ms apart, and a fall window of ${settings.fallWindowMs} ms needs one every ` +
    `${longestMs} ms, so bites may be missed; raise the frame rate or fallWindowMs`;
  effects.push({ kind: 'event', name: 'warning', value });
}

function biteIn(turn: Turn, track: Track, ms: number, elapsedMs: number, shown?: number): Evidence | null {
  const { settings, state } = turn;
  if (settings.biteRule === 'tracking' && track.settled) noteWave(state.habits, track, elapsedMs);
  if (track.dip) return followDip(turn, track, track.dip);
  const byMotion = settings.biteRule === 'motion';
  const fall = byMotion ? motionFall(track, settings) : trackedFall(track, settings);
  if (!fall) return null;
  if (byMotion) return judgeFall(turn, track, fall);
  if (track.missingSinceMs !== null) return track.missingSinceMs === ms ? judgeVanishing(turn, track, fall) : null;
  noteSwell(track, fall, elapsedMs);
  const plain = judgeFall(turn, track, fall);
  return plain && judgeDip(turn, track, fall, plain, shown);
}

function monitor(
  turn: Turn,
  track: Track,
  ms: number,
  elapsedMs: number,
  ducking: Evidence | null,
  shown?: number,
): void {
  const { state, settings } = turn;
  checkRate(turn, elapsedMs);
  const evidence = biteIn(turn, track, ms, elapsedMs, shown) ?? ducking;
  const silenced = state.lastBiteMs !== null && state.nowMs - state.lastBiteMs < settings.postTriggerSilenceMs;
  const lost =
    settings.biteRule === 'motion' ? motionHasCeased(track) : ms - (track.missingSinceMs ?? ms) >= settings.lostMs;
  if (silenced) track.dip = null;
  if (evidence && !silenced) fire(turn, { name: 'bite', evidence });
  else if (lost) fire(turn, { name: 'lost' });
}

/** Takes the track as it was before this frame. */
function duckingIn(
  { settings, state: { stirring } }: Turn,
  track: Track,
  bobber: Reading,
  look: Following,
  elapsedMs: number,
): Evidence | null {
  const { shown, motion, corner } = look;
  if (shown === undefined || settings.biteRule !== 'tracking' || track.missingSinceMs !== null) return null;
  const risePx = bobber.value === null ? 0 : track.corner.y - corner.y;
  const isShaken = look.viewMove.x !== 0 || look.viewMove.y !== 0;
  const glimpse = { shown, changed: motion?.count ?? null, risePx, elapsedMs };
  if (track.settled && !isShaken && hasDucked(track, stirring, glimpse))
    return {
      ducked: true,
      shown,
      usuallyShown: track.showing.usual,
      diffCurr: glimpse.changed,
      usualDiff: stirring.usual,
    };
  if (bobber.value !== null) noteGlimpse(track, stirring, glimpse);
  return null;
}

function onFollow(turn: Turn, track: Track, bobber: Reading, look: Following, ms: number): void {
  const { state, settings } = turn;
  const elapsedMs = ms - track.lookedMs;
  track.lookedMs = ms;
  if (look.searched) state.search = { ...state.search, count: state.search.count + 1, lastMs: ms };
  if (look.motion && state.phase === 'monitoring') noteMotion(track, look.motion, ms, settings);
  const ducking = duckingIn(turn, track, bobber, look, elapsedMs);
  if (bobber.value === null) track.missingSinceMs ??= ms;
  else noteSighting(track, { ...look, score: bobber.score }, ms, settings);

  if (state.phase === 'monitoring') monitor(turn, track, ms, elapsedMs, ducking, look.shown);
  else if (track.settled) fire(turn, { name: 'acquired' });
  else if (ms - (track.missingSinceMs ?? ms) >= LANDING_LOST_MS) state.track = null;
}

/** `ms` is when the frame's pixels were taken. */
export function onFrame(turn: Turn, bobber: Reading, ms: number): void {
  const look = bobber.detail as unknown as BobberDetail | undefined;
  const { track } = turn.state;
  if (look?.kind === 'search') onSearch(turn, bobber, look, ms);
  else if (look && track && turn.state.phase !== 'cooldown') onFollow(turn, track, bobber, look, ms);
  else if (look && track?.dip) {
    noteSighting(track, { ...look, score: track.clarity }, ms, turn.settings);
    deepenBite(turn.state.habits, track, track.dip);
  }
}

/** A sign counts only once it has been absent, so that one which is left over from the last bite is not the next. */
export function onSign(turn: Turn, { value, region }: Reading): void {
  const { state } = turn;
  if (value !== null) {
    state.signPlace = centreOf(region);
    state.phaseSinceMs ??= state.nowMs;
    fire(turn, { name: 'bite', evidence: { bySign: true } });
  } else if (state.phaseSinceMs === null) fire(turn, { name: 'firstCast' });
  else if (phaseAgeMs(turn) >= turn.settings.settleMs) fire(turn, { name: 'acquired' });
}
