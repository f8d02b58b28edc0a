import {
  type ColourGrid,
  colourGrid,
  type Frame,
  gridDistance,
  isUnmarked,
  type LastAnswers,
  type Markings,
  markingsOf,
  match,
  median,
  notCaptured,
  type Reading,
  type Rect,
  type Template,
} from '../../../api/index.ts';
import { areSameButton, type ButtonLook, isButton, noteMarkings, UNKNOWN_LOOK } from './button-look.ts';

const WANDER_SAMPLE_MS = 1000;
const GAP_MS = 500;
const WANDER_SAMPLES = 5;
/** A table that is redrawn moves once or twice in those samples. */
const VIDEO_SAMPLES = 3;
const WANDER_FACTOR = 2.5;
/** Noise moves a still background this far. One that moves more is video, which may speed up to the next figure. */
const STILL_WANDER = 1;
const VIDEO_WANDER = 50;
/** However busy the background, a button that differs from it by this much can still be seen. */
const HIGHEST_THRESHOLD = 45;
const USUAL_MATCH_THRESHOLD = 0.75;

/** What is remembered of the confirm button's rectangle, so that it can be told apart with no picture of the button. */
export interface ButtonWatch {
  /** The rectangle with no button in it. */
  empty: ColourGrid | null;
  /** The button's last look, once two frames have shown it. */
  shown: ColourGrid | null;
  last: ColourGrid | null;
  /** What is drawn there now, and what was as this choice's button first showed. */
  markings: Markings | null;
  shownMarkings: Markings | null;
  /** When the newest frame was taken, and the one before it. */
  lastMs: number;
  earlierMs: number;
  /** How far the background moved in each of the last few seconds. */
  wander: number[];
  sample: { ms: number; grids: ColourGrid[] } | null;
  /** Null until the background has been seen to move. */
  onVideo: ButtonLook | null;
  /** Frames in a row in which the rectangle held something still, matched the button, or was empty. */
  changedFrames: number;
  matchedFrames: number;
  emptyFrames: number;
  emptySinceMs: number;
}

export function newButtonWatch(): ButtonWatch {
  return {
    empty: null,
    shown: null,
    last: null,
    markings: null,
    shownMarkings: null,
    lastMs: 0,
    earlierMs: 0,
    wander: [],
    sample: null,
    onVideo: null,
    changedFrames: 0,
    matchedFrames: 0,
    emptyFrames: 0,
    emptySinceMs: 0,
  };
}

export interface ButtonRules {
  leastChange: number;
  template: Template | null;
  matchThreshold: number | undefined;
  grids: LastAnswers<ColourGrid>;
  markings: LastAnswers<Markings>;
}

/** How far the rectangle is from its empty look, and how far it must be to hold a button. */
function changeIn(
  { empty, shown, wander }: ButtonWatch,
  grid: ColourGrid,
  leastChange: number,
): { change: number; needed: number; changed: boolean } {
  if (!empty) return { change: 0, needed: leastChange, changed: false };
  const change = gridDistance(grid, empty);
  // A button that fades or pulses stays nearer to its last look than to the background, however that has moved.
  const bar = shown ? gridDistance(grid, shown) : Math.min(HIGHEST_THRESHOLD, WANDER_FACTOR * (median(wander) || 0));
  const changed = change >= leastChange && (shown ? change > bar : change >= bar);
  return { change, needed: Math.max(leastChange, bar), changed };
}

/** `isMarked`: some table's button is known to have something drawn on it. */
export function seeButton(
  { frame, ms, isMarked }: { frame: Frame; ms: number; isMarked: boolean },
  name: string,
  region: Rect,
  watch: ButtonWatch,
  rules: ButtonRules,
): Reading<'yes'> {
  const image = frame.crop(region);
  if (!image) return notCaptured(region);
  const grid = rules.grids.of(name, image, () => colourGrid(image));
  const { change, needed, changed: differs } = changeIn(watch, grid, rules.leastChange);
  const markings = rules.markings.of(name, image, () => markingsOf(image));
  // After a cut, smooth video differs and has no markings to move, just as a plain button does.
  const mayBeButton = differs && !(isMarked && isUnmarked(markings));
  const changed = watch.onVideo ? isButton(watch.onVideo, markings, ms, mayBeButton) : differs;
  const detail = { grid, changed, differs, markings };
  if (rules.template) {
    const threshold = rules.matchThreshold ?? USUAL_MATCH_THRESHOLD;
    const { found, score, reason } = match(rules.template, image, { threshold, exact: true });
    // What follows the cause names a matcher's option, which this bot's settings do not have.
    return { value: found ? 'yes' : null, reason: reason?.split(';')[0], region, score, threshold, detail };
  }
  const score = Math.min(1, change / (2 * rules.leastChange));
  const threshold = Math.min(1, needed / (2 * rules.leastChange));
  return changed
    ? { value: 'yes', region, score, threshold, detail }
    : { value: null, reason: 'it looks empty', region, score, threshold, detail };
}

type ButtonDetail = { grid: ColourGrid; changed: boolean; differs: boolean; markings: Markings };

/**
 * `knownEmpty`: no button can be there now. `choosing`: a choice is open, so the empty look follows only the
 * background's own drift, and a button that fades in cannot drag it along.
 */
