import {
  chooseLandmarks,
  type Frame,
  growRect,
  type Image,
  intersect,
  motionBetween,
  offsetRect,
  type Point,
  type Reading,
  type Rect,
  type Sight,
  type Sighting,
  viewShift,
} from '../../../api/index.ts';
import { depthsOf, isMeasuringBite, searchArea, secondLookDue } from './regions.ts';
import { type BobberFinder, upperHalf } from './search.ts';
import type { FishingSettings } from './settings.ts';
import { type FishingState, hundredths, type Track } from './state.ts';

export const SEARCH_INTERVAL_MS = 200;
/** Live frames come on a grid, give or take, and none of them should be wasted. */
const SEARCH_GAP_MS = 140;
/** As shares of the bobber's usual score. Unless it is clear, it is believed only straight above or below its place. */
const USUAL_SHARE = 0.9;
const CLEAR_SHARE = 0.65;
const FAINT_SHARE = 0.38;
const TIP_SHARE = 0.55;
const OTHER_COLOURS_SHARE = 0.2;
const LEAST_SCORE = 0.25;
const STRAIGHT_PX = 3;
/** A smaller move is no part of a bite, so it does not matter whether the view made it. */
const STILL_PX = 0.6;
/** Rings and captions this near the bobber move with it, and would pass for a moving view. */
const RIPPLE_HEIGHTS = 2;
const LANDING_MS = 1500;
const BETTER_BY = 0.12;
const OTHER_SIZE_SHARE = 0.05;

/** What `see` tells `step`, as the detail of the `bobber` reading. */
export type BobberDetail =
  | { kind: 'search'; scale: number; landmarks: Rect[]; byColours?: true }
  | {
      kind: 'follow';
      searched?: true;
      corner: Point;
      viewMove: Point;
      /** How much of the bobber's colours shows where it is, or where it was last seen. */
      shown?: number;
      motion: { count: number; centreY: number | null } | null;
    };

function reading(found: boolean, region: Rect, score: number, look: BobberDetail, reason: string): Reading {
  const seen = { region, score: hundredths(score), detail: look as unknown as Reading['detail'] };
  return found ? { value: 'yes', ...seen } : { value: null, reason, ...seen };
}

function unseen(region: Rect, reason: string): Reading {
  return { value: null, reason, region, score: 0 };
}

function landmarksIn(view: Image, bobber: Rect, settings: FishingSettings): Rect[] {
  if (settings.biteRule === 'motion') return [];
  const area = searchArea(settings);
  const side = Math.max(48, Math.round(settings.size.height / 12));
  const avoid = offsetRect(growRect(bobber, side / 2 + RIPPLE_HEIGHTS * bobber.height), { x: -area.x, y: -area.y });
  return chooseLandmarks(view, avoid, side).map((square) => offsetRect(square, area));
}

/** The search by colours is the slower, so the edges are first given time for a cast to land, unless they failed last time. */
function mayUseColours({ search, phase, phaseSinceMs, nowMs }: FishingState): boolean {
  if (phaseSinceMs === null || search.byColours) return true;
  return phase === 'monitoring' || nowMs - phaseSinceMs >= LANDING_MS;
}

function search(finder: BobberFinder, settings: FishingSettings, { frame, state, ms }: Sight<FishingState>): Reading {
  const area = searchArea(settings);
  const { lastMs } = state.search;
  if (lastMs !== null && ms - lastMs < SEARCH_GAP_MS) return unseen(area, 'this frame falls between two searches');
  const view = frame.crop(area);
  if (!view) return unseen(area, 'the area to search was not captured');
  const { found, byColours, region, scale, score } = finder.find(view, state.search, mayUseColours(state));
  const place = offsetRect(region, area);
  const landmarks = found ? landmarksIn(view, place, settings) : [];
  const look: BobberDetail = { kind: 'search', scale, landmarks, ...(byColours && { byColours }) };
  return {
    ...reading(found, place, score, look, 'nothing looks enough like the bobber'),
    threshold: settings.matchThreshold,
  };
}

function viewMoveOf(track: Track, move: Point, frame: Frame, previous: Frame | null): Point {
  const still = { x: 0, y: 0 };
  const distance = ({ x, y }: Point): number => Math.abs(x) + Math.abs(y);
  if (!previous || distance(move) < STILL_PX) return still;
  const pairs = track.landmarks.flatMap((square): [Image, Image][] => {
    const [before, after] = [previous.crop(square), frame.crop(square)];
    return before && after ? [[before, after]] : [];
  });
  const shift = viewShift(pairs, move) ?? still;
  return { x: hundredths(shift.x), y: hundredths(shift.y) };
}

