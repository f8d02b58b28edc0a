import {
  type Command,
  changedShare,
  copyState,
  isBlank,
  type Observation,
  type PageEvent,
  type Reading,
  type Transition,
} from '../../../api/index.ts';
import { changeScreen, endGame, giveUp, losePage, warn, weighDoubt } from './games.ts';
import { countTimeSeen, watchForGap } from './gaps.ts';
import { IN_GAME } from './screens.ts';
import type { MonitorSettings } from './settings.ts';
import type { MonitorState, Turn } from './state.ts';
import { finishStats, followStats } from './stats/settle.ts';

/** Capturing the whole canvas costs far more than the templates' regions, so it is done only this often. */
const SURVEY_INTERVAL_MS = 2000;
const SURVEYS_PER_DEADLINE = 4;

const seconds = (ms: number): string => `${ms / 1000} s`;

function confirmScreen(turn: Turn, { value, score }: Reading, takenMs: number): void {
  const { settings, state } = turn;
  const screen = value as string | null;
  state.unknownFrames = screen === null ? state.unknownFrames + 1 : 0;
  if (state.unknownFrames === settings.unknownFrames)
    warn(turn, `the screen has been unknown for ${settings.unknownFrames} frames`);
  if (screen === state.screen) {
    state.pending = null;
    return;
  }
  if (!state.pending || state.pending.screen !== screen) state.pending = { screen, sinceMs: takenMs, frames: 0 };
  if (++state.pending.frames < settings.confirmFrames) return;
  const ms = state.pending.sinceMs;
  state.pending = null;
  changeScreen(turn, { from: state.screen, to: screen, ms, confidence: screen === null ? 0 : score });
}

function followActivity(turn: Turn, picture: string): void {
  const { settings, state } = turn;
  const { game, nowMs } = state;
  state.surveyedMs = nowMs;
  if (!game) return;
  game.blankSinceMs = state.unknownFrames > 0 && isBlank(picture) ? (game.blankSinceMs ?? nowMs) : null;
  // A pause menu that comes and goes is no sign of life in the game.
  if (state.screen !== IN_GAME || state.pending) return;
  if (game.picture === null) game.picture = picture;
  const hasMoved = changedShare(game.picture, picture) >= settings.leastActivity;
  weighDoubt(turn, game, picture, hasMoved ? Math.min(game.idleMs, SURVEY_INTERVAL_MS) : 0);
  if (!hasMoved) return;
  game.picture = picture;
  game.idleMs = 0;
}

function followPage(turn: Turn, event: PageEvent): void {
  if (event === 'crashed' || event === 'closed') losePage(turn, 'crashed', `the page ${event}`);
  if (event === 'reloaded') losePage(turn, 'abandoned', 'the page was reloaded');
}

function stop(turn: Turn, reason: string): void {
  finishStats(turn, false);
  if (turn.state.game) endGame(turn, 'cancelled', reason);
  turn.state.stopped = true;
  turn.effects.push({ kind: 'stop', reason });
}

function obey(turn: Turn, { name, reason }: Command): void {
  if (name === 'stop') stop(turn, typeof reason === 'string' ? reason : 'the operator stopped it');
  else if (!['reload', 'pause', 'resume'].includes(name))
    turn.effects.push({ kind: 'event', name: 'refused', value: `"${name}" is not a command; use reload or stop` });
}

/** Runs on every input, so deadlines fire whether or not frames come. */
function checkDeadlines(turn: Turn): void {
  const { maxGameMs, stuckAfterMs, crashAfterMs, stopAfterGames = Number.POSITIVE_INFINITY } = turn.settings;
  const { state } = turn;
  const { game, nowMs, blindSinceMs, surveyedMs } = state;
  const hasLasted = (sinceMs: number | null, ms: number): boolean => sinceMs !== null && nowMs - sinceMs >= ms;
  const surveyMs = Math.min(SURVEY_INTERVAL_MS, Math.min(stuckAfterMs, crashAfterMs) / SURVEYS_PER_DEADLINE);
  watchForGap(turn);
  if (hasLasted(surveyedMs, surveyMs)) state.surveyedMs = null;
  if (state.stats && hasLasted(state.stats.sinceMs, turn.settings.stats?.waitMs ?? 0)) finishStats(turn, false);
  if (game) {
    if (hasLasted(blindSinceMs, crashAfterMs))
      giveUp(turn, 'crashed', `no frame could be captured for ${seconds(crashAfterMs)}`);
    else if (hasLasted(game.blankSinceMs, crashAfterMs))
      giveUp(turn, 'crashed', `the screen was blank for ${seconds(crashAfterMs)}`);
    else if (hasLasted(game.startedMs, maxGameMs)) giveUp(turn, 'timeout', `it ran for ${seconds(maxGameMs)}`);
    else if (game.idleMs >= stuckAfterMs) giveUp(turn, 'stuck', `nothing moved for ${seconds(stuckAfterMs)} of play`);
  }
  if (state.gameCount >= stopAfterGames && !state.stats) stop(turn, `game ${state.gameCount} was the last`);
}

function observe(turn: Turn, observation: Observation): void {
  const { state } = turn;
  switch (observation.kind) {
    case 'frame': {
      const { readings, ms, ageMs } = observation;
      state.blindSinceMs = null;
      countTimeSeen(turn);
      if (readings.screen.value !== null) state.hasBars = readings.screen.detail?.insideBars !== undefined;
      followStats(turn, readings, ms - ageMs);
      confirmScreen(turn, readings.screen, ms - ageMs);
      const picture = readings.screen.detail?.picture;
      if (typeof picture === 'string') followActivity(turn, picture);
      else if (state.game && state.unknownFrames === 0) state.game.blankSinceMs = null;
      // Footage that lacks the activity region cannot show that nothing moves.
      if (state.game?.picture === null) state.game.idleMs = 0;
      return;
    }
    case 'captureFailed':
      state.blindSinceMs ??= observation.ms;
      return;
    case 'page':
      followPage(turn, observation.event);
      return;
    case 'command':
      obey(turn, observation.command);
  }
}

export function step(
  settings: MonitorSettings,
  before: MonitorState,
  observation: Observation,
): Transition<MonitorState> {
  if (before.stopped) return { state: before, effects: [] };
  const state = copyState(before);
  const turn: Turn = { settings, state, effects: [] };
  state.nowMs = observation.ms;
  observe(turn, observation);
  if (!state.stopped) checkDeadlines(turn);
  return { state, effects: turn.effects };
}