export function trackButton(
  watch: ButtonWatch,
  reading: Reading,
  ms: number,
  phase: 'knownEmpty' | 'idle' | 'choosing',
): void {
  if (!reading.detail) return;
  const { grid, changed, differs, markings } = reading.detail as ButtonDetail;
  const still = gridDistance(grid, watch.last ?? grid) <= gridDistance(grid, watch.empty ?? grid) / 2;
  const matched = reading.value === 'yes';
  watch.changedFrames = changed ? (still ? watch.changedFrames + 1 : 1) : 0;
  watch.matchedFrames = matched ? watch.matchedFrames + 1 : 0;
  watch.emptyFrames = changed || matched ? 0 : watch.emptyFrames + 1;
  if (watch.emptyFrames === 1) watch.emptySinceMs = ms;
  if (phase === 'choosing') {
    if (isButtonShown(watch)) Object.assign(watch, { shown: grid, shownMarkings: watch.shownMarkings ?? markings });
    else if ((!differs && !changed && isDrift(watch, ms, grid)) || wanderedUnseen(watch, ms, markings))
      watch.empty = grid;
  } else {
    watch.shown = null;
    // A button that is not known yet must stand still before it counts, and is not the background meanwhile.
    const mayBeArriving = differs && watch.onVideo !== null && !watch.onVideo.own && !isUnmarked(markings);
    if (
      (!changed && (!mayBeArriving || phase === 'knownEmpty')) ||
      (phase === 'knownEmpty' && watch.changedFrames >= 2)
    )
      watch.empty = grid;
    measureWander(watch, ms, [watch.last ?? grid, grid]);
  }
  if (watch.onVideo) watch.onVideo.differingFrames = differs ? watch.onVideo.differingFrames + 1 : 0;
  if (watch.onVideo) noteMarkings(watch.onVideo, markings, ms, phase !== 'knownEmpty' && isButtonShown(watch));
  watch.last = grid;
  watch.markings = markings;
  watch.earlierMs = watch.lastMs;
  watch.lastMs = ms;
}

/** Video may be anywhere after a gap in the frames, so only markings can then show that a button has come. */
function wanderedUnseen({ onVideo, shown, lastMs }: ButtonWatch, ms: number, markings: Markings): boolean {
  return onVideo !== null && shown === null && ms - lastMs > GAP_MS && isUnmarked(markings);
}

/** Whether the rectangle has moved since the last frame no faster than its background might. */
function isDrift({ last, lastMs, wander }: ButtonWatch, ms: number, grid: ColourGrid): boolean {
  const usual = Math.max(0, ...wander);
  const perSample = usual > STILL_WANDER ? Math.max(VIDEO_WANDER, WANDER_FACTOR * usual) : usual;
  return gridDistance(grid, last ?? grid) <= perSample * Math.min(1, (ms - lastMs) / WANDER_SAMPLE_MS);
}

/** The lesser of two frames' movements, so that a flash in one does not pass for a busy background. */
function measureWander(watch: ButtonWatch, ms: number, grids: ColourGrid[]): void {
  const { sample } = watch;
  if (sample && ms - sample.ms < WANDER_SAMPLE_MS) return;
  watch.sample = { ms, grids };
  if (!sample) return;
  const moved = Math.min(...grids.map((grid, at) => gridDistance(grid, sample.grids[at])));
  watch.wander = [...watch.wander, moved].slice(-WANDER_SAMPLES);
  if (watch.wander.filter((each) => each > STILL_WANDER).length >= VIDEO_SAMPLES) watch.onVideo ??= { ...UNKNOWN_LOOK };
}

/** Takes the rectangle as it is now for empty, just before a choice is made. */
export function expectButton(watch: ButtonWatch): void {
  Object.assign(watch, { empty: watch.last, shown: null, shownMarkings: null, changedFrames: 0, matchedFrames: 0 });
  if (!watch.onVideo?.proven) forgetButton(watch);
  if (watch.onVideo) watch.onVideo.empty = watch.onVideo.last;
}

/** The game took a bet as the button went, so what was taken for the button was it. */
export function proveButton({ onVideo: look }: ButtonWatch): void {
  if (look?.own) look.proven = true;
}

export function forgetButton({ onVideo: look }: ButtonWatch): void {
  if (look) Object.assign(look, { own: null, proven: false });
}

/** Two frames in a row show the button, newly arrived. */
export function isButtonShown(watch: ButtonWatch): boolean {
  return watch.changedFrames >= 2 && watch.matchedFrames >= 2;
}

/** What is there is the button that was, and not another that the game has drawn in its place. */
export function isSameButton({ matchedFrames, markings, shownMarkings }: ButtonWatch): boolean {
  return matchedFrames >= 2 && markings !== null && shownMarkings !== null && areSameButton(markings, shownMarkings);
}

/** Two frames in a row show something there, even if a template does not take it for the button. */
export function isSomethingShown(watch: ButtonWatch): boolean {
  return watch.changedFrames >= 2 || watch.matchedFrames >= 2;
}

/** The rectangle has just changed, which may be one misread frame, so its look cannot be taken for empty. */
export function isUnsettled(watch: ButtonWatch): boolean {
  return watch.changedFrames === 1 || watch.emptyFrames === 1 || watch.onVideo?.differingFrames === 1;
}

export function isButtonGone(watch: ButtonWatch): boolean {
  return watch.emptyFrames >= 2;
}
