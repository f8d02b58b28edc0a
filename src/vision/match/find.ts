import { formatSize, type Rect } from '../../core/geometry.ts';
import { colourCorrelation } from './colours.ts';
import { distinct, roundScore } from './merit.ts';
import type { Match } from './options.ts';
import { PERFECT_SCORE, type Place } from './probe.ts';
import type { Query } from './query.ts';
import { type Judge, search } from './search.ts';
import { type Lead, mayHaveChanged, secondLook } from './second-look.ts';
import type { SizedTemplate } from './sized.ts';

/** In any light the search follows one channel, whose score may be this far below the score over all three. */
const CHANNEL_SLACK = 0.1;
/** Refusals stop after about this many pixels, but not before a few places have had their turn. */
const MOST_REFUSED_PIXELS = 4_000_000;
const FEWEST_REFUSALS = 12;
/** They come best first, and a cluttered screen has hundreds. */
const MOST_COARSE_LEADS = 12;
const UNDER_POINTER = { leastScore: 0.45, mostPixels: 60_000 };

/** Scores and confirms the places proposed for one size of a template. */
class Verdicts implements Judge {
  readonly matches: Match[] = [];
  readonly leads: Lead[] = [];
  bestMiss: Match | undefined;
  bar: number;
  readonly #query: Query;
  readonly #sized: SizedTemplate;
  readonly #scale: number;
  readonly #scoresColours: boolean;
  readonly #seen = new Set<number>();
  #refusals = 0;
  #passedOver = 0;

  constructor(query: Query, sized: SizedTemplate, scale: number) {
    this.#query = query;
    this.#sized = sized;
    this.#scale = scale;
    this.#scoresColours = query.anyLight && !sized.isFlat;
    this.bar = this.#barFor(query.threshold);
  }

  consider(place: Place): boolean {
    const { image, all } = this.#query;
    const key = place.y * image.width + place.x;
    if (this.#seen.has(key)) return false;
    this.#seen.add(key);
    if (this.matches.length > 0 && place.score < this.bar) {
      this.leads.push({ ...place, doubtPx: 0 });
      return false;
    }
    const { width, height } = this.#sized.image;
    const region = { x: place.x, y: place.y, width, height };
    const exact = this.#scoresColours ? colourCorrelation(this.#sized.image, image, place) : place.score;
    const score = roundScore(exact);
    const reason = this.#objection(region, score);
    const verdict = { found: reason === undefined, score, region, scale: this.#scale };
    if (reason !== undefined) {
      if (!this.bestMiss || score > this.bestMiss.score) this.bestMiss = { ...verdict, reason };
      this.leads.push({ ...place, doubtPx: 0 });
      return false;
    }
    this.matches.push(verdict);
    this.#refusals = 0;
    if (!all) this.bar = score >= PERFECT_SCORE ? Infinity : Math.max(this.bar, this.#barFor(score));
    return true;
  }

  passOver(peak: Place, doubtPx: number): void {
    if (this.#passedOver++ < MOST_COARSE_LEADS) this.leads.push({ ...peak, doubtPx });
  }

  #barFor(score: number): number {
    // The scan's scores are rounded, which must not hide a place that is exactly at the threshold.
    return score - (this.#scoresColours ? CHANNEL_SLACK : 1e-5);
  }

  #objection(region: Rect, score: number): string | undefined {
    const { image, threshold, confirm, tolerance, anyLight } = this.#query;
    if (score < threshold) return `its score is below the threshold of ${threshold}`;
    const objection = confirm ? this.#sized.objection(image, region, tolerance, anyLight) : undefined;
    if (
      objection &&
      ++this.#refusals >= Math.max(FEWEST_REFUSALS, MOST_REFUSED_PIXELS / region.width / region.height)
    ) {
      this.bar = Infinity;
    }
    return objection;
  }
}

/** On a plain button a pointer outweighs the caption, so that the score never reaches the threshold. */
function despitePointer(
  { image, threshold, confirm, tolerance, anyLight }: Query,
  sized: SizedTemplate,
  miss: Match,
): Match {
  const { region, score, scale } = miss;
  const mayBePointer =
    score >= UNDER_POINTER.leastScore && score < threshold && region.width * region.height <= UNDER_POINTER.mostPixels;
  const mended = confirm && mayBePointer && sized.underPointer(image, region, region, tolerance, anyLight);
  const rescored = mended ? roundScore(colourCorrelation(sized.image, mended, { x: 0, y: 0 })) : 0;
  return mended && rescored >= threshold ? { found: true, score: rescored, region, scale } : miss;
}

/** The matches at one scale, best first, or else the one best miss. */
export function findAtScale(query: Query, scale: number): Match[] {
  const { template, image, area } = query;
  const size = template.sizeAt(scale);
  const miss = (reason: string): Match[] => [{ found: false, score: 0, region: area, scale, reason }];
  if (size.width > area.width || size.height > area.height) {
    const room = area.width === image.width && area.height === image.height ? 'image' : 'region';
    return miss(`the ${formatSize(size)} template does not fit in the ${formatSize(area)} ${room}`);
  }
  const sized = template.preparedAt(size);
  if (sized.isEmpty) return miss(`the template has no opaque pixel left at ${formatSize(size)}`);
  let bestMiss: Match | undefined;
  for (const pattern of sized.patterns(query.anyLight)) {
    const verdicts = new Verdicts(query, sized, scale);
    search(pattern, image, area, verdicts);
    const { matches, leads } = verdicts;
    const others =
      mayHaveChanged(query, sized) && (query.all || matches.length === 0)
        ? secondLook(query, scale, leads, matches)
        : [];
    const all = [...matches, ...others.filter(({ found }) => found)];
    if (all.length > 0) return distinct(all);
    bestMiss ??= others[0] ?? verdicts.bestMiss;
  }
  return bestMiss ? [despitePointer(query, sized, bestMiss)] : miss('nothing resembles the template');
}
