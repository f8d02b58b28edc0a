import type { Reading } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import { centreOf, contains, formatRect, formatSize, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { describeSearch, type Search, type Side } from './locators.ts';
import { senseFor, type Tools } from './senses.ts';

/** Gives a locator's matches in the order that it picks from, or one reading with no value that says why there are none. */
export type Finder = (frame: Frame, wantsAll?: boolean) => Promise<Reading[]>;

const sharesRow = (a: Rect, b: Rect): boolean =>
  Math.abs(centreOf(a).y - centreOf(b).y) < Math.max(a.height, b.height) / 2;

function inReadingOrder(matches: readonly Reading[]): Reading[] {
  const fromTop = matches.toSorted((a, b) => a.region.y - b.region.y);
  const rowOf = ({ region }: Reading): number => fromTop.findIndex((other) => sharesRow(other.region, region));
  return fromTop.toSorted((a, b) => rowOf(a) - rowOf(b) || a.region.x - b.region.x);
}

function nearestBeside(matches: readonly Reading[], anchor: Rect, side?: Side): Reading[] {
  const from = centreOf(anchor);
  const placed = matches.map((reading) => {
    const { x, y } = centreOf(reading.region);
    const [right, down] = [x - from.x, y - from.y];
    const isOnRow = sharesRow(anchor, reading.region) && Math.abs(right) > anchor.width / 2;
    const isInColumn =
      Math.abs(right) < (anchor.width + reading.region.width) / 2 && Math.abs(down) > anchor.height / 2;
    const sides = {
      left: isOnRow && right < 0,
      right: isOnRow && right > 0,
      above: isInColumn && down < 0,
      below: isInColumn && down > 0,
    };
    return { reading, isBeside: side ? sides[side] : isOnRow, apart: Math.hypot(right, down) };
  });
  return placed
    .filter(({ isBeside }) => isBeside)
    .sort((a, b) => a.apart - b.apart)
    .map(({ reading }) => reading);
}

export async function finderFor(name: string, search: Search, size: Size, tools: Tools): Promise<Finder> {
  const { region = wholeOf(size), beside, nth } = search;
  if (!contains(wholeOf(size), region))
    tools.assets.refuse(
      `the locator ${name} looks in ${formatRect(region)}, which is not inside the ${formatSize(size)} canvas`,
      'Give it in pixels of the profile\'s "size".',
    );
  const sense = await senseFor(name, search, tools);
  const findOther = beside && (await finderFor(`${name} beside`, beside.other, size, tools));
  const miss = (reason: string): Reading[] => [{ value: null, reason, region, score: 0 }];

  return async (frame, wantsAll = false) => {
    const isOrdered = wantsAll || beside !== undefined || nth !== undefined;
    let matches = await sense(frame, region, isOrdered);
    if (matches[0].value === null || !isOrdered) return matches;
    matches = inReadingOrder(matches);
    if (beside && findOther) {
      const [other] = await findOther(frame);
      if (other.value === null) return miss(`${describeSearch(beside.other)} is not there: ${other.reason}`);
      const near = nearestBeside(matches, other.region, beside.side);
      if (near.length === 0) return miss(`no match, of ${matches.length}, is beside ${formatRect(other.region)}`);
      matches = near;
    }
    const picked = nth === undefined ? undefined : matches.at(nth);
    if (nth === undefined) return matches;
    return picked ? [picked] : miss(`the number of matches is only ${matches.length}`);
  };
}
