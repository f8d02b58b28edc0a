import type { Reading } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import { contains, formatRect, formatSize, type Size, wholeOf } from '../../core/geometry.ts';
import { inReadingOrder } from '../reading-order.ts';
import { objectionsTo, whyNoTarget } from '../targets.ts';
import { matchesBeside } from './beside.ts';
import { eitherSense, type Look } from './either.ts';
import { describeSearch, looksOf, looksWithin, type Search } from './locators.ts';
import { senseFor, type Tools } from './senses.ts';

/** Gives a locator's matches in the order that it picks from, or one reading with no value that says why there are none. */
export type Finder = (frame: Frame, wantsAll?: boolean) => Promise<Reading[]>;

/** A match is no surer than what it stands beside. That may be grey, as a row's title often is. */
function noSurerThan(anchor: Reading, search: Search, match: Reading): Reading {
  const { doubt, faintness } = objectionsTo(anchor);
  if (!doubt && faintness !== 'covered') return match;
  return { ...match, detail: { ...match.detail, doubt: `as for ${describeSearch(search)}, ${whyNoTarget(anchor)}` } };
}

export async function finderFor(name: string, search: Search, size: Size, tools: Tools): Promise<Finder> {
  const { region = wholeOf(size), beside, nth } = search;
  if (!contains(wholeOf(size), region))
    tools.assets.refuse(
      `the locator ${name} looks in ${formatRect(region)}, which is not inside the ${formatSize(size)} canvas`,
      'Give it in pixels of the profile\'s "size".',
    );
  const lookFor = async (look: Search): Promise<Look> => ({
    search: look,
    find: await finderFor(name, look, size, tools),
  });
  if (looksOf(search).length === 0)
    tools.assets.refuse(`each look of the locator ${name} lies outside ${formatRect(region)}`, 'Widen its last .in().');
  const sense =
    search.kind === 'either'
      ? eitherSense(await Promise.all(looksWithin(search).map(lookFor)))
      : await senseFor(name, search, tools);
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
      const near = matchesBeside(matches, other.region, beside.side, frame.crop(wholeOf(size)));
      if (near.length === 0) return miss(`no match, of ${matches.length}, is beside ${formatRect(other.region)}`);
      matches = near.map((match) => noSurerThan(other, beside.other, match));
    }
    const picked = nth === undefined ? undefined : matches.at(nth);
    if (nth === undefined) return matches;
    return picked ? [picked] : miss(`the number of matches is only ${matches.length}`);
  };
}
