// In some games the swell and a nibble move the bobber further than a bite does in others. So each game's own are learned.
import type { Evidence } from './bite.ts';
import type { Fall } from './fall.ts';
import { type Dip, type Habits, hundredths, type Track, type Turn } from './state.ts';
import { leastFallPx } from './track.ts';

/** The swell is measured over `spanMs`, which holds a whole wave in most games. */
const WAVE = { spanMs: 2400, wholeFromMs: 1900, everyMs: 90, forgottenMs: 10_000 };
/** The quarter of the time in which it lies lowest may be nibbles. The rest spans this share of a sine wave. */
const RANGE = { from: 0.1, to: 0.75, shareOfWave: 0.83 };
/**
 * Below the swell, a sure bite goes this many times the swell's height or a nibble's depth, and this share of a known
 * bite's. Until the swell is known, it goes this share of the bobber's height.
 */
const SURE = { overSwell: 2.3, overNibble: 1.25, leastOfBite: 0.55, mostOfBite: 0.8, ofBobber: 0.8 };
/** Less is asked of a bobber that also goes under or changes its look. */
const AWASH_SHARE = 0.75;
/** In least falls: the swell or the bite of a game in which a nibble may pass the plain rule, with the bobber afloat or not. */
const LARGE = { afloat: { swell: 1.1, bite: 2.5 }, awash: { swell: 1.5, bite: 5 } };
/** The first bite may be known by lasting this long, and this many times a nibble. Far longer is a new resting place. */
const HELD = { leastMs: 800, overNibble: 1.5, newRestMs: 4000 };
/** With this share of its usual colours showing, the bobber has moved but has not gone under. */
const AFLOAT_SHARE = 0.93;
const BITES_KEPT = 3;
const NOISE_PX = 1;

function largestMove(heights: number[], direction: 1 | -1): number {
  let [from, largest] = [Number.POSITIVE_INFINITY, 0];
  for (const y of heights) {
    from = Math.min(from, direction * y);
    largest = Math.max(largest, direction * y - from);
  }
  return largest;
}

/** From crest to trough. A current moves the bobber one way only, and a nibble only down, so neither counts. */
function waveHeight(heights: number[]): number {
  const sorted = heights.toSorted((a, b) => a - b);
  const [high, low] = [RANGE.from, RANGE.to].map((share) => sorted[Math.floor(heights.length * share)]);
  return Math.min((low - high) / RANGE.shareOfWave, largestMove(heights, 1), largestMove(heights, -1));
}

export function noteWave(habits: Habits, track: Track, elapsedMs: number): void {
  const { ms } = track.samples[track.samples.length - 1];
  for (const sample of track.samples) {
    const lastMs = track.wave.at(-1)?.[0] ?? Number.NEGATIVE_INFINITY;
    if (sample.ms - lastMs >= WAVE.everyMs) track.wave.push([sample.ms, sample.y]);
  }
  track.wave = track.wave.filter(([takenMs]) => ms - takenMs <= WAVE.spanMs);
  const heightPx = waveHeight(track.wave.map(([, y]) => y));
  const isWhole = ms - track.wave[0][0] >= WAVE.wholeFromMs;
  const kept = isWhole ? Math.max(0, 1 - elapsedMs / WAVE.forgottenMs) : 1;
  habits.wavePx = hundredths(Math.max(habits.wavePx * kept, heightPx));
  habits.knowsWave ||= isWhole;
}

/** The depth below the swell at which a dip is a bite at once. Null if this one is left to the plain rule. */
function surePx({ state: { habits }, settings }: Turn, track: Track, isAfloat: boolean): number | null {
  const { wavePx, knowsWave, bitesPx, nibble } = habits;
  const [calmPx, bitePx] = [leastFallPx(track, settings), Math.max(0, ...bitesPx)];
  const large = isAfloat ? LARGE.afloat : LARGE.awash;
  const mayNibble = wavePx >= large.swell * calmPx || bitePx >= large.bite * calmPx || (isAfloat && !knowsWave);
  if (settings.minFallPixels || !mayNibble) return null;
  const bySwell = knowsWave ? SURE.overSwell * wavePx : SURE.ofBobber * track.size.height;
  const px = Math.max(
    Math.max(bySwell, SURE.leastOfBite * bitePx) * (isAfloat ? 1 : AWASH_SHARE),
    SURE.overNibble * (nibble?.depthPx ?? 0),
  );
  return hundredths(bitePx > 0 ? Math.min(px, SURE.mostOfBite * bitePx) : px);
}

