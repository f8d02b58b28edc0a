import type { Rect } from '../../core/geometry.ts';
import { median } from '../../core/statistics.ts';
import type { Character } from './characters.ts';

/** The recogniser leaves out many spaces, but gives them at least this chance. */
const LIKELY_SPACE = 0.08;
/** A gap wider than the line's usual one by this share of its height makes a space ten times as likely. */
const TENFOLD_GAP = 0.05;

export interface Letter {
  char: string;
  /** Its middle, in the pixels of the line's `region`. */
  x: number;
  chance: number;
  isAfterSpace: boolean;
  /** The blank just before it, as a share of the line's height. */
  gap: number;
}

export interface TextLine {
  text: string;
  region: Rect;
  /** The chance of its least sure character. */
  score: number;
  letters: Letter[];
}

/** Of a script that puts no spaces between words, or whose spaces are not read well. */
export const isUnspaced = (char: string): boolean =>
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]/u.test(char) && /\p{L}/u.test(char);

export const textOf = (letters: readonly Letter[]): string =>
  letters.map(({ char, isAfterSpace }, at) => (isAfterSpace && at > 0 ? ` ${char}` : char)).join('');

export function lineOf(characters: readonly Character[], region: Rect): TextLine {
  const usualGap = median(characters.slice(1).map(({ gap }) => gap));
  const isSpaced = ({ char, spaceBefore, gap }: Character, at: number): boolean => {
    // A 1 has wide gaps, and so has a mark.
    const isBetweenLetters = /^\p{sc=Latin}{2}$/u.test(`${characters[at - 1]?.char}${char}`);
    return (spaceBefore + 1e-6) * (isBetweenLetters ? 10 ** ((gap - usualGap) / TENFOLD_GAP) : 1) >= LIKELY_SPACE;
  };
  // One of the network's characters may be several, as the numeral for three is.
  const letters = characters.flatMap(({ char: chars, x, chance, gap }, at) =>
    [...chars].map((char, within) => ({
      char,
      x: region.x + x,
      chance,
      isAfterSpace: within === 0 && isSpaced(characters[at], at),
      gap: within === 0 ? gap : 0,
    })),
  );
  return { text: textOf(letters), region, score: Math.min(1, ...letters.map(({ chance }) => chance)), letters };
}
