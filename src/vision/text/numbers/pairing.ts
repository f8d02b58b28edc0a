import type { Rect } from '../../../core/geometry.ts';
import type { Letter } from '../line.ts';

/** As a share of the row's height. A shorter piece of ink is a mark. */
export const SHORTEST_CHARACTER = 0.55;
/** What a pairing costs, in row heights between a letter and its ink, for ink with no letter and the reverse. */
const [UNREAD_INK, INKLESS_LETTER] = [0.45, 0.75];
/** And for letters that share a piece which is too narrow for them. */
const [CROWDED, NARROWEST_SHARE] = [0.4, 0.36];

export const isMark = (char: string): boolean => ".,:'-−–".includes(char);

/**
 * The piece of ink under each letter. Both keep their order, since the recogniser gives places only roughly. Letters
 * that touch share a piece. A mark gets none.
 */
export function pairWithInk<Ink extends Rect>(
  letters: readonly Letter[],
  ink: readonly Ink[],
  height: number,
): { paired: (Ink | undefined)[]; cost: number } {
  const pieces = ink.filter((piece) => piece.height >= SHORTEST_CHARACTER * height);
  const placed = letters.filter(({ char }) => !isMark(char));
  const costOf = ({ x, width }: Ink, some: readonly Letter[]): number => {
    const each = width / some.length;
    const distance = some.reduce((sum, letter, at) => sum + Math.abs(letter.x - x - (at + 0.5) * each), 0);
    return distance / height + (each < NARROWEST_SHARE * height ? CROWDED * (some.length - 1) : 0);
  };
  // The cheapest pairing of each number of letters with the pieces so far.
  let ways = Array.from({ length: placed.length + 1 }, (_, count) => ({
    cost: count * INKLESS_LETTER,
    pairs: new Array<Ink | undefined>(count).fill(undefined),
  }));
  for (const piece of pieces) {
    const next: typeof ways = [];
    const most = Math.ceil(piece.width / height / NARROWEST_SHARE) + 1;
    for (let count = 0; count <= placed.length; count++) {
      let best = { cost: ways[count].cost + UNREAD_INK, pairs: ways[count].pairs };
      const consider = (from: (typeof ways)[number], cost: number, added: (Ink | undefined)[]): void => {
        if (from.cost + cost < best.cost) best = { cost: from.cost + cost, pairs: [...from.pairs, ...added] };
      };
      if (count > 0) consider(next[count - 1], INKLESS_LETTER, [undefined]);
      for (let taken = 1; taken <= Math.min(count, most); taken++)
        consider(ways[count - taken], costOf(piece, placed.slice(count - taken, count)), new Array(taken).fill(piece));
      next.push(best);
    }
    ways = next;
  }
  const { pairs, cost } = ways[placed.length];
  return { paired: letters.map((letter) => pairs[placed.indexOf(letter)]), cost };
}
