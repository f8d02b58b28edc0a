import { copyState, type Observation, type Pace, type PageEvent, type Transition } from '../../api/index.ts';
import { driveMouse, forgetChoices, takeClickResult } from './betting.ts';
import { obey } from './commands.ts';
import { newButtonWatch, trackButton } from './confirm-button.ts';
import { CLOSED_AT } from './countdown.ts';
import { decide, dueBet } from './decisions.ts';
import { BOXES } from './layout.ts';
import { checkLimits, finishStopping, watchScoreboard } from './limits.ts';
import { checkProgress } from './progress.ts';
import { followRounds } from './rounds.ts';
import type { Config, FrameTurn, Table, TablesState, Turn } from './state.ts';

const USUAL_INTERVAL_MS = 200;
const CLOSING_INTERVAL_MS = 100;
/** Slow enough to spare a busy machine, and quick enough to see a new round with seconds left to bet. */
const SLOWEST_INTERVAL_MS = 400;
/** How long past its expiry a click's result is still waited for. */
const RESULT_WAIT_MS = 1000;
/** A table is redrawn as its round starts, so for this long a change is not taken for the confirm button. */
const ROUND_OPENING_MS = 400;

export function pace({ tables }: TablesState): Pace {
  const closing = tables.some(({ countdown }) => countdown.value !== null && countdown.value <= CLOSED_AT);
  const intervalMs = closing ? CLOSING_INTERVAL_MS : USUAL_INTERVAL_MS;
  const betting = tables.some((table) => table.choice || (dueBet(table) && (table.countdown.value ?? 0) > CLOSED_AT));
  return { intervalMs, slowestMs: betting ? intervalMs : SLOWEST_INTERVAL_MS };
}

export function step(config: Config, before: TablesState, observation: Observation): Transition<TablesState> {
  const state = copyState(before);
  const turn: Turn = { ...config, state, ms: observation.ms, effects: [] };
  state.startMs ??= turn.ms;
  if (observation.kind === 'actionResult' && observation.id === state.click?.id)
    takeClickResult(turn, observation.status);
  if (state.click && turn.ms > state.click.expiresMs + RESULT_WAIT_MS) takeClickResult(turn, 'unanswered');
  if (observation.kind === 'command') obey(turn, observation.command);
  if (observation.kind === 'page') takePageEvent(turn, observation.event);

  const frameTurn =
    observation.kind === 'frame'
      ? { ...turn, takenMs: turn.ms - observation.ageMs, readings: observation.readings }
      : null;
  if (frameTurn) takeFrame(frameTurn);
  checkLimits(turn);
  for (const index of state.tables.keys()) decide(turn, index);
  if (frameTurn && state.run !== 'stopped') driveMouse(frameTurn);
  finishStopping(turn);
  return { state, effects: turn.effects };
}

function takePageEvent(turn: Turn, event: PageEvent): void {
  turn.state.pageReady = event === 'ready';
  if (event === 'ready' || event === 'moved') return;
  forgetChoices(turn);
  for (const table of turn.state.tables) {
    table.button = newButtonWatch();
    table.countdown.last = null;
  }
}

function takeFrame(turn: FrameTurn): void {
  const { state, readings, takenMs } = turn;
  const sinceLastFrameMs = takenMs - (state.frameMs ?? takenMs);
  state.frameMs = takenMs;
  state.frameCount++;
  watchScoreboard(turn);
  for (const [index, layout] of turn.layout.tables.entries()) {
    const table = state.tables[index];
    table.unread = BOXES.map((box, at) => {
      const { value, source } = readings[layout[box].name];
      return value === null || source === 'ocr' ? table.unread[at] + 1 : 0;
    });
    const roundBefore = table.roundCount;
    followRounds(turn, index);
    if (table.roundCount !== roundBefore) table.choice = null;
    checkProgress(turn, index, sinceLastFrameMs);
    if (layout.buttons)
      trackButton(table.button, readings[`${layout.name}.confirm`], takenMs, buttonPhase(table, takenMs));
  }
}

function buttonPhase({ choice, round, countdown }: Table, ms: number): 'knownEmpty' | 'idle' | 'choosing' {
  if (choice) return 'choosing';
  return !round || countdown.value === 0 || ms < round.startMs + ROUND_OPENING_MS ? 'knownEmpty' : 'idle';
}
