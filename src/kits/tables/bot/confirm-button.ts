import {
  type ColourGrid,
  colourGrid,
  type Frame,
  gridDistance,
  type LastAnswers,
  match,
  median,
  notCaptured,
  type Reading,
  type Rect,
  type Template,
} from '../../../api/index.ts';

const WANDER_SAMPLE_MS = 1000;
const WANDER_SAMPLES = 5;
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
  /** When the newest frame was taken, and the one before it. */
  lastMs: number;
  earlierMs: number;
  /** How far the background moved in each of the last few seconds. */
  wander: number[];
  sample: { ms: number; grids: ColourGrid[] } | null;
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
    lastMs: 0,
    earlierMs: 0,
    wander: [],
    sample: null,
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

export function seeButton(
  frame: Frame,
  name: string,
  region: Rect,
  watch: ButtonWatch,
  rules: ButtonRules,
): Reading<'yes'> {
  const image = frame.crop(region);
  if (!image) return notCaptured(region);
  const grid = rules.grids.of(name, image, () => colourGrid(image));
  const { change, needed, changed } = changeIn(watch, grid, rules.leastChange);
  const detail = { grid, changed };
  if (rules.template) {
    const threshold = rules.matchThreshold ?? USUAL_MATCH_THRESHOLD;
    const { found, score, reason } = match(rules.template, image, { threshold });
    return { value: found ? 'yes' : null, reason, region, score, threshold, detail };
  }
  const score = Math.min(1, change / (2 * rules.leastChange));
  const threshold = Math.min(1, needed / (2 * rules.leastChange));
  return changed
    ? { value: 'yes', region, score, threshold, detail }
    : { value: null, reason: 'it looks empty', region, score, threshold, detail };
}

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
  const { grid, changed } = (reading.detail ?? {}) as { grid?: ColourGrid; changed?: boolean };
  if (!grid) return;
  const still = gridDistance(grid, watch.last ?? grid) <= gridDistance(grid, watch.empty ?? grid) / 2;
  const matched = reading.value === 'yes';
  watch.changedFrames = changed ? (still ? watch.changedFrames + 1 : 1) : 0;
  watch.matchedFrames = matched ? watch.matchedFrames + 1 : 0;
  watch.emptyFrames = changed || matched ? 0 : watch.emptyFrames + 1;
  if (watch.emptyFrames === 1) watch.emptySinceMs = ms;
  if (phase === 'choosing') {
    if (isButtonShown(watch)) watch.shown = grid;
    else if (!changed && isDrift(watch, ms, grid)) watch.empty = grid;
  } else {
    watch.shown = null;
    if (!changed || (phase === 'knownEmpty' && watch.changedFrames >= 2)) watch.empty = grid;
    measureWander(watch, ms, [watch.last ?? grid, grid]);
  }
  watch.last = grid;
  watch.earlierMs = watch.lastMs;
  watch.lastMs = ms;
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
}

/** Takes the rectangle as it is now for empty, just before a choice is made. */
export function expectButton(watch: ButtonWatch): void {
  Object.assign(watch, { empty: watch.last, shown: null, changedFrames: 0, matchedFrames: 0 });
}

/** Two frames in a row show the button, newly arrived. */
export function isButtonShown(watch: ButtonWatch): boolean {
  return watch.changedFrames >= 2 && watch.matchedFrames >= 2;
}

/** Two frames in a row show something there, even if a template does not take it for the button. */
export function isSomethingShown(watch: ButtonWatch): boolean {
  return watch.changedFrames >= 2 || watch.matchedFrames >= 2;
}

/** The rectangle has just changed, which may be one misread frame, so its look cannot be taken for empty. */
export function isUnsettled(watch: ButtonWatch): boolean {
  return watch.changedFrames === 1 || watch.emptyFrames === 1;
}

export function isButtonGone(watch: ButtonWatch): boolean {
  return watch.emptyFrames >= 2;
}
