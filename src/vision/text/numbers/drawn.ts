// The recogniser's letters, laid on the ink that they were read from. Lengths are shares of the digits' height.
import { centreOf, gapBetween } from '../../../core/geometry.ts';
import { median } from '../../../core/statistics.ts';
import type { Letter } from '../line.ts';
import { bottomOf, type Colour, type InkRow, type Piece, rightOf } from './ink.ts';
import { pairWithInk, SHORTEST_CHARACTER } from './pairing.ts';

/** A less likely row of ink must suit the letters this much better. */
const NEAR_TIE = 0.15;
/** An icon has strokes this many times as thick as the digits', or is about square and this many times as high. */
const [ICON_STROKE, ICON_HEIGHT] = [1.65, 1.2];
/** An icon is often read as a mark, a little to one side of it. */
const ICON_REACH = 0.15;
const ICON = '◆';
/** A taller S has a stroke through it. */
const DOLLAR_HEIGHT = 1.12;
/** Letters that are closer are one word. */
const WORD_GAP = 0.4;
/** A wider ring is a letter or a coin. */
const WIDEST_ZERO = 0.8;
/** For a character that its ink vouches for. It still needs a second look. */
const CHANCE_BY_SHAPE = 0.9;

/** A piece of ink, what was read there, and the chance of that. */
export interface Drawn extends Piece {
  text: string;
  chance: number;
  isIcon: boolean;
}

export type DrawnLetter = Letter & { piece?: Drawn };

/** What most of a line's digits are like, in pixels. */
export interface Usual {
  top: number;
  foot: number;
  height: number;
  stroke: number;
  colour: Colour;
}

export function usualOf(pieces: readonly Drawn[]): Usual {
  const digits = pieces.filter(({ text }) => /\d/.test(text));
  // Of two pieces, the smaller is the digit.
  const [top, foot] = [-median(digits.map(({ y }) => -y)), median(digits.map(bottomOf))];
  const colour = [0, 1, 2].map((channel) => median(digits.map((one) => one.colour[channel])));
  return { top, foot, height: foot - top, stroke: median(digits.map(({ stroke }) => stroke)), colour };
}

function hasNeighbour(letters: readonly DrawnLetter[], at: number, kind: RegExp): boolean {
  const { piece } = letters[at];
  return [letters[at - 1], letters[at + 1]].some(
    (next) => piece && next?.piece && kind.test(next.char) && gapBetween(piece, next.piece).x < WORD_GAP * piece.height,
  );
}

/** The recogniser splits its chance for a lone zero with O and o, and for a Q with those. A Q's tail is checked later. */
function withRingsSettled(letter: DrawnLetter, at: number, letters: readonly DrawnLetter[]): DrawnLetter {
  const { char, piece, chance } = letter;
  const isRing = /[0Oo]/.test(char) && piece !== undefined && piece.width < WIDEST_ZERO * piece.height;
  const isZero = isRing && !hasNeighbour(letters, at, /[A-Za-z\d]/);
  return isZero || char === 'Q'
    ? { ...letter, char: isZero ? '0' : char, chance: Math.max(chance, CHANCE_BY_SHAPE) }
    : letter;
}

/** The recogniser takes a dollar for an S, and drops the space between a word and a number. */
function withLetterSettled(letters: readonly DrawnLetter[], at: number, { height }: Usual): DrawnLetter {
  const [before, letter] = [letters[at - 1], letters[at]];
  if (!letter.piece) return letter;
  const isApart = before?.piece !== undefined && gapBetween(before.piece, letter.piece).x >= WORD_GAP * height;
  return {
    ...letter,
    char: letter.char === 'S' && letter.piece.height > DOLLAR_HEIGHT * height ? '$' : letter.char,
    isAfterSpace: letter.isAfterSpace || (isApart && /[A-Za-z]\d|\d[A-Za-z]/.test(before.char + letter.char)),
  };
}

function isIcon({ stroke, width, height, text }: Drawn, usual: Usual): boolean {
  if (height < SHORTEST_CHARACTER * usual.height || /\d\d/.test(text)) return false;
  const isLarge = height > ICON_HEIGHT * usual.height && width > 0.8 * height && width < 1.3 * height;
  return stroke > ICON_STROKE * usual.stroke || (isLarge && !/[A-Za-z万萬亿億]/.test(text));
}

/** The letters with their pieces, in the row that suits them best. An icon is one letter, whatever it was read as. */
export function layOnInk(read: readonly Letter[], rows: readonly InkRow[]): { line: DrawnLetter[]; pieces: Drawn[] } {
  const { pieces, paired } = rows
    .map((row) => {
      const pieces = row.pieces.map((piece): Drawn => ({ ...piece, text: '', chance: 1, isIcon: false }));
      return { pieces, ...pairWithInk(read, pieces, row.box.height) };
    })
    .reduce((best, one) => (one.cost < best.cost - NEAR_TIE ? one : best));
  const letters = read.map((letter, at): DrawnLetter => ({ ...letter, piece: paired[at] })).map(withRingsSettled);
  for (const { char, chance, piece } of letters)
    if (piece) Object.assign(piece, { text: piece.text + char, chance: Math.min(piece.chance, chance) });
  const usual = usualOf(pieces);
  const inWords = letters.filter(({ char }, at) => /[A-Za-z]/.test(char) && hasNeighbour(letters, at, /[A-Za-z]/));
  let line = letters.map((_, at) => withLetterSettled(letters, at, usual));
  for (const piece of pieces.filter((one) => isIcon(one, usual) && inWords.every((letter) => letter.piece !== one))) {
    piece.isIcon = true;
    const [{ x }, reach] = [centreOf(piece), ICON_REACH * usual.height];
    const rest = line.filter((one) =>
      one.piece ? one.piece !== piece : one.x < piece.x - reach || one.x > rightOf(piece) + reach,
    );
    const at = rest.filter((one) => (one.piece ? centreOf(one.piece) : one).x < x).length;
    line = rest.toSpliced(at, 0, { char: ICON, x, chance: 1, isAfterSpace: false, gap: 0, piece });
  }
  return { line, pieces };
}
