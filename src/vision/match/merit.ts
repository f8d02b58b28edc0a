import { intersect, type Rect } from '../../core/geometry.ts';
import type { Match } from './options.ts';

/** Two matches are the same thing when they share more than this much of the smaller one. */
const MOST_OVERLAP = 0.5;

export const roundScore = (exact: number): number => Math.round(Math.max(0, Math.min(1, exact)) * 1e6) / 1e6;

export function isSameFind(a: Rect, b: Rect): boolean {
  const shared = intersect(a, b);
  const smaller = Math.min(a.width * a.height, b.width * b.height);
  return shared !== null && shared.width * shared.height > MOST_OVERLAP * smaller;
}

/** Matches before misses, those as they were cut before those that have changed, then by score, then in reading order. */
export function byMerit(a: Match, b: Match): number {
  return (
    Number(b.found) - Number(a.found) ||
    Number('despite' in a) - Number('despite' in b) ||
    b.score - a.score ||
    a.region.y - b.region.y ||
    a.region.x - b.region.x
  );
}

/** Best first, without those that overlap a better one. */
export function distinct(matches: Match[]): Match[] {
  const kept: Match[] = [];
  for (const match of matches.toSorted(byMerit)) {
    if (!kept.some(({ region }) => isSameFind(region, match.region))) kept.push(match);
  }
  return kept;
}
