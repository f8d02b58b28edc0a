import { type ActionStatus, centreOf, type Rect } from '../../api/index.ts';
import { expectButton, isButtonGone, isButtonShown, isSomethingShown } from './confirm-button.ts';
import { CLOSED_AT, closesMs, isStalled } from './countdown.ts';
import { dueBet, settleBet } from './decisions.ts';
import { alert } from './events.ts';
import type { Buttons } from './layout.ts';
import { bettingHold } from './limits.ts';
import { COLOUR_OF } from './patterns.ts';
import type { Bet, Choice, ClickKind, FrameTurn, Table, Turn } from './state.ts';

/** A choice is begun only with time left to see the button in two frames and confirm. */
const TIME_TO_CONFIRM_MS = 600;
/** A click that has waited this long was decided on a picture too old to trust. */
const CLICK_LIFE_MS = 1000;
/** A timer that is unread for longer than this is no longer waited out. */
const UNREAD_TIMER_WAIT_MS = 1500;
const RETRY_PAUSE_MS = 400;
const MOST_ATTEMPTS = 3;
const MOST_CANCELS = 3;

/** The last moment at which a choose or confirm may land. */
function deadlineMs({ settings }: Turn, table: Table): number {
  return closesMs(table.countdown) - settings.timing.safetyMarginMs;
}

/** The deadline as this very frame bears it out, or null if the frame does not. */
function checkedDeadlineMs(turn: FrameTurn, table: Table): number | null {
  const { countdown } = table;
  const open = countdown.agreed && (countdown.value ?? 0) > CLOSED_AT && !isStalled(countdown, turn.takenMs);
  return open && turn.ms < deadlineMs(turn, table) ? deadlineMs(turn, table) : null;
}

/** The bet that the table may go on with now. */
function allowedBet(turn: FrameTurn, table: Table): Bet | null {
  const bet = dueBet(table);
  const hold = bettingHold(turn);
  if (bet && hold) bet.reason = hold;
  return hold || table.paused ? null : bet;
}

/** Counts that are changing might be about to undo the decision. */
function countsAreSteady({ settings }: Turn, { scores, lastScores }: Table): boolean {
  return settings.scoring === 'points' || (scores?.blue === lastScores?.blue && scores?.red === lastScores?.red);
}

function click(turn: Turn, index: number, kind: ClickKind, target: Rect, byMs: number): void {
  const id = ++turn.state.clickCount;
  const expiresMs = Math.min(byMs, turn.ms + CLICK_LIFE_MS);
  turn.state.click = { id, table: index, kind, expiresMs };
  turn.effects.push({
    kind: 'click',
    id,
    ...centreOf(target),
    expiresMs,
    label: `${turn.layout.tables[index].name} ${kind}`,
  });
}

/** Gives the mouse to one table: the one in the middle of a choice, or else the one whose time runs out first. */
export function driveMouse(turn: FrameTurn): void {
  const { state, settings } = turn;
  const stale = turn.ms - turn.takenMs > settings.timing.staleFrameMs;
  if (stale) for (const table of state.tables) Object.assign(dueBet(table) ?? {}, { reason: 'the picture was stale' });
  if (stale || !state.pageReady) return;

  const byDeadline = [...state.tables.keys()].sort(
    (a, b) => closesMs(state.tables[a].countdown) - closesMs(state.tables[b].countdown),
  );
  for (const index of byDeadline) if (state.click?.table !== index) continueChoice(turn, index);
  const mouseIsHeld = state.tables.some(
    ({ choice }) => choice?.stage === 'staked' || (choice?.stage === 'chosen' && choice.side),
  );
  if (!mouseIsHeld) for (const index of byDeadline) if (!state.click) beginChoice(turn, index);
}

function beginChoice(turn: FrameTurn, index: number): void {
  const table = turn.state.tables[index];
  const { buttons } = turn.layout.tables[index];
  const bet = table.choice ? null : allowedBet(turn, table);
  if (!bet || turn.ms < bet.notBeforeMs || !countsAreSteady(turn, table)) return;
  const deadline = checkedDeadlineMs(turn, table);
  if (deadline === null || turn.ms + TIME_TO_CONFIRM_MS > deadline) return;
  if (!buttons) {
    settleBet(turn, index, bet, 'notPlaced', 'the profile has no buttons');
  } else if (bet.attempts >= MOST_ATTEMPTS) {
    settleBet(turn, index, bet, 'notPlaced', bet.reason);
  } else if (turn.settings.confirmTemplate && table.button.matchedFrames > 0) {
    // Someone else's choice is open, and confirming it could bet on the wrong side.
    bet.attempts++;
    table.choice = { stage: 'chosen', side: null, clickedMs: 0, cancels: 0 };
  } else {
    expectButton(table.button);
    click(turn, index, buttons.chip ? 'chip' : 'choose', buttons.chip ?? buttons[COLOUR_OF[bet.side]], deadline);
    table.choice = { stage: 'staked', side: bet.side, clickedMs: turn.ms, cancels: 0 };
  }
}

function continueChoice(turn: FrameTurn, index: number): void {
  const table = turn.state.tables[index];
  const { choice } = table;
  const { buttons } = turn.layout.tables[index];
  if (!choice || !buttons || turn.takenMs < choice.clickedMs) return;
  const waitedOut = turn.takenMs - choice.clickedMs > turn.settings.timing.buttonWaitMs;
  if (choice.stage === 'confirmed') awaitPlacing(turn, index, waitedOut);
  else if (choice.stage === 'cancelled' && isButtonGone(table.button)) table.choice = null;
  else if (choice.stage === 'cancelled' && waitedOut) choice.stage = 'chosen';
  else if (choice.stage !== 'cancelled' && !turn.state.click) {
    if (choice.side && !pressOn(turn, index, buttons, waitedOut)) choice.side = null;
    if (!choice.side) withdraw(turn, index, buttons, waitedOut);
  }
}

