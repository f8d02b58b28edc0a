import { type ActionStatus, centreOf, type Rect } from '../../../api/index.ts';
import { settleBet } from './decisions.ts';
import { alert } from './events.ts';
import type { Choice, ClickKind, Turn } from './state.ts';

/** A click that has waited this long was decided on a picture too old to trust. */
const CLICK_LIFE_MS = 1000;
/** How long past its expiry a click's result is still waited for. */
const RESULT_WAIT_MS = 1000;
const RETRY_PAUSE_MS = 400;

export const WATCH_ONLY = 'watch only';

const STAGE_AFTER: Record<ClickKind, Choice['stage']> = {
  chip: 'staked',
  choose: 'chosen',
  bet: 'confirmed',
  confirm: 'confirmed',
  cancel: 'cancelled',
};
const UNSENT_REASONS = { blocked: 'the canvas was covered or had moved', expired: 'the click came too late' };

/** Sends a click that must land by `byMs` or not at all. */
export function click(turn: Turn, index: number, kind: ClickKind, target: Rect, byMs: number): void {
  const id = ++turn.state.clickCount;
  const expiresMs = Math.min(byMs, turn.ms + CLICK_LIFE_MS);
  const label = `${turn.layout.tables[index].name} ${kind}`;
  turn.state.click = { id, table: index, kind, expiresMs };
  turn.effects.push({ kind: 'click', id, ...centreOf(target), expiresMs, label });
}

/** A click whose result never comes may or may not have landed, just like one that failed. */
export function giveUpOnLateResult(turn: Turn): void {
  const { click: awaited } = turn.state;
  if (awaited && turn.ms > awaited.expiresMs + RESULT_WAIT_MS) takeClickResult(turn, awaited.id, 'failed');
}

export function takeClickResult(turn: Turn, id: number, status: ActionStatus): void {
  const { state } = turn;
  if (state.click?.id !== id) return;
  const { table: index, kind } = state.click;
  state.click = null;
  if (status === 'watched') noteWatched(turn, index);
  else if (status === 'expired' || status === 'blocked') noteUnsent(turn, index, kind, status);
  else noteSent(turn, index, kind);
}

function noteWatched(turn: Turn, index: number): void {
  const table = turn.state.tables[index];
  table.choice = null;
  const bet = table.round?.bet;
  if (bet?.status !== 'due' && bet?.status !== 'sent') return;
  if (bet.status === 'due') turn.state.betCount++;
  turn.state.watchedCount = (turn.state.watchedCount ?? 0) + 1;
  settleBet(turn, index, bet, 'watched', WATCH_ONLY);
}

function noteSent(turn: Turn, index: number, kind: ClickKind): void {
  const { choice, round } = turn.state.tables[index];
  if (!choice) return;
  choice.stage = STAGE_AFTER[kind];
  choice.clickedMs = turn.ms;
  if (kind === 'cancel') choice.cancels++;
  if (kind === 'choose' && round?.bet) round.bet.attempts++;
}

/** The click never left, so it is safe to try again. */
function noteUnsent(turn: Turn, index: number, kind: ClickKind, status: keyof typeof UNSENT_REASONS): void {
  const table = turn.state.tables[index];
  const bet = table.round?.bet;
  table.restUntilMs = turn.ms + RETRY_PAUSE_MS;
  if (kind !== 'confirm' && kind !== 'cancel') table.choice = null;
  if (kind === 'cancel' || !bet) return;
  if (bet.status === 'sent') {
    bet.status = 'due';
    turn.state.betCount--;
  }
  bet.reason = UNSENT_REASONS[status];
  if (status !== 'blocked' || bet.wasBlocked) return;
  bet.wasBlocked = true;
  alert(turn, `no click was sent, as ${bet.reason}`, index);
}
