import {
  copyState,
  type Observation,
  type Pace,
  type PageEvent,
  type Reading,
  type Transition,
} from '../../../api/index.ts';
import { watchScoreboards } from './balances.ts';
import { driveMouse } from './betting.ts';
import { giveUpOnLateResult, takeClickResult } from './clicks.ts';
import { obey } from './commands.ts';
import { trackButton } from './confirm-button.ts';
import { decide, dueBet } from './decisions.ts';
import { BOXES, SIDES, stakeField } from './layout.ts';
import { checkLimits, finishStopping, requestStop } from './limits.ts';
import { distrustChoices } from './placing.ts';
import { checkProgress } from './progress.ts';
import { followRounds } from './rounds.ts';
import { trackStake } from './stake.ts';
import type { Config, FrameTurn, Table, TablesState, Turn } from './state.ts';

const USUAL_INTERVAL_MS = 200;
const CLOSING_INTERVAL_MS = 100;
const CLOSING_SECONDS = 6;
/** Slow enough to spare a busy machine, and quick enough to see a new round with seconds left to bet. */
const SLOWEST_INTERVAL_MS = 400;
/** A table is redrawn as its round starts, so for this long a change is not taken for the confirm button. */
const ROUND_OPENING_MS = 400;

export function pace({ tables }: TablesState): Pace {
  const closing = tables.some(({ countdown }) => countdown.value !== null && countdown.value <= CLOSING_SECONDS);
  const betting = tables.filter(
    (table) => table.choice || (dueBet(table) && (table.countdown.value ?? 0) > table.countdown.closedAt),
  );
  // Each bet needs two frames of the mouse's time, so a queue of tables is served at the quicker rate.
  const intervalMs = closing || betting.length > 1 ? CLOSING_INTERVAL_MS : USUAL_INTERVAL_MS;
  return { intervalMs, slowestMs: betting.length > 0 ? intervalMs : SLOWEST_INTERVAL_MS };
}

export function step(
  { settings, layout }: Config,
  before: TablesState,
  observation: Observation,
): Transition<TablesState> {
  const state = copyState(before);
  const turn: Turn = { settings, layout, state, ms: observation.ms, effects: [] };
  state.startMs ??= turn.ms;
  takeObservation(turn, observation);
  giveUpOnLateResult(turn);
  checkLimits(turn);
  for (const index of state.tables.keys()) decide(turn, index);
  if (state.run !== 'stopped' && (observation.kind === 'frame' || observation.kind === 'actionResult'))
    driveMouse(turn);
  finishStopping(turn);
  return { state, effects: turn.effects };
}

function takeObservation(turn: Turn, observation: Observation): void {
  if (observation.kind === 'frame') {
    const { settings, layout, state, ms, effects } = turn;
    takeFrame({
      settings,
      layout,
      state,
      ms,
      effects,
      takenMs: ms - observation.ageMs,
      readings: observation.readings,
    });
  } else if (observation.kind === 'actionResult') takeClickResult(turn, observation.id, observation.status);
  else if (observation.kind === 'command') obey(turn, observation.command);
  else if (observation.kind === 'page') takePageEvent(turn, observation.event);
}

function takePageEvent(turn: Turn, event: PageEvent): void {
  turn.state.pageReady = event === 'ready';
  if (event === 'ready') return;
  if (event !== 'moved') distrustChoices(turn);
  for (const table of turn.state.tables) {
    table.inSight = false;
    Object.assign(table.countdown, { last: null, agreed: false });
    Object.assign(table.button, { changedFrames: 0, matchedFrames: 0, emptyFrames: 0 });
  }
}

function unreadAfter({ value, source }: Reading, unread: number): number {
  return value === null || source === 'ocr' ? unread + 1 : 0;
}

function takeFrame(turn: FrameTurn): void {
  const { state, readings, takenMs } = turn;
  const sinceLastFrameMs = takenMs - (state.frameMs ?? takenMs);
  state.frameMs = takenMs;
  state.frameCount++;
  const reached = watchScoreboards(turn);
  if (reached) requestStop(turn, reached);
  for (const [index, layout] of turn.layout.tables.entries()) {
    const table = state.tables[index];
    table.unread = BOXES.map((box, at) =>
      layout[box] ? unreadAfter(readings[layout[box].name], table.unread[at]) : 0,
    );
    followRounds(turn, index);
    if (table.stakes) for (const side of SIDES) trackStake(table.stakes[side], readings[stakeField(layout, side)]);
    else if (layout.buttons)
      trackButton(table.button, readings[layout.confirmField], takenMs, buttonPhase(table, takenMs));
  }
  checkProgress(turn, sinceLastFrameMs);
}

function buttonPhase({ choice, round, countdown }: Table, ms: number): 'knownEmpty' | 'idle' | 'choosing' {
  if (choice) return 'choosing';
  return !round || countdown.value === 0 || ms < round.startMs + ROUND_OPENING_MS ? 'knownEmpty' : 'idle';
}