const lastHeight = ({ samples }: Track): number => samples[samples.length - 1].y;

/** The fall from rest that is a bite at once, for people to see. */
export function sureFallPx(turn: Turn, track: Track, { neededPx }: Fall): number {
  const px = track.dip?.surePx ?? surePx(turn, track, false);
  return px === null ? neededPx : Math.max(neededPx, px + turn.state.habits.wavePx);
}

/** Takes a fall that the plain rule calls a bite. Null if it is only the swell, or is in doubt and must be watched. */
export function judgeDip(turn: Turn, track: Track, fall: Fall, evidence: Evidence, shown?: number): Evidence | null {
  const restY = lastHeight(track) - fall.deltaY;
  const depthPx = fall.deltaY - turn.state.habits.wavePx;
  const isSplash = evidence.audio !== 0 && turn.state.habits.knowsWave;
  const sure = surePx(turn, track, !isSplash && shown !== undefined && shown >= track.showing.usual * AFLOAT_SHARE);
  const dip = { sinceMs: track.lookedMs, restY: hundredths(restY), lowestY: lastHeight(track), surePx: sure ?? 0 };
  const isSure = sure === null || depthPx >= Math.max(sure, NOISE_PX);
  if (isSure || depthPx > NOISE_PX) track.dip = { ...dip, evidence };
  return isSure ? evidence : null;
}

function depthOf({ restY, lowestY }: Dip, { wavePx }: Habits): number {
  return hundredths(Math.max(0, lowestY - restY - wavePx));
}

/** A dip in doubt is a bite if it deepens, stays down or goes out of sight, and a nibble if it comes back. */
export function followDip({ state: { habits }, settings, effects }: Turn, track: Track, dip: Dip): Evidence | null {
  if (track.missingSinceMs !== null) return { ...dip.evidence, vanished: true };
  const [y, lastedMs] = [lastHeight(track), track.lookedMs - dip.sinceMs];
  dip.lowestY = Math.max(dip.lowestY, y);
  const [depthPx, deltaY] = [depthOf(dip, habits), hundredths(dip.lowestY - dip.restY)];
  if (y <= (dip.restY + dip.lowestY) / 2) {
    const { depthPx: deepest = 0, lastedMs: longest = 0 } = habits.nibble ?? {};
    habits.nibble = { depthPx: Math.max(deepest, depthPx), lastedMs: Math.max(longest, lastedMs) };
    effects.push({ kind: 'event', name: 'nibble', value: 'yes', data: { deltaY, lastedMs } });
    // The dip is no part of the resting place.
    Object.assign(track, { dip: null, samples: track.samples.slice(-1), wasNibbled: true });
    return null;
  }
  const heldMs = Math.max(HELD.leastMs, HELD.overNibble * (habits.nibble?.lastedMs ?? 0));
  // A game that runs slowly draws its nibbles out, so time is gone by only while no depth is known.
  const isHeld = habits.bitesPx.length === 0 && lastedMs >= heldMs;
  // A slow wave stays down as long, and may not have been measured yet.
  const isBelowSwell = depthPx >= (habits.knowsWave ? habits.wavePx / 2 : 2 * leastFallPx(track, settings));
  if (depthPx >= dip.surePx || (isHeld && isBelowSwell)) return { ...dip.evidence, deltaY, watchedMs: lastedMs };
  if (isHeld || lastedMs >= HELD.newRestMs) Object.assign(track, { dip: null, wasNibbled: true });
  return null;
}

export function noteBite(habits: Habits, { dip }: Track): void {
  if (dip) habits.bitesPx = [...habits.bitesPx, depthOf(dip, habits)].slice(-BITES_KEPT);
}

/** A bite is reeled as it begins, so its full depth shows only in the frames after. */
export function deepenBite(habits: Habits, track: Track, dip: Dip): void {
  dip.lowestY = Math.max(dip.lowestY, lastHeight(track));
  habits.bitesPx[habits.bitesPx.length - 1] = depthOf(dip, habits);
}

/** After a cast with nibbles and no bite. They may have been the bites, so less is asked of the next. */
export function doubtNibbles(habits: Habits): void {
  const deepest = Math.max(...habits.bitesPx);
  if (habits.bitesPx.length > 0) habits.bitesPx = habits.bitesPx.filter((px) => px < deepest);
  else if (habits.nibble) habits.bitesPx = [habits.nibble.depthPx];
  habits.nibble = null;
}
