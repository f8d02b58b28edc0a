import type { Reading, Readings } from '../../core/bot.ts';
import { changedShare } from '../../vision/motion/activity.ts';
import { isSlow, type Search } from './locators.ts';
import { foundOf, type ScreenDetail, type Script, soughtNames } from './look.ts';
import type { ScriptState, Sighting, TextLook } from './state.ts';

/** A target is still once it has kept its place and its value for this long. */
const STILL_MS = 200;
/** A button may bob or pulse by this share of its shorter side, or these pixels, and be still. */
const [STILL_SHARE, STILL_PX] = [0.15, 2];
/** A pop-up changes more of the picture than this, and a spinner or a glowing button less. */
const SMALL_CHANGE = 0.05;

function sightingOf(reading: Reading | undefined, before: Sighting | undefined, search: Search, ms: number): Sighting {
  if (!reading) return { found: null, reason: before?.found ? 'it moved or went' : before?.reason };
  if (reading.value === null) return { found: null, reason: reading.reason };
  const found = foundOf(reading, search);
  const reach = Math.max(STILL_PX, STILL_SHARE * Math.min(found.region.width, found.region.height));
  const rest = before?.found?.value === found.value ? before.rest : undefined;
  const hasRested = rest && Math.hypot(found.x - rest.x, found.y - rest.y) <= reach;
  return { found, rest: hasRested ? rest : { x: found.x, y: found.y, sinceMs: ms } };
}

function lookAfter(look: TextLook | null, { grid, searched }: ScreenDetail, ms: number): TextLook | null {
  if (searched.length === 0) return look && { ...look, nextMs: look.nextMs ?? ms };
  // Across an action, a change says nothing of how restless the screen is.
  const drifts = look?.names.length ? [look.drifts[1], changedShare(look.grid, grid)] : (look?.drifts ?? [0, 0]);
  return { grid, names: searched, nextMs: null, drifts };
}

export function withSightings(
  state: ScriptState,
  script: Script,
  { readings, screen, ms }: { readings: Readings; screen: ScreenDetail; ms: number },
): ScriptState {
  const seen = soughtNames(state, script).map((name) => [
    name,
    sightingOf(readings[name], state.seen[name], script.searches[name], ms),
  ]);
  return { ...state, seen: Object.fromEntries(seen), look: lookAfter(state.look, screen, ms) };
}

/** What was seen before an action or a pause says nothing of what follows it. */
export const forgetting = (state: ScriptState): ScriptState => ({
  ...state,
  seen: {},
  look: state.look && { ...state.look, names: [] },
});

export const isStill = (sighting: Sighting | undefined, ms: number): boolean =>
  sighting?.rest !== undefined && ms - sighting.rest.sinceMs >= STILL_MS;

/** Whether two pictures differ by no more than this screen does by itself. */
export function looksAlike({ look }: ScriptState, before: string, now: string): boolean {
  return changedShare(before, now) <= SMALL_CHANGE + 1.5 * Math.min(...(look?.drifts ?? [0]));
}

/** False if a pop-up that is known by its text may have come since the last search. */
export function isClearOfPopUps(state: ScriptState, { interrupts, searches }: Script, { grid }: ScreenDetail): boolean {
  if (state.interrupt || !interrupts.some((name) => isSlow(searches[name]))) return true;
  return state.look !== null && looksAlike(state, state.look.grid, grid);
}
