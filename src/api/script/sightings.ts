import type { Reading, Readings } from '../../core/bot.ts';
import { changedShare } from '../../vision/motion/activity.ts';
import { objectionsTo } from '../targets.ts';
import { isSlow, type Search } from './locators.ts';
import { foundOf, looksAlike, type ScreenDetail, type Script, SMALL_CHANGE, soughtNames } from './look.ts';
import type { ScriptState, Sighting, TextLook } from './state.ts';

/** A button may bob or pulse by this share of its shorter side, or these pixels, and be still. */
const [STILL_SHARE, STILL_PX] = [0.15, 2];

function sightingOf(
  name: string,
  reading: Reading | undefined,
  before: Sighting | undefined,
  search: Search,
  ms: number,
): Sighting {
  if (!reading)
    return before?.found
      ? { ...before, found: null, reason: 'it moved or went', lost: 'once' }
      : (before ?? { found: null });
  if (reading.value === null) return { found: null, reason: reading.reason };
  const [found, objections] = [foundOf(name, reading, search), objectionsTo(reading)];
  const reach = Math.max(STILL_PX, STILL_SHARE * Math.min(found.region.width, found.region.height));
  const rest = before?.lost === 'once' || before?.found?.value === found.value ? before.rest : undefined;
  if (rest && Math.hypot(found.x - rest.x, found.y - rest.y) <= reach)
    return { found, objections, rest, lost: before?.lost && 'for nothing' };
  return { found, objections, rest: { x: found.x, y: found.y, sinceMs: ms } };
}

function lookAfter(look: TextLook | null, { grid, searched }: ScreenDetail, ms: number): TextLook | null {
  const changed = look ? changedShare(look.grid, grid) : 0;
  if (searched.length === 0) {
    if (!look) return null;
    if (look.nextMs === null) return { ...look, nextMs: ms, nextChange: changed, alikeMs: ms };
    return changed <= SMALL_CHANGE ? { ...look, alikeMs: ms } : look;
  }
  // Across an action, a change says nothing of how restless the screen is.
  const drifts = look?.names.length ? [look.drifts[1], Math.max(changed, look.nextChange)] : (look?.drifts ?? [0, 0]);
  return { grid, names: searched, nextMs: null, nextChange: 0, alikeMs: ms, drifts };
}

export function withSightings(
  state: ScriptState,
  script: Script,
  { readings, screen, ms }: { readings: Readings; screen: ScreenDetail; ms: number },
): ScriptState {
  const seen = soughtNames(state, script).map((name) => [
    name,
    sightingOf(name, readings[name], state.seen[name], script.searches[name], ms),
  ]);
  return { ...state, seen: Object.fromEntries(seen), look: lookAfter(state.look, screen, ms) };
}

/** What was seen before an action or a pause says nothing of what follows it. */
export const forgetting = (state: ScriptState): ScriptState => ({
  ...state,
  seen: {},
  look: state.look && { ...state.look, names: [] },
});

/** False if a pop-up that is known by its text may have come since the last search. */
export function isClearOfPopUps(state: ScriptState, { interrupts, searches }: Script, { grid }: ScreenDetail): boolean {
  if (state.interrupt || !interrupts.some((name) => isSlow(searches[name]))) return true;
  return state.look !== null && looksAlike(state, state.look.grid, grid);
}
