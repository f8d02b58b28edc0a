import { boundsOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { type Letter, textOf } from '../line.ts';
import { coverOf } from './covers.ts';
import { type Drawn, layOnInk, usualOf } from './drawn.ts';
import type { InkRow } from './ink.ts';
import { isMark } from './pairing.ts';
import { doubtAboutShapes } from './shapes.ts';
import { labelOf, spellingIn } from './spelling.ts';
import { checkMarks, doubtAboutEnds } from './unread-ink.ts';

export interface CheckedNumber {
  /** As a label would have it, or as it was read if that is no number. */
  text: string;
  doubt: string | null;
  /** The chance of its least sure digit or suffix. */
  chance: number;
  /** Whether each digit has ink of its own. Among digits that touch, one may be lost unseen. */
  isCounted: boolean;
}

function doubtAboutInk(image: Image, shown: string, own: readonly Drawn[], pieces: readonly Drawn[]): string | null {
  const [usual, box] = [usualOf(own), boundsOf(own)];
  const others = pieces.filter((one) => !own.includes(one));
  const icons = others.filter(({ isIcon }) => isIcon);
  return (
    coverOf(image, own, icons, { ...box, y: usual.top, height: usual.height }) ??
    doubtAboutShapes(own, usual, shown.includes(',')) ??
    doubtAboutEnds(shown, box, others, usual)
  );
}

/** The first number that the recogniser's letters spell, held against the ink of the image. Null if there is none. */
export function checkNumber(image: Image, rows: readonly InkRow[], read: readonly Letter[]): CheckedNumber | null {
  const { line, pieces } = layOnInk(read, rows);
  const spelling = spellingIn(textOf(line));
  if (!spelling) return null;
  const letters = line.slice(spelling.start, spelling.end);
  const own = [...new Set(letters.flatMap(({ piece }) => piece ?? []))];
  const unseen = letters.find(({ char, piece }) => !piece && /[\d\p{L}]/u.test(char));
  const { shown, doubt } = checkMarks(letters, pieces, usualOf(pieces));
  const text = labelOf(shown);
  return {
    text: text ?? shown,
    doubt:
      spelling.doubt ??
      (unseen ? `the ${unseen.char} is not plain to see` : doubt) ??
      (text === null ? 'its commas or points have no one meaning' : doubtAboutInk(image, shown, own, pieces)),
    chance: Math.min(...letters.filter(({ char }) => !isMark(char)).map(({ chance }) => chance)),
    isCounted: own.every((one) => one.text.length === 1),
  };
}
