// Whether each piece of a number's ink could be what it was read as. Lengths are shares of the digits' height.
import { median } from '../../../core/statistics.ts';
import type { Drawn, Usual } from './drawn.ts';
import { bottomOf, colourGap, OTHER_COLOUR } from './ink.ts';

const OUT_OF_LINE = 0.09;
const SHORTEST_TAIL = 0.04;
/** Beside the usual digit's: strokes that are too thick or thin, the widths that a digit may have, and a 1's top. */
const ODD_STROKE = 1.4;
const [NARROWEST, WIDEST, WIDEST_CAP] = [0.72, 1.36, 0.83];
/** The same three, where there is no other digit to go by. */
const BY_HEIGHT = [0.36, 1.1, 0.51];
const WIDEST_LONE_DIGIT = 0.92;
/** A B is straight down this share of its left side, and an 8 down no more than that. */
const [LEAST_STEM_OF_B, MOST_STEM_OF_8] = [0.85, 0.92];

function doubtAboutHeight(piece: Drawn, usual: Usual, hasComma: boolean): string | null {
  const { text, stroke } = piece;
  const [below, sunk] = [bottomOf(piece) - usual.foot, piece.y - usual.top].map((px) => px / usual.height);
  const slack = OUT_OF_LINE + 1 / usual.height;
  // A comma may touch its digit.
  const isLevel = Math.abs(sunk) <= slack && below >= -slack && (below <= slack || hasComma);
  const isOdd = !isLevel || Math.max(stroke / usual.stroke, usual.stroke / stroke) > ODD_STROKE;
  if (isOdd && /^(\d+|[KMBT])$/.test(text)) return `the ${text} is unlike the rest`;
  if (/^[qQ]$/.test(text) && (text === 'q') !== sunk > 1.5 * slack) return 'its suffix may be q or Q';
  return text === 'Q' && below < SHORTEST_TAIL ? 'the Q may be a zero' : null;
}

function doubtAboutWidth(piece: Drawn, own: readonly Drawn[], { height }: Usual): string | null {
  if (!/^\d+$/.test(piece.text)) return null;
  const each = ({ width, text }: Drawn): number => width / text.length;
  const isWide = ({ text }: Drawn): boolean => /^[02-9]+$/.test(text);
  const others = own.filter((other) => other !== piece && isWide(other)).map(each);
  const [least, most, mostCap] =
    others.length > 0
      ? [NARROWEST, WIDEST, WIDEST_CAP].map((by) => by * median(others))
      : BY_HEIGHT.map((by) => by * height);
  if (isWide(piece) && each(piece) < least) return `the ${piece.text} is too narrow`;
  if (piece.text === '1' && piece.cap > mostCap) return 'the 1 may be a 7';
  return each(piece) > most ? `the ${piece.text} is too wide` : null;
}

/** `own` are the number's pieces, from left to right. */
export function doubtAboutShapes(own: readonly Drawn[], usual: Usual, hasComma: boolean): string | null {
  const [first, last] = [own[0], own[own.length - 1]];
  const differs = (end: Drawn, next?: Drawn): boolean =>
    next !== undefined && next.text !== '/' && colourGap(end.colour, next.colour) > OTHER_COLOUR;
  if (differs(first, own[1]) || differs(last, own.at(-2))) return 'one end of it has another colour';
  const isSplit = (end: Drawn): boolean =>
    /^[18]$/.test(end.text) && end.parts > 1 && own.some(({ parts }) => parts === 1);
  if (isSplit(first) || isSplit(last)) return 'one end of it may be an icon';
  if (own.length === 1 && first.text.length === 1 && first.width > WIDEST_LONE_DIGIT * first.height)
    return 'it may be an icon';
  if ((last.text === '8' && last.stem > MOST_STEM_OF_8) || (last.text === 'B' && last.stem < LEAST_STEM_OF_B))
    return 'it may end in 8 or in B';
  return (
    own.map((one) => doubtAboutHeight(one, usual, hasComma) ?? doubtAboutWidth(one, own, usual)).find(Boolean) ?? null
  );
}