/** Makes the next click toward the bet, or waits. False when the choice must be given up. */
function pressOn(turn: FrameTurn, index: number, buttons: Buttons, waitedOut: boolean): boolean {
  const table = turn.state.tables[index];
  const choice = table.choice as Choice;
  const bet = allowedBet(turn, table);
  if (!bet || bet.side !== choice.side) return false;
  if (choice.stage === 'chosen' && !isButtonShown(table.button)) {
    bet.reason = 'the confirm button did not appear';
    return !waitedOut && turn.ms < deadlineMs(turn, table);
  }
  const deadline = checkedDeadlineMs(turn, table);
  if (deadline === null || !countsAreSteady(turn, table)) {
    bet.reason = 'the timer ran down or could not be read';
    return turn.ms < deadlineMs(turn, table) && turn.takenMs - table.countdown.seenMs < UNREAD_TIMER_WAIT_MS;
  }
  if (choice.stage === 'staked') {
    expectButton(table.button);
    click(turn, index, 'choose', buttons[COLOUR_OF[bet.side]], deadline);
  } else {
    click(turn, index, 'confirm', buttons.confirm, deadline);
    bet.status = 'sent';
    turn.state.betCount++;
  }
  return true;
}

/** Cancels what is showing. With nothing showing there is nothing to cancel, and a click would be blind. */
function withdraw(turn: FrameTurn, index: number, buttons: Buttons, waitedOut: boolean): void {
  const table = turn.state.tables[index];
  const choice = table.choice as Choice;
  const { zeroMs } = table.countdown;
  if (choice.stage === 'staked' || turn.ms >= zeroMs || (waitedOut && isButtonGone(table.button))) {
    table.choice = null;
  } else if (choice.cancels >= MOST_CANCELS) {
    // The choice is kept until the round ends, so that no other is piled on top of it.
    if (choice.cancels++ === MOST_CANCELS) alert(turn, 'a choice could not be cancelled', index);
  } else if (isSomethingShown(table.button) && !isStalled(table.countdown, turn.takenMs)) {
    click(turn, index, 'cancel', buttons.cancel, zeroMs - turn.settings.timing.safetyMarginMs);
  }
}

/** The button going away is the only sign that the game took the bet. A confirm is never sent twice. */
function awaitPlacing(turn: FrameTurn, index: number, waitedOut: boolean): void {
  const table = turn.state.tables[index];
  const bet = table.round?.bet;
  if (bet?.status !== 'sent') {
    table.choice = null;
  } else if (isButtonGone(table.button) && table.button.emptySinceMs < table.countdown.zeroMs) {
    settleBet(turn, index, bet, 'placed', null);
    table.choice = null;
  } else if (waitedOut && table.button.emptyFrames !== 1) {
    settleBet(turn, index, bet, 'notPlaced', 'the confirm button stayed');
    alert(turn, 'the confirm button stayed after its click, so the bet is saved as not placed', index);
    Object.assign(table.choice as Choice, { stage: 'chosen', side: null });
  }
}

/** `unanswered`: no result came, so the click may or may not have landed. */
export function takeClickResult(turn: Turn, status: ActionStatus | 'unanswered'): void {
  const { state } = turn;
  if (!state.click) return;
  const { table: index, kind } = state.click;
  state.click = null;
  const table = state.tables[index];
  const bet = table.round?.bet;
  if (status === 'watched') {
    table.choice = null;
    if (bet?.status !== 'due') return;
    state.betCount++;
    settleBet(turn, index, bet, 'watched', 'watch only');
  } else if (status === 'expired' || status === 'blocked') {
    noteUnsent(turn, index, kind, status);
  } else if (table.choice) {
    table.choice.stage = ({ chip: 'staked', choose: 'chosen', confirm: 'confirmed', cancel: 'cancelled' } as const)[
      kind
    ];
    table.choice.clickedMs = turn.ms;
    if (kind === 'cancel') table.choice.cancels++;
    if (kind === 'choose' && bet) bet.attempts++;
    if (kind === 'confirm' && bet?.status === 'sent') bet.reason = 'the confirm button was not seen to go';
  }
}

/** The click never left, so it is safe to try again. */
function noteUnsent(turn: Turn, index: number, kind: ClickKind, status: 'expired' | 'blocked'): void {
  const table = turn.state.tables[index];
  const bet = table.round?.bet;
  if (kind === 'chip' || kind === 'choose') table.choice = null;
  if (kind === 'cancel' || !bet) return;
  if (kind === 'confirm' && bet.status === 'sent') {
    bet.status = 'due';
    turn.state.betCount--;
  }
  const reason = status === 'blocked' ? 'the canvas was covered or had moved' : 'the click came too late';
  if (status === 'blocked' && bet.notBeforeMs === 0) alert(turn, `no click was sent, as ${reason}`, index);
  Object.assign(bet, { reason, notBeforeMs: turn.ms + RETRY_PAUSE_MS });
}

/** A page that was loaded again has forgotten every open choice, and no longer shows what became of a confirm. */
export function forgetChoices(turn: Turn): void {
  for (const [index, table] of turn.state.tables.entries()) {
    const bet = table.round?.bet;
    if (bet?.status === 'sent')
      settleBet(turn, index, bet, 'notPlaced', 'the page was lost before the bet was seen to be taken');
    table.choice = null;
  }
}
