// What became of the click that should have placed a bet. That click is never sent twice.
import { isButtonGone, isSameButton, isSomethingShown, proveButton } from './confirm-button.ts';
import { isStalled } from './countdown.ts';
import { settleBet } from './decisions.ts';
import { alert } from './events.ts';
import { COLOUR_OF } from './patterns.ts';
import { beforeZeroMs, hasWaitedOut, type Seat } from './seat.ts';
import { isStakeShown, type StakeWatch } from './stake.ts';
import type { Bet, Choice, Turn } from './state.ts';

const STAYED = 'the confirm button stayed';

function awaitStake({ turn, index, table, seenMs }: Seat, choice: Choice, bet: Bet, stake: StakeWatch): void {
  const isShown = seenMs >= choice.clickedMs && table.inSight && table.countdown.value !== 0 && isStakeShown(stake);
  if (!isShown && seenMs - choice.clickedMs <= turn.settings.timing.buttonWaitMs) return;
  settleBet(turn, index, bet, isShown ? 'placed' : 'unseen', isShown ? null : bet.reason);
  table.choice = null;
}

function awaitButtonGoing(seat: Seat, choice: Choice, bet: Bet): void {
  const { turn, index, table, seenMs } = seat;
  const { button, countdown } = table;
  if (isButtonGone(button) && table.inSight) {
    // At zero the button goes whether or not the bet was taken.
    const inTime = button.emptySinceMs < beforeZeroMs(seat);
    settleBet(turn, index, bet, inTime ? 'placed' : 'unseen', inTime ? null : bet.reason);
    if (inTime) proveButton(button);
    table.choice = null;
  } else if (hasWaitedOut(seat, choice) && isSomethingShown(button) && !isStalled(countdown, seenMs)) {
    const isSure = isSameButton(button);
    const reason = isSure ? STAYED : bet.reason;
    settleBet(turn, index, bet, isSure ? 'notPlaced' : 'unseen', reason);
    const saved = isSure
      ? `${STAYED} after its click, so the bet is saved as not placed`
      : `${reason}, so the bet is saved as perhaps placed`;
    alert(turn, saved, index);
    Object.assign(choice, { stage: 'chosen', side: null });
  }
}

export function awaitPlacing(seat: Seat, choice: Choice): void {
  const { table } = seat;
  const bet = table.round?.bet;
  if (bet?.status !== 'sent') Object.assign(choice, { stage: 'chosen', side: null });
  else if (table.stakes) awaitStake(seat, choice, bet, table.stakes[COLOUR_OF[bet.side]]);
  else awaitButtonGoing(seat, choice, bet);
}

/** A button that stayed, and then went uncancelled with time left, may have been a slow game taking the bet. */
export function reconsiderStayed(seat: Seat, { cancels }: Choice): void {
  const { turn, index, table } = seat;
  const bet = table.round?.bet;
  if (bet?.reason === STAYED && cancels === 0 && table.button.emptySinceMs < beforeZeroMs(seat))
    settleBet(turn, index, bet, 'unseen', 'the confirm button went late');
}

/** A page that was loaded again may or may not keep its open choices, and no longer shows what became of a confirm. */
export function distrustChoices(turn: Turn): void {
  for (const [index, { round, choice }] of turn.state.tables.entries()) {
    if (round?.bet?.status === 'sent') {
      settleBet(turn, index, round.bet, 'unseen', 'the page was lost before the bet was seen to be taken');
    }
    if (choice) choice.side = null;
  }
}
