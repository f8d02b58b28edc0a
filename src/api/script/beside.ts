// Which matches stand beside another locator's.
import type { Reading } from '../../core/bot.ts';
import { boundsOf, centreOf, type Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { borderFrom } from '../../vision/controls/borders.ts';
import { sharesLine } from '../reading-order.ts';
import type { Side } from './locators.ts';

/** In heights of a row's title: how far above and below it the row's own borders may be. */
const [ROW_UP, ROW_DOWN] = [2.5, 4.5];
/** Where no borders show, boxes that overlap by more than their margins are on one row. */
const UNRULED = 0.8;

const downFrom = (a: Rect, b: Rect): number => centreOf(b).y - centreOf(a).y;

/** Whether both lie between the same two borders, as a row's title and its button do when there is a subtitle. */
function sharesRow(image: Image | null, anchor: Rect, other: Rect): boolean {
  const line = { ...boundsOf([anchor, other]), y: Math.round(centreOf(anchor).y), height: 1 };
  const top = image && borderFrom(image, line, 'up', ROW_UP * anchor.height);
  const bottom = image && borderFrom(image, line, 'down', ROW_DOWN * anchor.height);
  const { y } = centreOf(other);
  if ((top !== null && y < top) || (bottom !== null && y > bottom)) return false;
  if (top !== null && bottom !== null) return true;
  return Math.abs(downFrom(anchor, other)) < (UNRULED * (anchor.height + other.height)) / 2;
}

/** Nearest first. `image` is all of the frame, if all was captured. */
export function matchesBeside(
  matches: readonly Reading[],
  anchor: Rect,
  side: Side | undefined,
  image: Image | null,
): Reading[] {
  const rightOf = ({ region }: Reading): number => centreOf(region).x - centreOf(anchor).x;
  const apart = (match: Reading): number => Math.hypot(rightOf(match), downFrom(anchor, match.region));
  const nearest = matches.toSorted((a, b) => apart(a) - apart(b));
  if (side === 'above' || side === 'below')
    return nearest.filter((match) => {
      const isInColumn = Math.abs(rightOf(match)) < (anchor.width + match.region.width) / 2;
      return isInColumn && (side === 'below' ? 1 : -1) * downFrom(anchor, match.region) > anchor.height / 2;
    });
  const across = nearest.filter(
    (match) => Math.abs(rightOf(match)) > anchor.width / 2 && (!side || rightOf(match) > 0 === (side === 'right')),
  );
  const onLine = across.filter(({ region }) => sharesLine(anchor, region));
  if (onLine.length > 0) return onLine;
  const onRow = across.filter(({ region }) => sharesRow(image, anchor, region));
  // Matches at several heights belong to several rows of one panel.
  return onRow.every(({ region }) => sharesLine(onRow[0].region, region)) ? onRow : [];
}
