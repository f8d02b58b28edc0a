// A locator with several looks, as `a.or(b)` makes.
import type { Reading } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import { centreOf, overlaps, type Point } from '../../core/geometry.ts';
import { objectionsTo, whyNoTarget } from '../targets.ts';
import { describeSearch, type Search, type Sense } from './locators.ts';

export interface Look {
  search: Search;
  find(frame: Frame, wantsAll: boolean): Promise<Reading[]>;
}

/** How far from a match's middle an action goes: the locator's own offset, and that of the look which found it. */
export function offsetOf({ detail }: Reading, { offset }: Search): Point {
  const ofLook = detail?.offset as Point | undefined;
  return { x: (offset?.x ?? 0) + (ofLook?.x ?? 0), y: (offset?.y ?? 0) + (ofLook?.y ?? 0) };
}

const withOffset = (match: Reading, search: Search): Reading =>
  search.offset ? { ...match, detail: { ...match.detail, offset: { ...offsetOf(match, search) } } } : match;

function twins(matches: readonly Reading[]): Reading {
  const places = matches.map(({ region }) => Object.values(centreOf(region)).map(Math.round).join());
  const doubt = `its looks are on different things, at ${places.join(' and ')}. Choose one with .in() or .nth()`;
  return { ...matches[0], detail: { ...matches[0].detail, doubt } };
}

/** It is a whole label, and lies behind nothing. */
function isInFront(match: Reading): boolean {
  const { isPart, faintness } = objectionsTo(match);
  return !isPart && faintness !== 'covered' && faintness !== 'dimmed';
}

export function eitherSense(looks: readonly Look[]): Sense {
  return async (frame, _region, wantsAll) => {
    const [found, misses]: Reading[][] = [[], []];
    for (const { search, find } of looks) {
      const matches = await find(frame, wantsAll);
      const [first] = matches;
      if (first.value === null) misses.push({ ...first, reason: `for ${describeSearch(search)}, ${first.reason}` });
      else found.push(...(wantsAll ? matches : [first]).map((match) => withOffset(match, search)));
    }
    if (found.length === 0) {
      const [nearest] = misses.toSorted((a, b) => b.score - a.score);
      return [{ ...nearest, reason: misses.map(({ reason }) => reason).join('; ') }];
    }
    const isSure = (match: Reading): boolean => !whyNoTarget(match);
    // Two looks of one thing count once, as the one that can be clicked.
    const things = [...found.filter(isSure), ...found.filter((match) => !isSure(match))].filter(
      (match, at, all) => !all.slice(0, at).some(({ region }) => overlaps(region, match.region)),
    );
    // While the thing that was meant is disabled, another look may find something else.
    const rivals = things.filter((match) => isSure(match) || isInFront(match));
    return wantsAll ? things : [isSure(things[0]) && rivals.length > 1 ? twins(rivals) : things[0]];
  };
}
