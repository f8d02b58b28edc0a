import type { Random } from '../../core/random.ts';
import type { Result, Side } from './record.ts';
import type { Round } from './rounds.ts';

export interface Card {
  side: Side;
  /** Its place in the hand, from 0. */
  place: number;
  /** 1 is an ace and 13 a king. */
  rank: number;
  suit: number;
  /** When it lies face up, on the table's clock. */
  shownMs: number;
}

const SIDES: Side[] = ['blue', 'red'];

/** The last digit of the sum, with tens and pictures worth nothing. Null for a side with no card. */
export function handTotal(cards: Card[], side: Side): number | null {
  const hand = cards.filter((card) => card.side === side);
  return hand.length === 0 ? null : hand.reduce((sum, { rank }) => sum + (rank < 10 ? rank : 0), 0) % 10;
}

function resultOf(cards: Card[]): Result {
  const lead = (handTotal(cards, 'red') ?? 0) - (handTotal(cards, 'blue') ?? 0);
  return lead === 0 ? 'T' : lead > 0 ? 'B' : 'P';
}

/** Two cards each, then a third for a side on 5 or less, unless either has 8 or 9. */
function drawCards(random: Random): Card[] {
  const cards: Card[] = [];
  const draw = (side: Side, place: number): void => {
    cards.push({ side, place, rank: random.integer(1, 13), suit: random.integer(0, 3), shownMs: 0 });
  };
  for (const place of [0, 1]) for (const side of SIDES) draw(side, place);
  const totals = SIDES.map((side) => handTotal(cards, side) ?? 0);
  for (const [index, side] of SIDES.entries()) if (Math.max(...totals) < 8 && totals[index] <= 5) draw(side, 2);
  return cards;
}

/** Cards that give the round's result, with the last one turned at its `resultMs`. */
export function dealHands(random: Random, { result, zeroMs, resultMs }: Round): Card[] {
  let cards = drawCards(random);
  while (resultOf(cards) !== result) cards = drawCards(random);
  const stepMs = (resultMs - zeroMs) / cards.length;
  return cards.map((card, index) => ({ ...card, shownMs: Math.round(zeroMs + (index + 1) * stepMs) }));
}
