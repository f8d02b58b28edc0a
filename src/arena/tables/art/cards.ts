import { centreOf, growRect, type Point, type Rect } from '../../../core/geometry.ts';
import { drawText, fillBox, fillDisc, strokeBox } from '../../draw.ts';
import type { Context, Sprite } from '../../scene.ts';
import type { Card } from '../hands.ts';
import type { Side } from '../record.ts';
import type { TableView } from '../table.ts';

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
const SUITS = ['spade', 'heart', 'club', 'diamond'] as const;
const LONGEST_DEAL_MS = 600;
/** The share of a card's deal that it spends sliding. It turns over in the rest. */
const SLIDE_SHARE = 0.6;

/** Hands grow from the table's edges towards its middle. */
export function cardPlace(strip: Rect, side: Side, place: number): Rect {
  const width = Math.round(strip.height * 0.68);
  const inset = place * (width + 3);
  const x = side === 'blue' ? strip.x + inset : strip.x + strip.width - width - inset;
  return { x, y: strip.y, width, height: strip.height };
}

function fillPolygon(context: Context, corners: number[][]): void {
  context.beginPath();
  for (const [x, y] of corners) context.lineTo(x, y);
  context.fill();
}

/** The fonts have no suit signs, so each is made of discs and polygons, two units across. */
function drawSuit(context: Context, suit: (typeof SUITS)[number], at: Point, radius: number, colour: string): void {
  context.translate(at.x, at.y);
  context.scale(radius, suit === 'spade' ? -radius : radius);
  context.fillStyle = colour;
  if (suit === 'diamond') {
    fillPolygon(context, [
      [0, -1.05],
      [0.8, 0],
      [0, 1.05],
      [-0.8, 0],
    ]);
  } else if (suit === 'club') {
    for (const [x, y] of [
      [0, -0.52],
      [-0.5, 0.2],
      [0.5, 0.2],
    ])
      fillDisc(context, { x, y }, 0.47, colour);
    fillPolygon(context, [
      [0, -0.4],
      [0.28, 1],
      [-0.28, 1],
    ]);
  } else {
    for (const x of [-0.45, 0.45]) fillDisc(context, { x, y: -0.32 }, 0.5, colour);
    fillPolygon(context, [
      [-0.83, 0],
      [0, -0.3],
      [0.83, 0],
      [0, 1],
    ]);
    if (suit === 'spade')
      fillPolygon(context, [
        [0, -0.2],
        [0.3, -1.1],
        [-0.3, -1.1],
      ]);
  }
}

function drawCard(context: Context, rect: Rect, card: Card, faceUp: boolean): void {
  fillBox(context, { ...rect, y: rect.y + 2 }, 4, '#00000055');
  fillBox(context, rect, 4, '#fdfaf2');
  if (!faceUp) {
    fillBox(context, growRect(rect, -3), 2, '#27386e');
    strokeBox(context, growRect(rect, -6), 2, '#d9b871');
    drawSuit(context, 'diamond', centreOf(rect), rect.height / 8, '#d9b871');
    return;
  }
  const colour = card.suit % 2 ? '#c9252f' : '#1a1d26';
  const corner = { x: rect.x + 4, y: rect.y + rect.height * 0.22 };
  drawText(context, RANKS[card.rank - 1], corner, {
    font: 'barlowBold',
    sizePx: rect.height / 3,
    colour,
    align: 'left',
  });
  const middle = { x: rect.x + rect.width * 0.58, y: rect.y + rect.height * 0.67 };
  drawSuit(context, SUITS[card.suit], middle, rect.height / 5.2, colour);
}

/** Each card slides out from the middle, turns over, and lies face up at the moment that it counts. */
export function cardSprites({ table, round, tableMs }: TableView, cards: Card[], strip: Rect): Sprite[] {
  const dealMs = Math.min(LONGEST_DEAL_MS, cards[0].shownMs - round.zeroMs);
  return cards.flatMap((card, index) => {
    const progress = Math.min(1, 1 - (card.shownMs - tableMs) / dealMs);
    if (progress <= 0) return [];
    const place = cardPlace(strip, card.side, card.place);
    const toGo = (1 - Math.min(1, progress / SLIDE_SHARE)) ** 3;
    const rect = { ...place, x: Math.round(place.x + toGo * (centreOf(strip).x - centreOf(place).x)) };
    const turn = Math.cos((Math.PI * Math.max(0, progress - SLIDE_SHARE)) / (1 - SLIDE_SHARE));
    const draw = (context: Context): void => {
      context.translate(centreOf(rect).x, 0);
      context.scale(Math.max(0.05, Math.abs(turn)), 1);
      drawCard(context, { ...rect, x: -rect.width / 2 }, card, turn < 0);
    };
    return { id: `card${table}.${index}`, rect: growRect(rect, 3), look: `${round.number} ${turn}`, draw };
  });
}
