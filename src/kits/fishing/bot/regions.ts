import { centreOf, intersect, type Rect, type Size, wholeOf } from '../../../api/index.ts';
import type { FishingSettings } from './settings.ts';
import type { FishingState, Track } from './state.ts';

/** The least room on each side of the bobber, for a plunge or a jolt between two frames. */
const ROOM = { px: 24, shareOfHeight: 0.45 };
const DEPTHS = { sidePx: 8, heights: 2 };
const BITE_MEASURED_MS = 500;
const DOUBT = { score: 0.75, everyMs: 700 };

/** The part of the canvas that is searched. */
export function searchArea({ selection, size }: FishingSettings): Rect {
  return (selection && intersect(selection, wholeOf(size))) ?? wholeOf(size);
}

function sizeAround(bobber: Size, { roiSizePx, biteRule }: FishingSettings): Size {
  if (biteRule === 'motion') return { width: roiSizePx, height: roiSizePx };
  const room = 2 * Math.round(Math.max(ROOM.px, bobber.height * ROOM.shareOfHeight));
  return { width: Math.max(roiSizePx, bobber.width + room), height: Math.max(roiSizePx, bobber.height + room) };
}

/** The region that is watched around a bobber, pushed inside the canvas. */
export function roiAround(bobber: Rect, settings: FishingSettings): Rect {
  const [wanted, canvas, centre] = [sizeAround(bobber, settings), settings.size, centreOf(bobber)];
  const [width, height] = [Math.min(wanted.width, canvas.width), Math.min(wanted.height, canvas.height)];
  return {
    x: Math.max(0, Math.min(canvas.width - width, Math.round(centre.x - width / 2))),
    y: Math.max(0, Math.min(canvas.height - height, Math.round(centre.y - height / 2))),
    width,
    height,
  };
}

/** A narrow strip below the watched region, for a bobber that is pulled out of that between two frames. */
export function depthsOf({ roi, size }: Track, settings: FishingSettings): Rect | null {
  const [centre, width] = [centreOf(roi), size.width + 2 * DEPTHS.sidePx];
  const height = Math.round(roi.height / 2 + DEPTHS.heights * size.height);
  const strip = { x: Math.round(centre.x - width / 2), y: Math.round(centre.y), width, height };
  return settings.biteRule === 'tracking' ? intersect(strip, wholeOf(settings.size)) : null;
}

/** Just after a reel the bobber is still followed, to learn how deep a bite goes. */
export function isMeasuringBite({ phase, phaseSinceMs, nowMs, track }: FishingState): boolean {
  return phase === 'cooldown' && Boolean(track?.dip) && nowMs - (phaseSinceMs ?? 0) < BITE_MEASURED_MS;
}

/** A poor likeness may be a lily that was found while the line was in, so the search goes on now and then. */
export function secondLookDue({ phase, track, search, nowMs }: FishingState): boolean {
  return (
    phase === 'monitoring' &&
    track !== null &&
    (track.byColours || track.clarity < DOUBT.score) &&
    nowMs - (search.lastMs ?? 0) >= DOUBT.everyMs
  );
}

export function watch(settings: FishingSettings, state: FishingState): Rect[] {
  const { phase, track } = state;
  if (settings.biteSign) return [settings.biteSign.region];
  if (!track) return [searchArea(settings)];
  if (phase === 'cooldown' && !isMeasuringBite(state)) return [track.roi];
  const depths = track.settled && depthsOf(track, settings);
  const around = [track.roi, ...(depths ? [depths] : [])];
  return secondLookDue(state) ? [searchArea(settings), ...around] : [...around, ...track.landmarks];
}
