import { Random } from '../../core/random.ts';
import { type Card, dealHands, handTotal } from './hands.ts';
import type { Settings } from './options.ts';
import type { Button, Result, RoundRecord, Side } from './record.ts';
import { countsAfter, Dealer, type Notice, type Round, STREAM, WINNING_SIDE } from './rounds.ts';
import { TableClock } from './table-clock.ts';

export const STAKE = 100;

/** What the player has done in a round, from `ms` on the table's clock. */
interface Play {
  ms: number;
  chipHeld: boolean;
  choice: Side | null;
  staked: Record<Side, number>;
}

interface PlayedRound extends Round {
  plays: Play[];
  cards?: Card[];
}

const UNPLAYED: Play = { ms: 0, chipHeld: false, choice: null, staked: { blue: 0, red: 0 } };

/** One table at one moment. */
export interface TableView extends Omit<Play, 'ms'> {
  table: number;
  round: Round;
  tableMs: number;
  timer: number;
  /** Set while a notice is over the timer. */
  cover: Notice['cover'] | null;
  /** The number in each box, or null for an empty one. */
  blue: number | null;
  red: number | null;
  /** Set once the round is decided. */
  result: Result | null;
}

export function payoutFor(side: Side, result: Result): number {
  return result === 'T' ? 0 : WINNING_SIDE[result] === side ? STAKE : -STAKE;
}

/** The side on which a press that the game takes places a bet, if it does. */
export function sideStaked({ oneClick }: Settings, button: Button, choice: Side | null): Side | null {
  if (button === 'confirm') return choice;
  return oneClick && (button === 'blue' || button === 'red') ? button : null;
}

/** Every `ms` that it is given or gives back is game time. */
export class Table {
  readonly number: number;
  readonly clock: TableClock = new TableClock();
  readonly #settings: Settings;
  readonly #dealer: Dealer;
  #rounds: PlayedRound[];
  /** The running total of payouts, from each time on the table's clock. */
  #winnings: { ms: number; total: number }[] = [{ ms: Number.NEGATIVE_INFINITY, total: 0 }];

  constructor(settings: Settings, number: number) {
    this.number = number;
    this.#settings = settings;
    this.#dealer = new Dealer(settings, number);
    this.#rounds = [Object.assign(this.#dealer.first(), { plays: [] })];
  }

  viewAt(ms: number): TableView {
    const tableMs = this.clock.tableMs(ms);
    const round = this.#rounds[this.#indexAt(tableMs)];
    const play = round.plays.findLast((candidate) => candidate.ms <= tableMs) ?? UNPLAYED;
    const timer = Math.max(0, Math.ceil((round.zeroMs - tableMs) / 1000));
    const { blue, red } = this.#boxes(round, tableMs);
    const { notice } = round;
    return {
      table: this.number,
      round,
      tableMs,
      timer,
      cover: notice && notice.fromMs <= tableMs && tableMs < notice.toMs ? notice.cover : null,
      blue,
      red,
      result: tableMs >= round.resultMs ? round.result : null,
      chipHeld: timer > 0 && play.chipHeld,
      choice: timer > 0 ? play.choice : null,
      staked: play.staked,
    };
  }

  /** Returns whether the game took the press. */
  press(ms: number, button: Button): boolean {
    const { round, tableMs, timer, chipHeld, choice, staked } = this.viewAt(ms);
    if (timer === 0 || this.clock.isFrozen(ms)) return false;
    const play: Play = { ms: tableMs, chipHeld: false, choice: null, staked };
    if (button === 'chip') {
      Object.assign(play, { chipHeld: true, choice });
    } else if (button === 'blue' || button === 'red') {
      if (this.#settings.chip && !chipHeld) return false;
      if (!this.#settings.oneClick) Object.assign(play, { chipHeld, choice: button });
    } else if (!choice) {
      return false;
    }
    const side = sideStaked(this.#settings, button, choice);
    if (side) {
      play.staked = { ...staked, [side]: staked[side] + STAKE };
      this.#winnings.push({
        ms: round.resultMs,
        total: this.#totalAt(round.resultMs) + payoutFor(side, round.result),
      });
    }
    (round as PlayedRound).plays.push(play);
    return true;
  }

  winningsAt(ms: number): number {
    return this.#totalAt(this.clock.tableMs(ms));
  }

  cardsOf(round: Round): Card[] {
    const played = round as PlayedRound;
    played.cards ??= dealHands(new Random(this.#settings.seed, STREAM.hand, this.number, round.number), round);
    return played.cards;
  }

  /** The rounds that overlap the span, as far back as they are remembered. */
  roundsBetween(fromMs: number, toMs: number): Round[] {
    const indexAt = (ms: number): number => this.#indexAt(Math.max(this.clock.tableMs(ms), this.#rounds[0].startMs));
    return this.#rounds.slice(indexAt(fromMs), indexAt(toMs) + 1);
  }

  /** Every time in a round at which a number or a button can change. */
  changeTimes(round: Round): number[] {
    const ticks = Array.from({ length: round.timerStart + 1 }, (_, second) => round.startMs + second * 1000);
    const notice = round.notice ? [round.notice.fromMs, round.notice.toMs] : [];
    const cards = this.cardsOf(round).map((card) => card.shownMs);
    const plays = (round as PlayedRound).plays.map((play) => play.ms);
    return [...ticks, ...notice, ...cards, ...plays].map((ms) => this.clock.gameMs(ms));
  }

  recordOf({ number, timerStart, startMs, zeroMs, resultMs, endMs, result, reset }: Round): RoundRecord {
    const reached = (tableMs: number): number | null => {
      const ms = this.clock.gameMs(tableMs);
      return Number.isFinite(ms) ? ms : null;
    };
    const times = { zeroMs: reached(zeroMs), resultMs: reached(resultMs), endMs: reached(endMs) };
    return {
      table: this.number,
      round: number,
      timerStart,
      startMs: this.clock.gameMs(startMs),
      ...times,
      result,
      reset,
    };
  }

  forgetBefore(ms: number): void {
    this.#rounds = this.#rounds.slice(this.#indexAt(Math.max(this.clock.tableMs(ms), this.#rounds[0].startMs)));
    const { startMs } = this.#rounds[0];
    this.#winnings = this.#winnings.slice(this.#winnings.findLastIndex((entry) => entry.ms <= startMs));
    this.clock.forgetBefore(this.clock.gameMs(startMs));
  }

  #totalAt(tableMs: number): number {
    return this.#winnings.findLast((entry) => entry.ms <= tableMs)?.total ?? 0;
  }

  #boxes(round: Round, tableMs: number): Record<Side, number | null> {
    if (this.#settings.scoring === 'wins') return tableMs < round.resultMs ? round.counts : countsAfter(round);
    const shown = tableMs < round.zeroMs ? [] : this.cardsOf(round).filter((card) => card.shownMs <= tableMs);
    return { blue: handTotal(shown, 'blue'), red: handTotal(shown, 'red') };
  }

  #indexAt(tableMs: number): number {
    const rounds = this.#rounds;
    if (!(tableMs >= rounds[0].startMs && Number.isFinite(tableMs))) {
      throw new RangeError(
        `Table ${this.number} has no round at ${tableMs} ms: its first begins at ${rounds[0].startMs}.`,
      );
    }
    while (rounds[rounds.length - 1].endMs <= tableMs) {
      rounds.push(Object.assign(this.#dealer.after(rounds[rounds.length - 1]), { plays: [] }));
    }
    return rounds.findLastIndex((round) => round.startMs <= tableMs);
  }
}
