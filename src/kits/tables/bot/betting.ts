import { isScoreInSight } from './balances.ts';
import { click } from './clicks.ts';
import {
  expectButton,
  forgetButton,
  isButtonGone,
  isButtonShown,
  isSomethingShown,
  isUnsettled,
} from './confirm-button.ts';
import { isStalled, showsOpen } from './countdown.ts';
import { dueBet, settleBet } from './decisions.ts';
import { alert } from './events.ts';
import { bettingHold } from './limits.ts';
import { COLOUR_OF } from './patterns.ts';
import { awaitPlacing, reconsiderStayed } from './placing.ts';
import { scoringOf } from './scoring.ts';
import { beforeZeroMs, deadlineMs, hasWaitedOut, mayClick, type Seat } from './seat.ts';
import { expectStake } from './stake.ts';
import { type Bet, type Choice, sameScores, type Turn } from './state.ts';

/** A choice is begun only with time left to see the button in two frames and confirm. */
const TIME_TO_CONFIRM_MS = 400;
/** A timer that is unread for longer than this is no longer waited out. */
const UNREAD_TIMER_WAIT_MS = 1500;
const MOST_ATTEMPTS = 3;
const MOST_CANCELS = 3;

/** Gives the mouse to one table: the one in the middle of a choice, or else the one whose time runs out first. */
export function driveMouse(turn: Turn): void {
  const { state } = turn;
  const seats = seatsByDeadline(turn);
  if (seats.length === 0) return;
  if (!state.pageReady || turn.ms - seats[0].seenMs > turn.settings.timing.staleFrameMs) {
    const reason = state.pageReady ? 'the picture was stale' : 'the page was not ready';
    for (const bet of state.tables.map(dueBet)) if (bet) bet.reason = reason;
    return;
  }
  for (const seat of seats) {
    if (seat.table.choice && state.click?.table !== seat.index) continueChoice(seat, seat.table.choice);
  }
  if (state.tables.some(({ choice }) => choice?.side && choice.stage !== 'confirmed')) return;
  for (const seat of seats) if (!seat.table.choice && mayClick(seat)) beginChoice(seat);
}

function seatsByDeadline(turn: Turn): Seat[] {
  const { tables, frameMs: seenMs } = turn.state;
  const seats: Seat[] = [];
  for (const [index, table] of tables.entries()) {
    const { buttons } = turn.layout.tables[index];
    if (buttons && seenMs !== null && (table.choice || dueBet(table)))
      seats.push({ turn, index, table, buttons, seenMs });
  }
  return seats.sort((a, b) => a.table.countdown.closesMs - b.table.countdown.closesMs);
}

/** The deadline, if the newest frame bears it out and it has not passed. */
function recheckTimer(seat: Seat): number | null {
  return showsOpen(seat.table.countdown, seat.seenMs) && seat.turn.ms < deadlineMs(seat) ? deadlineMs(seat) : null;
}

/** The bet that the table may go on with now. */
function allowedBet({ turn, index, table }: Seat): Bet | null {
  const bet = dueBet(table);
  const hold = table.paused ? 'the table was paused' : bettingHold(turn, index);
  if (bet && hold) bet.reason = hold;
  return hold ? null : bet;
}

/** Counts that are changing might be about to undo the decision. */
function countsAreSteady({ turn, index, table: { scores, lastScores } }: Seat): boolean {
  return (
    scoringOf(turn, index) !== 'wins' || (scores !== null && lastScores !== null && sameScores(scores, lastScores))
  );
}

