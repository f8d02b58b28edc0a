// Ink among or beside a number's digits that the reading does not explain. Lengths are shares of the digits' height.
import { centreOf, gapBetween, type Rect } from '../../../core/geometry.ts';
import { isDigit, startsThousand } from '../../digits/text.ts';
import type { Drawn, DrawnLetter, Usual } from './drawn.ts';
import { bottomOf, colourGap, OTHER_COLOUR, rightOf } from './ink.ts';
import { SHORTEST_CHARACTER } from './pairing.ts';

/** How far below the digits a comma ends at least, and a point at most. */
const [COMMA_DEPTH, POINT_DEPTH] = [0.08, 0.02];
/** As shares of the widest digit's width: the widest gap between two digits, and between thousands. */
const [WIDEST_GAP, WIDEST_SEPARATOR] = [0.95, 1.5];
/** How far from a number the remains of a digit may lie, a digit before it, and a digit or a suffix after it. */
const [SCRAP_REACH, REACH_BEFORE, REACH_AFTER] = [0.35, 0.5, 0.75];
/** A currency sign may stand between a minus and its digits. */
const MINUS_REACH = 2;
/** What rises further above the digits is no character of theirs. */
const HIGHEST_CHARACTER = 0.15;
/** A whole digit is this high at least, and this wide beside the widest. */
const [DIGIT_HIGH, DIGIT_WIDE] = [0.85, 0.75];
const SURE_CHARACTER = 0.9;
export const MAY_BE_LONGER = 'something in or beside it was not read';

/** The mark that a small piece between two digits is, if its shape says. */
function markOf(piece: Drawn, { foot, top, height }: Usual): string | null {
  const depth = (bottomOf(piece) - foot) / height;
  if (piece.y < top + height / 2) return ':';
  if (depth >= COMMA_DEPTH && piece.height > piece.width) return ',';
  return depth <= POINT_DEPTH ? '.' : null;
}

/** A serif or a thin stroke may come away from its digit. */
const isScrap = (piece: Drawn, { height, foot, stroke }: Usual): boolean =>
  piece.height < height / 2 &&
  (Math.max(piece.width, piece.height) < 0.7 * stroke || bottomOf(piece) < foot - height / 8);

/** Checks what stands between each two characters, and gives the number with its commas and points as they are drawn. */
export function checkMarks(
  letters: readonly DrawnLetter[],
  pieces: readonly Drawn[],
  usual: Usual,
): { shown: string; doubt: string | null } {
  const chars = letters.map(({ char }) => char);
  const shown = chars.join('');
  const widest = Math.max(
    usual.height / 2,
    ...letters.map(({ piece }) => (piece?.text.length === 1 ? piece.width : 0)),
  );
  for (const [at, { piece: after }] of letters.entries()) {
    const from = letters.findLastIndex(({ piece }, index) => piece && index < at);
    const before = letters[from]?.piece;
    if (!after || !before || after === before) continue;
    const isBetween = (one: Drawn): boolean =>
      centreOf(one).x > centreOf(before).x && centreOf(one).x < centreOf(after).x;
    const between = pieces.filter((one) => isBetween(one) && !isScrap(one, usual));
    const [read, drawn] = [chars.slice(from + 1, at).join(''), between.length === 1 ? markOf(between[0], usual) : null];
    const isThousand = startsThousand(shown, at);
    const isExplained =
      read === ''
        ? between.length === 0 || (isThousand && drawn === ',')
        : read === ':' || between.every(({ height }) => height < SHORTEST_CHARACTER * usual.height);
    const isWhole = ({ width, height }: Drawn): boolean =>
      height > DIGIT_HIGH * usual.height && width > DIGIT_WIDE * widest;
    if (!isExplained && between.some(isWhole)) return { shown, doubt: MAY_BE_LONGER };
    if (!isExplained) return { shown, doubt: 'something between its digits was not read' };
    if (/^[.,]$/.test(read) && drawn) chars[from + 1] = drawn;
    const isBlank = read === '' && between.length === 0 && isDigit(chars[from]) && isDigit(chars[at]);
    if (isBlank && after.x - rightOf(before) > (isThousand ? WIDEST_SEPARATOR : WIDEST_GAP) * widest)
      return { shown, doubt: 'there is a gap among its digits' };
  }
  return { shown: chars.join(''), doubt: null };
}

/** Ink like the digits' own, beside the `box` that they fill, may be a digit, a sign or a suffix. */
export function doubtAboutEnds(shown: string, box: Rect, others: readonly Drawn[], usual: Usual): string | null {
  const { top, foot, height } = usual;
  const away = (one: Drawn): number => gapBetween(one, box).x / height;
  const disputed = others.find((one) => one.isIcon && /[\dA-Z]/.test(one.text) && one.chance > SURE_CHARACTER);
  if (disputed && away(disputed) < REACH_BEFORE) return `the icon beside it may be a ${disputed.text}`;
  const alike = others.filter((one) => colourGap(one.colour, usual.colour) < OTHER_COLOUR);
  const [leading, after] = [
    alike.filter((one) => centreOf(one).x < box.x),
    alike.find((one) => centreOf(one).x > rightOf(box)),
  ];
  const before = leading.at(-1);
  const isDash = (one: Drawn): boolean =>
    one.width > one.height && one.y > top + height / 4 && bottomOf(one) < foot - height / 8;
  if (/^[-−–]/.test(shown)) {
    if (!leading.some((one) => isDash(one) && away(one) < MINUS_REACH)) return 'its minus may be something else';
  } else if (before && isDash(before) && away(before) < REACH_AFTER && !leading.some(({ text }) => /\p{L}/u.test(text)))
    return 'there may be a minus sign';
  const isUnread = (one: Drawn, reach: number): boolean =>
    !one.isIcon &&
    !/[\p{L}\p{Sc}%/()#×*+]/u.test(one.text) &&
    one.y > top - HIGHEST_CHARACTER * height &&
    away(one) < reach;
  if (after && isUnread(after, after.height > height / 2 ? REACH_AFTER : SCRAP_REACH)) return MAY_BE_LONGER;
  if (!before || isDash(before)) return null;
  const endsCaption = before.y > top + HIGHEST_CHARACTER * height && leading.some(({ text }) => /\p{L}/u.test(text));
  return !endsCaption && isUnread(before, before.height > DIGIT_HIGH * height ? REACH_BEFORE : SCRAP_REACH)
    ? MAY_BE_LONGER
    : null;
}
