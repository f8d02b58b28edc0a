import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Pattern } from './levels.ts';
import { type Place, Probe } from './probe.ts';
import { planesOf } from './pyramid.ts';

/** A scan of this many multiplications is so quick that a coarser one would save nothing. */
const CHEAP_SCAN = 1_000_000;
/** Noise and resampling may cost a coarse score this much more than they cost the full one. */
const NOISE_SLACK = 0.03;
/** Even when nothing can reach the threshold, a few peaks this near the highest are followed, to report the best. */
const RUNNER_UP_GAP = 0.1;
const RUNNERS_UP = 4;
const MOST_CLIMBING_STEPS = 12;
/** At levels larger than this, a place that cannot match is scored where it stands. */
const MOST_IDLY_CLIMBED_PIXELS = 50_000;
/** A search gives up after comparing this many pixels without a match, but not before it has followed a few peaks. */
const PATIENCE_PIXELS = 24_000_000;
const FEWEST_PEAKS = 12;
/** What following a peak costs besides its comparisons, in pixels. */
const PEAK_OVERHEAD_PIXELS = 8000;

/** Whoever decides among the places that a search proposes. */
export interface Judge {
  /** The score that a place must reach to be of interest. It may rise as the search goes on. */
  readonly bar: number;
  /** Returns whether the place is a match. */
  consider(place: Place): boolean;
  /** Hears of a coarse peak that was not followed to full size. */
  passOver?(peak: Place, doubtPx: number): void;
}

/** From the level that is scanned down to full size. */
function probesFor({ levels, channel, isFlat }: Pattern, image: Image, area: Rect): Probe[] {
  const planes = planesOf(image, channel, area);
  const corners = { ...area, width: area.width - levels[0].width + 1, height: area.height - levels[0].height + 1 };
  const probes: Probe[] = [];
  for (const level of levels) {
    if (probes[0]?.level.isSmoothed) probes.shift();
    probes.unshift(new Probe(level, isFlat, planes[level.depth], corners));
    if (probes[0].isPinned || probes[0].scanCost <= CHEAP_SCAN) break;
  }
  return probes;
}

function slackOf({ level }: Probe): number {
  return level.depth === 0 ? 0 : level.slack + NOISE_SLACK;
}

/** Follows a peak down to full size, unless some level shows that it cannot reach `bar`. */
function descend(probes: Probe[], peak: Place, bar: number, matchingBar: number): Place | null {
  // A scan's own scores are rounded, and those of a very large template come from only some of its rows.
  if (probes.length === 1) return probes[0].isPinned ? peak : probes[0].climb(peak, 0, 1);
  let place = peak;
  for (let index = 1; index < probes.length; index++) {
    const [coarser, probe] = [probes[index - 1], probes[index]];
    const hope = place.score + slackOf(coarser);
    if (hope < bar) return null;
    const isIdle = hope < matchingBar && probe.level.count > MOST_IDLY_CLIMBED_PIXELS;
    place = probe.climb(place, coarser.level.insetPx, isIdle ? 0 : MOST_CLIMBING_STEPS);
  }
  return place;
}

/** Proposes places in `area`, which must be large enough for the pattern, the most promising first. */
export function search(pattern: Pattern, image: Image, area: Rect, judge: Judge): void {
  const probes = probesFor(pattern, image, area);
  const slack = slackOf(probes[0]);
  let [followed, workAtLastMatch, bestScore] = [0, 0, -Infinity];
  for (const peak of probes[0].peaks((highest) => Math.min(judge.bar - slack, highest - RUNNER_UP_GAP))) {
    const bar = followed < RUNNERS_UP && bestScore < judge.bar ? bestScore : judge.bar;
    if (judge.bar > 1) return;
    if (peak.score + slack < bar) {
      judge.passOver?.(peak, probes[0].level.insetPx);
      if (++followed >= RUNNERS_UP) return;
      continue;
    }
    const place = descend(probes, peak, bar, judge.bar);
    if (!place) judge.passOver?.(peak, probes[0].level.insetPx);
    followed++;
    const work = probes.reduce((total, probe) => total + probe.work, followed * PEAK_OVERHEAD_PIXELS);
    if (place && judge.consider(place)) workAtLastMatch = work;
    bestScore = Math.max(bestScore, place?.score ?? bestScore);
    if (followed >= FEWEST_PEAKS && work - workAtLastMatch > PATIENCE_PIXELS) return;
  }
}
