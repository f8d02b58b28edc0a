// Sorts the lines of text in a list into its rows, and finds each row's button.
import { boundsOf, centreOf, type Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { borderFrom, isDivided, isOnButton } from './borders.ts';
import { toneDistance, tonesOf } from './faintness.ts';

/** In levels. Lines on grounds as alike as this share one face. */
const SAME_GROUND = 12;
/** A face that is lower than this share of the tallest is a badge. */
const LEAST_BUTTON_HEIGHT = 0.8;
/** A gap between lines that is this many times the narrowest, and half a line more, parts two rows. */
const ROW_GAP = 1.5;

interface Placed {
  region: Rect;
}

export interface ListRow<Line> {
  lines: Line[];
  /** Those of its lines that are captions of buttons. */
  buttons: Line[];
}

const downBetween = (a: Rect, b: Rect): number => Math.abs(centreOf(a).y - centreOf(b).y);
const isLevelWith = (a: Rect, b: Rect): boolean => downBetween(a, b) < Math.max(a.height, b.height) / 2;
const boxOf = (lines: readonly Placed[]): Rect => boundsOf(lines.map(({ region }) => region));

function faceHeight(image: Image, { region }: Placed): number {
  const middle = { ...region, y: Math.round(centreOf(region).y), height: 1 };
  const [top, bottom] = (['up', 'down'] as const).map((way) => borderFrom(image, middle, way, 3 * region.height));
  return top === null || bottom === null ? region.height : bottom - top;
}

function buttonsAmong<Line extends Placed>(image: Image, box: Rect, lines: readonly Line[]): Line[] {
  const grounds = new Map(lines.map((line) => [line, tonesOf(image, line.region).ground]));
  const isOn = (line: Line, ground: number[] = []): boolean =>
    toneDistance(ground, grounds.get(line) ?? []) <= SAME_GROUND;
  const framed = lines.filter(({ region }) => isOnButton(image, region, region.height));
  // The middle line of a row's own panel is framed as a button is.
  const sharesPanel = (line: Line): boolean =>
    lines.some(
      (other) => !framed.includes(other) && isLevelWith(line.region, other.region) && isOn(line, grounds.get(other)),
    );
  const { ground } = tonesOf(image, box);
  const filled = framed.filter((line) => !isOn(line, ground) && !sharesPanel(line));
  const faces = filled.length > 0 ? filled : framed;
  const heights = faces.map((line) => faceHeight(image, line));
  return faces.filter((_, at) => heights[at] >= LEAST_BUTTON_HEIGHT * Math.max(...heights));
}

/** Lines that are level with each other, from the top down. */
function levelsOf<Line extends Placed>(lines: readonly Line[]): Line[][] {
  const levels: Line[][] = [];
  for (const line of lines.toSorted((a, b) => a.region.y - b.region.y)) {
    const level = levels.find(([first]) => isLevelWith(first.region, line.region));
    if (level) level.push(line);
    else levels.push([line]);
  }
  return levels;
}

/** With no buttons, rows are parted by rules or by wide gaps. Evenly spaced lines with neither are a row each. */
function plainRows<Line extends Placed>(image: Image, lines: readonly Line[]): ListRow<Line>[] {
  const levels = levelsOf(lines);
  const pairs = levels.slice(1).map((level, at) => [boxOf(levels[at]), boxOf(level)]);
  const gaps = pairs.map(([upper, lower]) => Math.max(0, lower.y - upper.y - upper.height));
  const parts = pairs.map(
    ([upper, lower], at) => isDivided(image, upper, lower) || gaps[at] > ROW_GAP * Math.min(...gaps) + lower.height / 2,
  );
  const rows: ListRow<Line>[] = [];
  for (const [at, level] of levels.entries()) {
    if (at === 0 || parts[at - 1] || !parts.includes(true)) rows.push({ lines: [], buttons: [] });
    rows[rows.length - 1].lines.push(...level);
  }
  return rows;
}

/** `lines` are those in `box`, in reading order. */
export function listRows<Line extends Placed>(image: Image, box: Rect, lines: readonly Line[]): ListRow<Line>[] {
  const buttons = buttonsAmong(image, box, lines);
  if (buttons.length === 0) return plainRows(image, lines);
  const levels = levelsOf(buttons).map((level) => ({ buttons: level, box: boxOf(level) }));
  const others = lines.filter((line) => !buttons.includes(line));
  const isBeside = (line: Rect, button: Rect): boolean => downBetween(line, button) < (line.height + button.height) / 2;
  // On a card, the button comes below its words.
  const areCards = !levels.some(({ box }) => others.some(({ region }) => isBeside(region, box)));
  const levelOf = ({ region }: Line): unknown => {
    if (areCards) return levels.find(({ box }) => centreOf(box).y > region.y);
    const [nearest] = levels.toSorted((a, b) => downBetween(region, a.box) - downBetween(region, b.box));
    return downBetween(region, nearest.box) < region.height + nearest.box.height ? nearest : undefined;
  };
  const rows = levels.map((level) => ({
    lines: lines.filter((line) => levelOf(line) === level),
    buttons: level.buttons,
  }));
  // Such as a row that is sold out, or is cut off above its button.
  const bare = plainRows(
    image,
    others.filter((line) => !levelOf(line)),
  );
  return [...rows, ...bare].sort((a, b) => boxOf(a.lines).y - boxOf(b.lines).y);
}