function locate(
  finder: BobberFinder,
  { roi, size, corner, clarity, byColours, showing }: Track,
  pixels: Image,
  viewMoveWith: (move: Point) => Point,
): Sighting & { found: boolean; threshold: number } {
  const near = { x: corner.x - roi.x, y: corner.y - roi.y };
  // A shake throws it sideways with the rest of the view, perhaps just as it goes under.
  const isStraight = ({ x, y }: Sighting): boolean => {
    const move = { x: x - near.x, y: y - near.y };
    return Math.abs(move.x) <= STRAIGHT_PX || Math.abs(move.x - viewMoveWith(move).x) <= STRAIGHT_PX;
  };
  const markAt = (share: number): number => Math.max(LEAST_SCORE, clarity * share);
  const whole = byColours
    ? finder.figure.locate(pixels, size)
    : finder.tracker.locate(pixels, size, near, markAt(USUAL_SHARE));
  const threshold = markAt(isStraight(whole) ? FAINT_SHARE : CLEAR_SHARE);
  // With the bobber under, a waterline nearby may have edges enough.
  const hasOtherColours = (): boolean =>
    finder.figure.scoreAt(pixels, { ...whole, ...size }) < showing.usual * OTHER_COLOURS_SHARE;
  const isClose = isStraight(whole) && whole.y - near.y <= size.height && near.y - whole.y <= size.height / 2;
  const found = whole.score >= threshold && (isClose || !hasOtherColours());
  if (byColours || (found && whole.score >= markAt(CLEAR_SHARE))) return { ...whole, found, threshold };
  const tip = finder.tipTracker.locate(pixels, upperHalf(size), near);
  if (isStraight(tip) && tip.score >= markAt(TIP_SHARE)) return { ...tip, score: whole.score, found: true, threshold };
  return { ...whole, found, threshold };
}

/** The bobber, if it has just dropped straight out of its region. Its place is in that region's pixels. */
function locateDeeper(finder: BobberFinder, settings: FishingSettings, track: Track, frame: Frame): Sighting | null {
  const { roi, size, corner, clarity } = track;
  const depths = track.settled && track.missingSinceMs === null && !track.byColours && depthsOf(track, settings);
  const pixels = depths && frame.crop(depths);
  if (!depths || !pixels) return null;
  const { x, y, score } = finder.tracker.locate(pixels, size, { x: corner.x - depths.x, y: 0 });
  const isThere = score >= clarity * CLEAR_SHARE && Math.abs(depths.x + x - corner.x) <= STRAIGHT_PX;
  return isThere ? { x: depths.x + x - roi.x, y: depths.y + y - roi.y, score } : null;
}

function follow(finder: BobberFinder, settings: FishingSettings, track: Track, sight: Sight<FishingState>): Reading {
  const { frame, previous } = sight;
  const { roi, size } = track;
  const pixels = frame.crop(roi);
  if (!pixels) return unseen(roi, 'the region around the bobber was not captured');
  const before = previous?.crop(roi);
  const motion = before ? motionBetween(before, pixels, settings.diffThreshold) : null;

  const viewMoveWith = (move: Point): Point => viewMoveOf(track, move, frame, previous);
  const near = locate(finder, track, pixels, viewMoveWith);
  const deeper = near.score < track.clarity * CLEAR_SHARE ? locateDeeper(finder, settings, track, frame) : null;
  const { x, y, score, found, threshold } = deeper ? { ...near, ...deeper, found: true } : near;
  const corner = { x: hundredths(roi.x + x), y: hundredths(roi.y + y) };
  const move = { x: corner.x - track.corner.x, y: corner.y - track.corner.y };
  const viewMove = viewMoveWith(found ? move : { x: 0, y: 0 });
  const region = { x: Math.round(corner.x), y: Math.round(corner.y), ...size };
  const lastPlace = found ? corner : track.corner;
  const depths = deeper && depthsOf(track, settings);
  const [around, origin] = depths ? [frame.crop(depths) as Image, depths] : [pixels, roi];
  const place = { x: lastPlace.x - origin.x, y: lastPlace.y - origin.y, ...size };
  const shown = hundredths(finder.figure.scoreAt(around, place));
  const look: BobberDetail = { kind: 'follow', corner, viewMove, motion, shown };
  return { ...reading(found, region, score, look, 'the bobber is not where it was'), threshold: hundredths(threshold) };
}

export function seeBobber(finder: BobberFinder, settings: FishingSettings, sight: Sight<FishingState>): Reading {
  const { phase, track } = sight.state;
  if (!track) return search(finder, settings, sight);
  if (phase === 'cooldown') {
    const after = isMeasuringBite(sight.state) ? follow(finder, settings, track, sight) : null;
    return { ...unseen(track.roi, 'it is cooling down'), ...(after?.value && { detail: after.detail }) };
  }
  const followed = follow(finder, settings, track, sight);
  const rival = secondLookDue(sight.state) ? search(finder, settings, sight) : null;
  if (!rival?.detail || !followed.detail) return followed;
  // In the same place and at the same size, it is the same bobber in a better light, perhaps as it is pulled under.
  const isAnother =
    !intersect(rival.region, track.roi) || Math.abs(rival.region.width / track.size.width - 1) > OTHER_SIZE_SHARE;
  // The two scores have no common scale, and edges are the surer sign.
  const byColours = 'byColours' in rival.detail;
  const isBetter =
    rival.value !== null && (byColours === track.byColours ? rival.score >= track.clarity + BETTER_BY : !byColours);
  return isAnother && isBetter ? rival : { ...followed, detail: { ...followed.detail, searched: true } };
}