function beginChoice(seat: Seat): void {
  const { turn, index, table, buttons } = seat;
  const bet = allowedBet(seat);
  const byMs = recheckTimer(seat);
  if (!bet || byMs === null || turn.ms + TIME_TO_CONFIRM_MS > byMs) return;
  if (!countsAreSteady(seat) || !isScoreInSight(turn, index) || isUnsettled(table.button)) return;
  if (bet.attempts >= MOST_ATTEMPTS) {
    settleBet(turn, index, bet, 'notPlaced', bet.reason);
    // The game may have changed its button.
    forgetButton(table.button);
    return;
  }
  // A later attempt keeps the first one's empty look, as that one's button may have come late.
  if (bet.attempts === 0) expectButton(table.button);
  table.choice = { stage: 'staked', side: bet.side, clickedMs: turn.ms, cancels: 0 };
  if (buttons.chip) click(turn, index, 'chip', buttons.chip, byMs);
  else clickSide(seat, bet, byMs);
}

function send({ turn }: Seat, bet: Bet, reason: string): void {
  Object.assign(bet, { status: 'sent', reason });
  turn.state.betCount++;
}

function clickSide(seat: Seat, bet: Bet, byMs: number): void {
  const { turn, index, table, buttons } = seat;
  const side = COLOUR_OF[bet.side];
  click(turn, index, table.stakes ? 'bet' : 'choose', buttons[side], byMs);
  if (!table.stakes) return;
  expectStake(table.stakes[side]);
  if (!table.stakes[side].before) bet.isUnseeable = true;
  send(seat, bet, 'no stake was seen to appear on its button');
}

function continueChoice(seat: Seat, choice: Choice): void {
  if (choice.stage === 'confirmed') {
    awaitPlacing(seat, choice);
    return;
  }
  if (choice.side && !pressOn(seat, choice)) choice.side = null;
  if (!choice.side) withdraw(seat, choice);
}

/** Makes the next click toward the bet, or waits. False when the choice must be given up. */
function pressOn(seat: Seat, choice: Choice): boolean {
  const { turn, index, table, buttons } = seat;
  const bet = allowedBet(seat);
  if (bet?.side !== choice.side) return false;
  if (choice.stage === 'chosen' && !(seat.seenMs >= choice.clickedMs && isButtonShown(table.button))) {
    bet.reason = 'the confirm button did not appear';
    return !hasWaitedOut(seat, choice);
  }
  const landByMs = recheckTimer(seat);
  if (landByMs === null || !countsAreSteady(seat)) {
    bet.reason = 'the timer ran down or could not be read';
    return turn.ms < deadlineMs(seat) && seat.seenMs - table.countdown.aliveMs < UNREAD_TIMER_WAIT_MS;
  }
  if (!mayClick(seat) || !isScoreInSight(turn, index)) return true;
  if (choice.stage === 'staked' || !buttons.confirm) {
    clickSide(seat, bet, landByMs);
  } else {
    click(turn, index, 'confirm', buttons.confirm, landByMs);
    send(seat, bet, 'the confirm button was not seen to go');
  }
  return true;
}

/** Cancels what is showing. With nothing showing there is nothing to cancel, and a click would be blind. */
function withdraw(seat: Seat, choice: Choice): void {
  const { turn, index, table, buttons, seenMs } = seat;
  const { countdown, button } = table;
  const waitedOut = hasWaitedOut(seat, choice);
  const gone = isButtonGone(button) && (waitedOut || choice.stage === 'cancelled');
  if (gone) reconsiderStayed(seat, choice);
  if (gone || choice.stage === 'staked' || countdown.value === 0 || table.stakes) {
    table.choice = null;
    return;
  }
  if (!buttons.cancel || seenMs < choice.clickedMs || (choice.stage === 'cancelled' && !waitedOut)) return;
  const landByMs = beforeZeroMs(seat);
  const reachable = table.inSight && !isStalled(countdown, countdown.heldMs) && turn.ms < landByMs;
  if (choice.cancels < MOST_CANCELS) {
    if (reachable && isSomethingShown(button) && mayClick(seat)) click(turn, index, 'cancel', buttons.cancel, landByMs);
  } else if (choice.cancels++ === MOST_CANCELS) {
    // The choice is kept until the round ends, so that no other is piled on top of it.
    alert(turn, 'a choice could not be cancelled', index);
  }
}
