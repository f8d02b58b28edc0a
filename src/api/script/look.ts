// A script's `see`. A search for text takes longer the more has changed, so between searches what it found is only followed.
import type { Reading, Readings, Sight } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import { centreOf, growRect, intersect, offsetRect, type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import { type Image, samePixels } from '../../core/image.ts';
import { lookDistance, lookOf } from '../../vision/controls/look.ts';
import { match, Template } from '../../vision/match/index.ts';
import { type ActivityGrid, activityGrid, changedShare } from '../../vision/motion/activity.ts';
import { isEnabled, whyNoTarget } from '../targets.ts';
import type { WordReader } from '../words.ts';
import { isFadeOver } from './confirming.ts';
import { describeScreen } from './describe-screen.ts';
import { offsetOf } from './either.ts';
import type { Finder } from './finder.ts';
import { isSlow, type Search } from './locators.ts';
import type { Schedule } from './schedule.ts';
import type { ScreenMap } from './screens.ts';
import { activeThread, type Match, type ScriptState, type Wait } from './state.ts';
import { namesIn, tapIn } from './wants.ts';

/** The reading that tells `step` of the picture as a whole. No locator can have this name. */
export const SCREEN = '(screen)';
/** The time between searches for text: while much of the picture keeps changing, and while none seems to. */
const [BUSY_REST_MS, IDLE_REST_MS] = [400, 1000];
const FOLLOWED_PX = 12;
const FOLLOWED_SCORE = 0.8;
/** A pop-up changes more of the picture than this, and a spinner or a glowing button less. */
export const SMALL_CHANGE = 0.05;

export interface Script {
  size: Size;
  searches: Record<string, Search>;
  /** The locators that have a handler. */
  interrupts: string[];
  timeoutMs: number;
  screens: ScreenMap;
  schedules: Record<string, Schedule>;
}

export interface Eyes {
  finders: Record<string, Finder>;
  words(): WordReader;
  /** Of a whole frame. It costs nothing for one that has not changed. */
  gridOf(image: Image): ActivityGrid;
}

export interface ScreenDetail {
  grid: ActivityGrid;
  /** The locators whose text was searched for in this frame. */
  searched: string[];
  /** For `waitForStill`, by the wait's id. */
  stills: Record<string, ActivityGrid>;
  lists: Record<string, Match[]>;
  /** All the text on screen, after a time-out. */
  text?: string;
}

export function foundOf(name: string, reading: Reading, search: Search): Match {
  const { value, region } = reading;
  const offset = offsetOf(reading, search);
  const { x, y } = centreOf(region);
  const [notATarget, parts] = [whyNoTarget(reading), reading.detail?.parts as Match['parts']];
  return {
    x: Math.round(x + offset.x),
    y: Math.round(y + offset.y),
    region,
    value: value as Match['value'],
    name,
    isEnabled: isEnabled(reading),
    ...(notATarget && { notATarget }),
    ...(parts && { parts }),
  };
}

/** Whether two pictures differ by no more than this screen does by itself. */
export function looksAlike({ look }: ScriptState, before: ActivityGrid, now: ActivityGrid): boolean {
  return changedShare(before, now) <= SMALL_CHANGE + 1.5 * Math.min(...(look?.drifts ?? [0]));
}

/** The waits that a frame can end. */
export function openWaits(state: ScriptState): Wait[] {
  return (state.unconfirmed || state.landing ? null : activeThread(state)?.waits) ?? [];
}

/** Interrupts are not looked for while one is being handled. */
export function soughtNames(state: ScriptState, { interrupts, screens }: Script): string[] {
  const { interrupt, landing } = state;
  const popUps = interrupt ? (interrupt.thread ? [] : [interrupt.name]) : interrupts;
  const awaited = openWaits(state).flatMap(({ want }) => namesIn(want).concat(tapIn(want)?.until ?? []));
  return [...new Set([...popUps, ...awaited, ...(landing ? screens.signs : [])])];
}

function isSearchDue(
  { state, previous, ms }: Sight<ScriptState>,
  slow: string[],
  grid: ActivityGrid,
  { gridOf }: Eyes,
): boolean {
  const { look, unconfirmed } = state;
  if (unconfirmed) return isFadeOver(unconfirmed, ms);
  const asksNow = openWaits(state).some(
    ({ want }) => /^(sees|enabled|all)$/.test(want.kind) && slow.includes(namesIn(want)[0]),
  );
  if (!look || asksNow || slow.some((name) => !look.names.includes(name))) return true;
  // The frame after a search is left quick, so that an action can rest on a fresh picture.
  if (look.nextMs === null) return false;
  if (ms - look.nextMs >= BUSY_REST_MS && slow.some((name) => state.seen[name]?.lost === 'once')) return true;
  const changed = changedShare(look.grid, grid);
  if (changed === 0) return ms - look.nextMs >= IDLE_REST_MS;
  // Taps change something in every frame.
  if (changed <= SMALL_CHANGE) return !state.tapping || ms - look.nextMs >= BUSY_REST_MS;
  // Much has changed, and a search in the middle of a fade or a slide would have to be made again.
  const before = previous?.crop(wholeOf(previous.size));
  const hasSettled = before != null && changedShare(gridOf(before), grid) <= SMALL_CHANGE;
  return hasSettled || ms - look.alikeMs >= BUSY_REST_MS;
}

/** Where what was in `region` of the frame before is now, if it has hardly moved, and has not been greyed or dimmed. */
function follow(region: Rect, previous: Frame | null, frame: Frame): Rect | null {
  const [before, now] = [previous?.crop(region), frame.crop(region)];
  if (!before || !now) return null;
  if (samePixels(before, now)) return region;
  const around = intersect(growRect(region, FOLLOWED_PX), wholeOf(frame.size)) ?? region;
  const best = match(new Template(before), frame.crop(around) ?? now, { threshold: FOLLOWED_SCORE, confirm: false });
  const moved = offsetRect(best.region, around);
  return best.found && lookDistance(lookOf(before), lookOf(frame.crop(moved) ?? now)) <= 1 ? moved : null;
}

export async function look(sight: Sight<ScriptState>, script: Script, eyes: Eyes): Promise<Readings> {
  const { finders, words, gridOf } = eyes;
  const { frame, previous, state, ms } = sight;
  const whole = wholeOf(frame.size);
  const isBusy = state.sent ? !state.sent.press : !state.main || state.isPaused || ms < state.settledMs;
  const isIdle = state.ending ? state.ending.isOver || !state.ending.readsScreen : isBusy;
  const image = isIdle ? null : frame.crop(whole);
  if (!image) return {};
  const detail: ScreenDetail = { grid: gridOf(image), searched: [], stills: {}, lists: {} };
  const readings: Readings = {
    [SCREEN]: { value: null, region: whole, score: 0, hidden: true, detail: detail as never },
  };
  if (state.ending) {
    detail.text = await describeScreen(words(), frame, image);
    return readings;
  }
  if (state.sent) return readings;

  const [waits, names] = [openWaits(state), soughtNames(state, script)];
  const slow = names.filter((name) => isSlow(script.searches[name]));
  if (slow.length > 0 && isSearchDue(sight, slow, detail.grid, eyes)) detail.searched = slow;
  for (const name of names) {
    if (slow.includes(name) && detail.searched.length === 0) {
      const { found, lost, objections } = state.seen[name] ?? {};
      // A grid or a list keeps its place, and is read only from a picture that was searched.
      const kept = found?.parts && found.region;
      const isTrusted = lost === 'for nothing' && state.look && looksAlike(state, state.look.grid, detail.grid);
      const region = found && (kept ?? follow(found.region, previous, frame) ?? (isTrusted && found.region));
      if (region) readings[name] = { value: found.value, region, score: 1, source: 'ocr', detail: objections };
      continue;
    }
    [readings[name]] = await finders[name](frame);
    if (!waits.some(({ want }) => want.kind === 'all' && want.name === name)) continue;
    const all = (await finders[name](frame, true)).filter(({ value }) => value !== null);
    detail.lists[name] = all.map((reading) => foundOf(name, reading, script.searches[name]));
  }
  for (const { id, want } of waits) {
    const part = want.kind === 'still' && want.region && intersect(want.region, whole);
    if (want.kind === 'still') detail.stills[id] = activityGrid((part && frame.crop(part)) || image);
  }
  return readings;
}
